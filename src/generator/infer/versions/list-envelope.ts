import type { SpecOperation } from "../operations/spec-operation.js";
import { unwrapList, type Unwrapped } from "../resources/envelope.js";
import { fieldsOf, isUndescribed, itemsOf } from "../resources/fields.js";
import type { SchemaReader } from "../schema/index.js";

/** Where the spec does not describe a list's reply, that reply is the array. */
export function listedIn(reader: SchemaReader, { reply }: SpecOperation): Unwrapped | undefined {
  if (isUndescribed(reader, reply?.schema)) return { path: [], schema: undefined };
  const [only, ...others] = [...fieldsOf(reader, reply?.schema)]
    .map(([name, field]) => ({ path: [name], schema: itemsOf(reader, field) }))
    .filter(({ schema }) => fieldsOf(reader, schema).size > 0);
  return unwrapList(reader, reply?.schema) ?? (others.length === 0 ? only : undefined);
}
