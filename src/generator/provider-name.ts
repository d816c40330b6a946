import { badProviderName } from "./diagnostics/config-codes.js";
import {
  type Diagnostic,
  DiagnosticError,
  type DiagnosticLocation,
} from "./diagnostics/diagnostic.js";
import { badProviderSource } from "./diagnostics/output-codes.js";

const RULES: readonly (readonly [broken: RegExp, problem: string])[] = [
  [/^terraform(-|$)/, 'the engines keep "terraform" and the prefix "terraform-" for themselves'],
  [/_/, "the engines take the first underscore of a resource type for the end of the name"],
  [/[^a-z0-9-]/, "it may hold only lower-case letters, digits and dashes"],
  [/^(?![a-z])/, "it must start with a letter"],
  [/--|-$/, "a dash must stand between two letters or digits"],
];

/** The result says why Terraform or OpenTofu would refuse the name, if they would. */
export function providerNameProblem(
  name: string,
  place?: DiagnosticLocation,
): Diagnostic | undefined {
  const rule = RULES.find(([broken]) => broken.test(name));
  return rule && badProviderName({ name, problem: rule[1] }, place);
}

export function checkProviderName(name: string): void {
  const problem = providerNameProblem(name);
  if (problem) throw new DiagnosticError([problem]);
}

export function providerSourceProblem(
  source: string,
  place?: DiagnosticLocation,
): Diagnostic | undefined {
  const isAddress = /^(?:[a-z0-9.-]+(?::\d+)?\/)?[a-z0-9-]+\/[a-z0-9-]+$/i.test(source);
  return isAddress ? undefined : badProviderSource({ source }, place);
}
