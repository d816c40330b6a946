import { isObject } from "../../load/pointer.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import type { SchemaReader, SchemaRef } from "../schema/index.js";
import { objectOf } from "../schema/schema-ref.js";
import { type FieldSchemas, isUndescribed } from "./fields.js";

const MAX_DEPTH = 3;

/** Where only an example shows that a reply wraps what is `sent`, the schema is made from that example. */
export function replySchemaOf(
  reader: SchemaReader,
  { reply, pointer }: SpecOperation,
  sent: FieldSchemas,
): SchemaRef | undefined {
  if (!reply || reader.edition < 2 || !isUndescribed(reader, reply.schema)) return reply?.schema;
  // JSON:API wraps requests too, so a spec that sends a bare resource object is wrong about both.
  if (sent.has("attributes") && sent.has("type")) return reply.schema;
  const example =
    reply.example ?? (reply.schema && reader.flatten(reply.schema).keywords.get("example"));
  const shared = (path: readonly object[]): number =>
    Object.keys(path.at(-1) ?? {}).filter((key) => sent.has(key)).length;
  const [best = []] = pathsIn(example).sort((a, b) => shared(b) - shared(a) || a.length - b.length);
  if (best.length < 2 || shared(best) < Math.min(2, sent.size || 2)) return reply.schema;
  const like = (value: unknown): SchemaRef => {
    if (!isObject(value) || !best.includes(value)) {
      // A value that is no scalar gets no type, so it is taken as JSON.
      const type = ["string", "boolean", "number"].find((one) => one === typeof value);
      return { node: { type }, pointer };
    }
    const members = Object.entries(value).map(
      ([key, one]) =>
        [key, (value === best.at(-1) ? sent.get(key) : undefined) ?? like(one)] as const,
    );
    return objectOf(pointer, new Map(members));
  };
  return like(example);
}

/** Each path holds the objects from the top of the value down to one inside it. */
function pathsIn(value: unknown, above: readonly object[] = []): (readonly object[])[] {
  if (!isObject(value) || above.length === MAX_DEPTH) return [];
  const path = [...above, value];
  return [path, ...Object.values(value).flatMap((one) => pathsIn(one, path))];
}
