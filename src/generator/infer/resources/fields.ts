import type { Path } from "../../../definition/json.js";
import type { SchemaReader, SchemaRef } from "../schema/index.js";

export type FieldSchemas = ReadonlyMap<string, SchemaRef>;

/** The fields of every variant are included. */
export function fieldsOf(reader: SchemaReader, schema: SchemaRef | undefined): FieldSchemas {
  return schema ? reader.allProperties(reader.flatten(schema)) : new Map();
}

/** A request may set these fields of its schema. */
export function inputsOf(reader: SchemaReader, schema: SchemaRef | undefined): FieldSchemas {
  return new Map([...fieldsOf(reader, schema)].filter(([, one]) => !reader.flatten(one).readOnly));
}

export function itemsOf(reader: SchemaReader, schema?: SchemaRef): SchemaRef | undefined {
  const flat = schema && reader.flatten(schema);
  return flat?.type === "array" ? flat.items : undefined;
}

export function isScalar(reader: SchemaReader, schema: SchemaRef): boolean {
  const { type } = reader.flatten(schema);
  return type !== "object" && type !== "array" && fieldsOf(reader, schema).size === 0;
}

/** A schema is undescribed if it is missing, says nothing of an object's fields, or is bytes. */
export function isUndescribed(reader: SchemaReader, schema: SchemaRef | undefined): boolean {
  if (!schema) return true;
  const { identity, type = "object", keywords, dangling, union } = reader.flatten(schema);
  if (dangling.length > 0) return false;
  if (union && type === "object") return fieldsOf(reader, schema).size === 0;
  return keywords.get("format") === "binary" || (identity === "" && type === "object");
}

export function schemaAt(
  reader: SchemaReader,
  schema: SchemaRef | undefined,
  path: Path,
): SchemaRef | undefined {
  return path.reduce(
    (outer, step) =>
      typeof step === "number" ? itemsOf(reader, outer) : fieldsOf(reader, outer).get(step),
    schema,
  );
}

/** A path is `a.b`, `links.0.id` or `links[0].id`. A field whose own name has dots comes first. */
export function parseWirePath(text: string, fields?: FieldSchemas): Path {
  if (fields?.has(text)) return [text];
  return text
    .replace(/\[(\d+)\]/g, ".$1")
    .split(".")
    .filter((step) => step !== "")
    .map((step) => (/^\d+$/.test(step) ? Number(step) : step));
}

export function dotted(path: Path): string {
  return path.join(".");
}

/** Names are counted as shared whatever their case. */
export function overlap(one: FieldSchemas, other: FieldSchemas): number {
  const squash = (name: string): string => name.toLowerCase().replaceAll("_", "");
  const names = new Set([...other.keys()].map(squash));
  return [...one.keys()].filter((name) => names.has(squash(name))).length;
}
