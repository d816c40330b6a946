import { speaksOfOrder } from "./described-behaviour.js";
import type { FlatSchema } from "./flat-schema.js";
import type { SchemaReader } from "./schema-reader.js";
import {
  type BodySchemas,
  isScalarKind,
  keywordText,
  leadOf,
  typeKindOf,
} from "./value-schemas.js";

/**
 * Another tool's extension may declare keys for a list. They are not the author's
 * word, so those that cannot work are passed over.
 */
export function foreignKeysOf(
  reader: SchemaReader,
  list: BodySchemas,
  element: BodySchemas,
): string[] | undefined {
  const item = leadOf(element);
  const keys = declaredKeys(leadOf(list));
  if (!keys || item.union || !keys.every((key) => isScalarAt(reader, item, key.split("."))))
    return undefined;
  const fields = [...item.properties.values()].map((ref) => ({ read: reader.flatten(ref) }));
  const isOrdered = [list, ...fields].some((one) =>
    speaksOfOrder(keywordText(one, "description") ?? ""),
  );
  return isOrdered ? undefined : keys;
}

function declaredKeys({ keywords }: FlatSchema): string[] | undefined {
  const type = keywords.get("x-kubernetes-list-type");
  if (type === "set" || type === "atomic") return type === "set" ? [] : undefined;
  const keys = keywords.get("x-kubernetes-list-map-keys") ?? keywords.get("x-ms-identifiers");
  // An empty list says that nothing identifies an element.
  if (!Array.isArray(keys) || keys.length === 0) return undefined;
  return keys.map((key) => String(key).replace(/^\//, "").replaceAll("/", "."));
}

function isScalarAt(reader: SchemaReader, schema: FlatSchema, path: readonly string[]): boolean {
  const [step, ...rest] = path;
  if (step === undefined) return isScalarKind(typeKindOf(reader, schema));
  const ref = schema.properties.get(step);
  return ref !== undefined && isScalarAt(reader, reader.flatten(ref), rest);
}
