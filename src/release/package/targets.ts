import {
  type Diagnostic,
  DiagnosticError,
  type DiagnosticLocation,
} from "../../generator/diagnostics/diagnostic.js";
import { badVersion, unknownTarget } from "../../generator/diagnostics/release-codes.js";

/** The targets have the engines' names. */
export const TARGETS = [
  "linux_amd64",
  "linux_arm64",
  "darwin_amd64",
  "darwin_arm64",
  "windows_amd64",
  "windows_arm64",
] as const;

export type Target = (typeof TARGETS)[number];

/** This machine's platform may not be one of the targets. */
export const THIS_MACHINE = `${process.platform}_${process.arch}`
  .replace("win32", "windows")
  .replace("x64", "amd64");

/** A leading `v` is allowed, so that a tag can be passed as it is. */
const VERSION = /^v?(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}(-[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*)?$/;

export function targetProblem(target: string, place?: DiagnosticLocation): Diagnostic | undefined {
  const valid = [...TARGETS, "all"];
  return valid.includes(target) ? undefined : unknownTarget({ target, valid }, place);
}

export function parseTargets(names: readonly string[]): Target[] {
  const problems = names.flatMap((name) => targetProblem(name) ?? []);
  if (problems.length > 0) throw new DiagnosticError(problems);
  return TARGETS.filter((target) => names.includes(target) || names.includes("all"));
}

export function executableEnding(target: string): string {
  return target.startsWith("windows") ? ".exe" : "";
}

export function versionProblem(
  version: string,
  place?: DiagnosticLocation,
): Diagnostic | undefined {
  return VERSION.test(version) ? undefined : badVersion({ version }, place);
}
