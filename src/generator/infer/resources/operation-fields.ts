import type { SpecOperation } from "../operations/spec-operation.js";
import type { SpecContext } from "./context.js";
import { unwrap } from "./envelope.js";
import { type FieldSchemas, fieldsOf } from "./fields.js";
import { nounOf } from "./resource-name.js";

export function fieldsInBody(
  { reader }: SpecContext,
  operation: SpecOperation,
  part: "body" | "reply",
  known: FieldSchemas = new Map(),
): FieldSchemas {
  return fieldsOf(
    reader,
    unwrap(reader, operation[part]?.schema, { noun: nounOf(operation.template), known }).schema,
  );
}

/** The one that names the most fields comes first, and of equals PUT, since all are sent. */
export function rankUpdates(
  context: SpecContext,
  candidates: (SpecOperation | undefined)[],
): SpecOperation[] {
  const size = (operation: SpecOperation): number => fieldsInBody(context, operation, "body").size;
  return candidates
    .filter((operation) => operation !== undefined)
    .filter(({ body }) => body?.schema ?? body?.jsonPatch)
    .sort((a, b) => Number(a.deprecated) - Number(b.deprecated) || size(b) - size(a));
}
