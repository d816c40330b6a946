import type { JSONPathQuery, JSONValue } from "json-p3";
import { type Diagnostic, DiagnosticError } from "../diagnostics/diagnostic.js";
import { overlayNoMatch } from "../diagnostics/load-codes.js";
import { type OverlayAction, overlayProblem, readActions } from "./overlay-actions.js";
import { formatPointer, isObject } from "./pointer.js";
import type { Copier, SpecNode } from "./spec-node.js";
import type { SourceFile } from "./source-file.js";

/** The document changes in place. An action that matches nothing gives a warning. */
export function applyOverlay(root: SpecNode, overlay: SourceFile, copy: Copier): Diagnostic[] {
  return readActions(overlay).flatMap((action) => {
    const matches = select(root, action.query);
    if (matches.length === 0) return [noMatch(root, action)];
    const change = action.copy ? copied(root, action.copy, copy) : action.update;
    if (change) for (const match of matches) update(match, change, copy);
    else remove(matches, action);
    return [];
  });
}

function select(root: SpecNode, query: JSONPathQuery): SpecNode[] {
  const found = query.query(root.value as JSONValue).nodes;
  // A query may select one node twice.
  const paths = new Map(found.map(({ location }) => [JSON.stringify(location), location]));
  return [...paths.values()].map((path) => root.descend(path.map(String)));
}

/** The source is copied first, because a target may lie inside it. */
function copied(
  root: SpecNode,
  { node, query }: NonNullable<OverlayAction["copy"]>,
  copy: Copier,
): SpecNode {
  const [source, ...others] = select(root, query);
  if (source && others.length === 0) return source.withValue(copy(source, source));
  const problem = `\`copy\` selects ${source ? String(others.length + 1) : "no"} nodes.`;
  throw new DiagnosticError([overlayProblem(node, problem, "It must select exactly one.")]);
}

function noMatch(root: SpecNode, { target }: OverlayAction): Diagnostic {
  const text = String(target.value).trim();
  const hint =
    root.get("swagger") !== undefined && /components|requestBody|content/.test(text)
      ? "The spec is Swagger 2.0, and an overlay sees it as written: use `definitions`, body parameters and `schema`."
      : undefined;
  return overlayNoMatch({ target: text, hint }, { location: target.location() });
}

function remove(matches: readonly SpecNode[], { target }: OverlayAction): void {
  const holders = new Map<unknown, { node: SpecNode; keys: string[] }>();
  for (const match of matches) {
    if (!match.parent) {
      const problem = "This action would remove the whole spec.";
      throw new DiagnosticError([overlayProblem(target, problem, "Narrow its target.")]);
    }
    const holder = holders.get(match.parent.value) ?? { node: match.parent, keys: [] };
    holders.set(match.parent.value, holder);
    holder.keys.push(match.key);
  }
  for (const { node, keys } of holders.values()) node.removeKeys(keys);
}

function update(match: SpecNode, change: SpecNode, copy: Copier): void {
  if (Array.isArray(match.value) && !Array.isArray(change.value)) {
    match.append(change, copy(change, match));
  } else if (isObject(match.value) && !isObject(change.value)) {
    const problem = `The update is not an object, but its target ${formatPointer(match.path())} is.`;
    const remedy = "Write the update as the keys to add or change.";
    throw new DiagnosticError([overlayProblem(change, problem, remedy)]);
  } else {
    merge(match, change, copy);
  }
}

/** Objects merge, lists are joined, and anything else is replaced. */
function merge(node: SpecNode, change: SpecNode, copy: Copier): void {
  if (isObject(node.value) && isObject(change.value)) {
    for (const each of change.children()) merge(node.child(each.key), each, copy);
  } else if (Array.isArray(node.value) && Array.isArray(change.value)) {
    for (const item of change.children()) node.append(item, copy(item, node));
  } else if (node.parent) {
    node.parent.put(node.key, change, copy(change, node));
  }
}
