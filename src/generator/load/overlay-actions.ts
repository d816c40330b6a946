import { JSONPathEnvironment, JSONPathError, type JSONPathQuery } from "json-p3";
import { type Diagnostic, DiagnosticError } from "../diagnostics/diagnostic.js";
import { invalidOverlay } from "../diagnostics/load-codes.js";
import { MAX_DEPTH } from "./limits.js";
import { isObject } from "./pointer.js";
import { child, children, locationOf, type Site, textOf, topOf } from "./site.js";
import type { SourceFile } from "./source-file.js";

export interface Action {
  readonly target: Site;
  readonly query: JSONPathQuery;
  /** Absent when the action removes. */
  readonly update?: Site;
}

const jsonPath = new JSONPathEnvironment({ maxRecursionDepth: 2 * MAX_DEPTH });
const ACTION_KEYS = /^(?:target|description|update|remove|x-.*)$/;

export function overlayProblem(site: Site, problem: string, remedy: string): Diagnostic {
  return invalidOverlay({ problem, remedy }, { location: locationOf(site) });
}

/** Throws every fault of the overlay at once. */
export function readActions(source: SourceFile): Action[] {
  const top = topOf(source);
  const [version, list] = [child(top, "overlay"), child(top, "actions")];
  if (!/^1(?:\.|$)/.test(textOf(version)) || !Array.isArray(list.value)) {
    const remedy = "An overlay has `overlay: 1.0.0` and a list of `actions` at its top level.";
    throw new DiagnosticError([overlayProblem(version, "This is not an overlay.", remedy)]);
  }
  const results = children(list).map(readAction);
  const problems = results.filter((result) => "code" in result);
  if (problems.length > 0) throw new DiagnosticError(problems);
  return results.filter((result) => "query" in result);
}

function readAction(site: Site): Action | Diagnostic {
  const shape = "An action has a `target`, and either `update` or `remove: true`.";
  if (!isObject(site.value)) return overlayProblem(site, "This action is not an object.", shape);
  const stray = children(site).find(({ key }) => !ACTION_KEYS.test(key));
  if (stray)
    return overlayProblem(stray, `An action has no key ${JSON.stringify(stray.key)}.`, shape);
  const [target, update] = [child(site, "target"), child(site, "update")];
  const { remove = false } = site.value;
  if (typeof target.value !== "string")
    return overlayProblem(target, "This action has no target.", shape);
  if (typeof remove !== "boolean") {
    return overlayProblem(child(site, "remove"), "`remove` is neither true nor false.", shape);
  }
  if (!remove && (update.value ?? null) === null) {
    return overlayProblem(update, "This action changes nothing.", shape);
  }
  try {
    return { target, query: jsonPath.compile(target.value.trim()), ...(!remove && { update }) };
  } catch (error) {
    if (!(error instanceof JSONPathError)) throw error;
    return overlayProblem(
      target,
      `The target is not a JSONPath: ${error.message}.`,
      "Write it as RFC 9535 does, with unusual names in brackets: $.paths['/pets/{id}'].get",
    );
  }
}
