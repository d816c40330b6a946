import { JSONPathEnvironment, JSONPathError, type JSONPathQuery } from "json-p3";
import { type Diagnostic, DiagnosticError } from "../diagnostics/diagnostic.js";
import { invalidOverlay } from "../diagnostics/load-codes.js";
import { MAX_DEPTH } from "./limits.js";
import { isObject } from "./pointer.js";
import { SpecNode } from "./spec-node.js";
import type { SourceFile } from "./source-file.js";

export interface OverlayAction {
  readonly target: SpecNode;
  readonly query: JSONPathQuery;
  /** An action has one of these two, unless it removes. */
  readonly update?: SpecNode;
  readonly copy?: { readonly node: SpecNode; readonly query: JSONPathQuery };
}

const jsonPath = new JSONPathEnvironment({ maxRecursionDepth: 2 * MAX_DEPTH });
const ACTION_KEYS = /^(?:target|description|update|copy|remove|x-.*)$/;

const ACTION_SHAPE = "An action has a `target`, and one of `update`, `copy` and `remove: true`.";

export function overlayProblem(node: SpecNode, problem: string, remedy = ACTION_SHAPE): Diagnostic {
  return invalidOverlay({ problem, remedy }, { location: node.location() });
}

/** One `DiagnosticError` reports every fault of the overlay. */
export function readActions(source: SourceFile): OverlayAction[] {
  const root = SpecNode.rootOf(source);
  const [version, list] = [root.child("overlay"), root.child("actions")];
  if (!/^1(?:\.|$)/.test(version.text()) || !Array.isArray(list.value)) {
    const remedy = "An overlay has `overlay: 1.0.0` and a list of `actions` at its top level.";
    throw new DiagnosticError([overlayProblem(version, "This is not an overlay.", remedy)]);
  }
  const results = list.children().map(readAction);
  const problems = results.filter((result) => "code" in result);
  if (problems.length > 0) throw new DiagnosticError(problems);
  return results.filter((result) => "query" in result);
}

function readAction(node: SpecNode): OverlayAction | Diagnostic {
  if (!isObject(node.value)) return overlayProblem(node, "This action is not an object.");
  const stray = node.children().find(({ key }) => !ACTION_KEYS.test(key));
  if (stray) return overlayProblem(stray, `An action has no key ${JSON.stringify(stray.key)}.`);
  const [target, update, copy] = [node.child("target"), node.child("update"), node.child("copy")];
  const { remove = false } = node.value;
  if (typeof target.value !== "string") return overlayProblem(target, "This action has no target.");
  if (typeof remove !== "boolean") {
    return overlayProblem(node.child("remove"), "`remove` is neither true nor false.");
  }
  const [hasUpdate, hasCopy] = [update, copy].map(({ value }) => (value ?? null) !== null);
  if (!remove && !hasUpdate && !hasCopy) {
    return overlayProblem(update, "This action changes nothing.");
  }
  if (!remove && hasUpdate && hasCopy) {
    return overlayProblem(copy, "This action has both `update` and `copy`.");
  }
  const query = compile(target);
  if ("code" in query) return query;
  if (remove || hasUpdate) return { target, query, ...(!remove && { update }) };
  const source = compile(copy);
  return "code" in source ? source : { target, query, copy: { node: copy, query: source } };
}

function compile(node: SpecNode): JSONPathQuery | Diagnostic {
  try {
    return jsonPath.compile((typeof node.value === "string" ? node.value : node.text()).trim());
  } catch (error) {
    if (!(error instanceof JSONPathError)) throw error;
    return overlayProblem(
      node,
      `The ${node.key} is not a JSONPath: ${error.message}.`,
      "Write it as RFC 9535 does, with unusual names in brackets: $.paths['/pets/{id}'].get",
    );
  }
}
