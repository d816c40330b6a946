import type { AttributeOptions } from "../../../definition/attribute.js";
import type { InferredAttribute, InferredType } from "../inferred-attribute.js";
import type { FlatSchema } from "./flat-schema.js";
import type { PendingOverride } from "./overrides.js";
import type { SchemaReader } from "./schema-reader.js";
import { child, type SchemaRef } from "./schema-ref.js";
import type { FieldSettings } from "./settings.js";

export type Side = "create" | "update" | "read";

/** Each body that holds a value has its own schema for it. */
export type BodySchemas = Readonly<Partial<Record<Side, FlatSchema>>>;

export interface ValueSchemas extends BodySchemas {
  /** The path is dotted, has wire names, and is for messages. */
  readonly path: string;
  readonly override?: SchemaRef;
  readonly pending: readonly PendingOverride[];
  /** Its fields are those of the bodies themselves. */
  readonly top?: boolean;
  /** These fields must not be left inside variants. */
  readonly hoist?: ReadonlySet<string>;
  /** These fields give no attribute here, since an enclosing level has them. */
  readonly held?: ReadonlySet<string>;
  /** In a variant, these unions were already decided for the value. */
  readonly decided?: ReadonlySet<string>;
  /** The reply to create describes the value so. */
  readonly created?: FlatSchema | undefined;
  /** A list of references is unordered if its reply is said to have no order. */
  readonly unordered?: boolean;
  /** The object stands for a request's parameters, and this is its only field. */
  readonly parameter?: FlatSchema;
}

/** A pending field's type and name are not settled yet. */
export interface PendingField {
  readonly schemas: ValueSchemas;
  readonly wire: string;
  readonly wanted: string;
  readonly namedAt?: string;
  /** The attribute gives way to an ordinary field that wants the same name. */
  readonly derived?: boolean;
  readonly mode: InferredAttribute["mode"];
  readonly options: AttributeOptions;
  readonly reasons: readonly string[];
  readonly settings?: FieldSettings;
  /** Bodies have it in this object, and not in the one whose attribute it is. */
  readonly holder?: ValueSchemas;
}

export type TypeKind = InferredType["kind"];

/** A body that does not describe a value allows anything. */
export const ANYTHING: FlatSchema = {
  pointer: "#",
  identity: "",
  properties: new Map(),
  required: new Set(),
  closed: false,
  nullable: false,
  readOnly: false,
  writeOnly: false,
  deprecated: false,
  keywords: new Map(),
  extensions: new Map(),
  dangling: [],
};

/** The spec has a value at this place, and messages about it should point there. */
export function undescribedAt({ pointer }: Pick<SchemaRef, "pointer">): FlatSchema {
  return { ...ANYTHING, pointer };
}

export const NO_FIELDS: FlatSchema = { ...ANYTHING, type: "object", closed: true };

export function schemasOf({ create, update, read }: BodySchemas): FlatSchema[] {
  return [create, update, read].filter((schema) => schema !== undefined);
}

export function leadOf(sides: BodySchemas): FlatSchema {
  return sides.create ?? sides.update ?? sides.read ?? ANYTHING;
}

/** A message about a value's settings points at its entry in `attributes`, or else at its schema. */
export function settingsPointer(schemas: ValueSchemas): string {
  return (schemas.override ?? leadOf(schemas)).pointer;
}

export function hasInput(sides: BodySchemas): boolean {
  return (sides.create ?? sides.update) !== undefined;
}

export function mapSides(
  sides: BodySchemas,
  change: (schema: FlatSchema, side: Side) => FlatSchema | undefined,
): BodySchemas {
  return {
    create: sides.create && change(sides.create, "create"),
    update: sides.update && change(sides.update, "update"),
    read: sides.read && change(sides.read, "read"),
  };
}

export function typeKindOf(reader: SchemaReader, schema: FlatSchema): TypeKind {
  if (schema.union) return "object";
  switch (schema.type) {
    case "string":
      return "string";
    case "integer":
    case "number":
      return "number";
    case "boolean":
      return "bool";
    case "array":
      return "list";
    case "object": {
      if (schema.properties.size > 0) return "object";
      const values = schema.values && reader.flatten(schema.values);
      return (values?.type ?? values?.union) ? "map" : "json";
    }
    case undefined:
      return "json";
  }
}

export function isScalarKind(shape: TypeKind): boolean {
  return shape === "string" || shape === "number" || shape === "bool";
}

/** An open schema names no fields and forbids none, so any field may be in it. */
export function isOpen({ properties, union, closed }: FlatSchema): boolean {
  return properties.size === 0 && !union && !closed;
}

export function withProperties(
  schema: FlatSchema,
  more: ReadonlyMap<string, SchemaRef>,
): FlatSchema {
  if (more.size === 0) return schema;
  return { ...schema, type: "object", properties: new Map([...schema.properties, ...more]) };
}

export function elementRef(schema: FlatSchema): SchemaRef | undefined {
  return schema.type === "array" ? schema.items : schema.values;
}

/** The use that counts most comes first. */
export function extensionsOf(
  schemas: BodySchemas & Pick<ValueSchemas, "override">,
  name: string,
): SchemaRef[] {
  const overridden = schemas.override && child(schemas.override, name);
  const uses = overridden?.node === undefined ? [] : [overridden];
  for (const { extensions } of schemasOf(schemas)) uses.push(...(extensions.get(name) ?? []));
  return uses;
}

export function keywordText(sides: BodySchemas, keyword: string): string | undefined {
  return schemasOf(sides)
    .map(({ keywords }) => keywords.get(keyword))
    .find((value): value is string => typeof value === "string" && value.trim() !== "");
}

/** Undefined entries are dropped. The object's keys must not come from a spec. */
export function defined<Value extends object>(value: Value): Value {
  const kept = {} as Value;
  for (const key in value) if (value[key] !== undefined) kept[key] = value[key];
  return kept;
}
