import type { JSONValue } from "json-p3";
import { type Diagnostic, DiagnosticError } from "../diagnostics/diagnostic.js";
import { overlayNoMatch } from "../diagnostics/load-codes.js";
import { type Action, overlayProblem, readActions } from "./overlay-actions.js";
import { formatPointer, isObject, own } from "./pointer.js";
import {
  append,
  child,
  children,
  type Copier,
  descend,
  locationOf,
  pathOf,
  put,
  removeKeys,
  type Site,
} from "./site.js";
import type { SourceFile } from "./source-file.js";

/** Changes the document in place, and returns a warning for each action that matched nothing. */
export function applyOverlay(top: Site, overlay: SourceFile, copy: Copier): Diagnostic[] {
  return readActions(overlay).flatMap((action) => {
    const found = action.query.query(top.value as JSONValue).nodes;
    // A query may select one node twice.
    const paths = new Map(found.map(({ location }) => [JSON.stringify(location), location]));
    const matches = [...paths.values()].map((path) => descend(top, path.map(String)));
    if (matches.length === 0) return [noMatch(top, action)];
    if (action.update) for (const match of matches) update(match, action.update, copy);
    else remove(matches, action);
    return [];
  });
}

function noMatch(top: Site, { target }: Action): Diagnostic {
  const text = String(target.value).trim();
  const hint =
    own(top.value, "swagger") !== undefined && /components|requestBody|content/.test(text)
      ? "The spec is Swagger 2.0, and an overlay sees it as written: use `definitions`, body parameters and `schema`."
      : undefined;
  return overlayNoMatch({ target: text, hint }, { location: locationOf(target) });
}

function remove(matches: readonly Site[], { target }: Action): void {
  const holders = new Map<unknown, { site: Site; keys: string[] }>();
  for (const match of matches) {
    if (!match.parent) {
      const problem = "This action would remove the whole spec.";
      throw new DiagnosticError([overlayProblem(target, problem, "Narrow its target.")]);
    }
    const holder = holders.get(match.parent.value) ?? { site: match.parent, keys: [] };
    holders.set(match.parent.value, holder);
    holder.keys.push(match.key);
  }
  for (const { site, keys } of holders.values()) removeKeys(site, keys);
}

function update(match: Site, change: Site, copy: Copier): void {
  if (Array.isArray(match.value) && !Array.isArray(change.value)) {
    append(match, change, copy(change, match));
  } else if (isObject(match.value) && !isObject(change.value)) {
    const problem = `The update is not an object, but its target ${formatPointer(pathOf(match))} is.`;
    const remedy = "Write the update as the keys to add or change.";
    throw new DiagnosticError([overlayProblem(change, problem, remedy)]);
  } else {
    merge(match, change, copy);
  }
}

/** Objects merge, lists are joined, and anything else is replaced. */
function merge(site: Site, change: Site, copy: Copier): void {
  if (isObject(site.value) && isObject(change.value)) {
    for (const each of children(change)) merge(child(site, each.key), each, copy);
  } else if (Array.isArray(site.value) && Array.isArray(change.value)) {
    for (const item of children(change)) append(site, item, copy(item, site));
  } else if (site.parent) {
    put(site.parent, site.key, change, copy(change, site));
  }
}
