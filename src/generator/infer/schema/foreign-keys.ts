import { speaksOfOrder } from "./described-behaviour.js";
import type { FlatSchema } from "./flat-schema.js";
import type { SchemaReader } from "./schema-reader.js";
import { lookUp, type SchemaRef } from "./schema-ref.js";
import {
  type BodySchemas,
  isScalarKind,
  keywordText,
  leadOf,
  typeKindOf,
} from "./value-schemas.js";

const LIST_TYPE = "x-kubernetes-list-type";
const MAP_KEYS = "x-kubernetes-list-map-keys";

interface ForeignKeys {
  readonly keys: string[];
  readonly impliedBy: string;
}

/**
 * Another tool's extension may declare keys for a list. They are not the author's
 * word, so those that cannot work are passed over.
 */
export function foreignKeysOf(
  reader: SchemaReader,
  list: BodySchemas,
  element: BodySchemas,
): ForeignKeys | undefined {
  const item = leadOf(element);
  const declared = declaredKeys(leadOf(list));
  if (
    !declared ||
    item.union ||
    !declared.keys.every((key) => isScalarAt(reader, item, key.split(".")))
  )
    return undefined;
  const fields = [...item.properties.values()].map((ref) => ({ read: reader.flatten(ref) }));
  const isOrdered = [list, ...fields].some((one) =>
    speaksOfOrder(keywordText(one, "description") ?? ""),
  );
  return isOrdered ? undefined : declared;
}

/** With HashiCorp's configuration, `format: set` beside `items` makes a set, as it does in their generator. */
export function setFormatOf(
  { spec }: SchemaReader,
  schemas: readonly FlatSchema[],
): SchemaRef | undefined {
  if (!spec.isConfigured) return undefined;
  return schemas
    .map(({ items, pointer }) => items && lookUp(spec.document, `${pointer}/format`))
    .find((format) => format?.node === "set");
}

function declaredKeys({ keywords }: FlatSchema): ForeignKeys | undefined {
  const type = keywords.get(LIST_TYPE);
  if (type === "atomic") return undefined;
  if (type === "set") return { keys: [], impliedBy: LIST_TYPE };
  const impliedBy = keywords.get(MAP_KEYS) ? MAP_KEYS : "x-ms-identifiers";
  const listed = keywords.get(impliedBy);
  // An empty list says that nothing identifies an element.
  if (!Array.isArray(listed) || listed.length === 0) return undefined;
  const keys = listed.map((key) => String(key).replace(/^\//, "").replaceAll("/", "."));
  return { keys, impliedBy };
}

function isScalarAt(reader: SchemaReader, schema: FlatSchema, path: readonly string[]): boolean {
  const [step, ...rest] = path;
  if (step === undefined) return isScalarKind(typeKindOf(reader, schema));
  const ref = schema.properties.get(step);
  return ref !== undefined && isScalarAt(reader, reader.flatten(ref), rest);
}
