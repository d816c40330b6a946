import type { UnusedOperation } from "../../../definition/explanations.js";
import { isParameter, shapeOf } from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { configuredAt } from "../origin.js";
import { child } from "../schema/index.js";
import { type ResourceCandidate, operationsOf } from "./candidate.js";
import type { SpecContext } from "./context.js";

/** `known` holds the reasons of the operations whose resource was left out. */
export function unusedOperations(
  context: SpecContext,
  generated: readonly ResourceCandidate[],
  known: ReadonlyMap<SpecOperation, string>,
): UnusedOperation[] {
  const used = new Set(generated.flatMap(operationsOf));
  const owners = new Map(generated.map((candidate) => [pathKey(candidate.item), candidate]));
  return context.operations.all
    .filter((operation) => operation.method !== "GET" && !used.has(operation))
    .map((operation) => ({
      operation: operation.source,
      reason:
        known.get(operation) ??
        explain(context, operation, owners.get(pathKey(operation.template))),
    }));
}

function pathKey({ segments, variant }: SpecOperation["template"]): string {
  return `${shapeOf(segments)}#${variant}`;
}

function explain(
  { operations, reader }: SpecContext,
  operation: SpecOperation,
  owner: ResourceCandidate | undefined,
): string {
  const { method, template, unwritableBody, body } = operation;
  if (unwritableBody !== undefined && method !== "DELETE") {
    return `it takes ${unwritableBody}, not JSON or a form of text fields`;
  }
  if (owner) {
    const role = method === "DELETE" ? "delete" : "update";
    const entry = !owner[role] && configuredAt(reader.spec, child(owner.ref, role).pointer);
    if (entry) return `${entry} gives "${owner.name}" no ${role}`;
    if (method === "DELETE" || !owner.update) {
      return body?.schema || method === "DELETE"
        ? `"${owner.name}" is set not to use it, or it writes none of its fields`
        : `the spec gives it no body, so it cannot update "${owner.name}"`;
    }
    return `"${owner.name}" is updated by ${owner.update.source}`;
  }
  const isRead = operations.at("GET", template.segments, template.variant) !== undefined;
  if (isParameter(template.segments.at(-1))) {
    return isRead
      ? "no operation creates what is at this path"
      : "no GET reads what is at this path";
  }
  if (!isRead) return "no GET reads what it writes, so it is no resource";
  if (method === "POST") return "no path reads or deletes a single object that it creates";
  return method === "DELETE"
    ? "it deletes a whole collection, or something that no operation creates"
    : "it writes many objects at once, or other fields than the GET at its path reads";
}
