import type { PathTemplate } from "../operations/path-template.js";
import type { SpecOperation, SpecParameter } from "../operations/spec-operation.js";
import type { SchemaReader } from "../schema/index.js";
import { fieldsOf, isScalar, itemsOf } from "./fields.js";
import { soundsLikeId } from "./key-field.js";
import { nounOf, snakeWords } from "./resource-name.js";

/** A delete whose body is only a list of the object's ids takes the key as the one element. */
export function keyInBatch(
  reader: SchemaReader,
  item: PathTemplate,
  { body }: SpecOperation,
): SpecParameter | undefined {
  const [[wire, list] = [], ...others] = fieldsOf(reader, body?.schema);
  const schema = itemsOf(reader, list);
  if (wire === undefined || !schema || others.length > 0 || !isScalar(reader, schema))
    return undefined;
  const hasId = soundsLikeId(item.segments.at(-1)?.parameters.at(-1) ?? "");
  return hasId && ["ids", `${nounOf(item)}_ids`].includes(snakeWords(wire))
    ? { name: `${wire}.0`, in: "body", required: true, schema }
    : undefined;
}
