import type { Decimal } from "./values/decimal.js";
import type {
  Attribute,
  AttributeOptions,
  BoolType,
  Identity,
  JsonType,
  ListType,
  MapType,
  NumberType,
  ObjectType,
  StringType,
  Type,
} from "../definition/attribute.js";

declare const holds: unique symbol;

/** The marker ties a schema to the TypeScript type of its values. It exists only at compile time. */
interface Holding<T> {
  readonly [holds]?: T;
}

export type TypeOf<T> = Type & Holding<T>;
export type AttributeOf<T> = Attribute & Holding<T>;

/** Each property of a model interface needs one attribute of the right type. */
export type AttributesOf<Model> = {
  readonly [Name in keyof Model]-?: AttributeOf<NonNullable<Model[Name]>>;
};

type Options<T> = Omit<T, "kind" | "element" | "attributes" | "identity">;

export function string(options?: Options<StringType>): TypeOf<string> {
  return { kind: "string", ...options };
}

export function number(options?: Options<NumberType>): TypeOf<Decimal> {
  return { kind: "number", ...options };
}

export function integer(options?: Omit<Options<NumberType>, "integer">): TypeOf<Decimal> {
  return number({ integer: true, ...options });
}

export function bool(options?: Options<BoolType>): TypeOf<boolean> {
  return { kind: "bool", ...options };
}

/** A configuration writes this free-form value with `jsonencode`. */
export function json(options?: Options<JsonType>): TypeOf<string> {
  return { kind: "json", ...options };
}

export function object<Model>(
  attributes: AttributesOf<Model>,
  options?: Options<ObjectType>,
): TypeOf<Model> {
  return { kind: "object", attributes, ...options };
}

/** The order of this list matters. */
export function list<T>(element: TypeOf<T>, options?: Options<ListType>): TypeOf<readonly T[]> {
  return { kind: "list", element, ...options };
}

/** This list keeps the author's order, ignores the server's, and is unique by `keys`. */
export function orderedSet<T>(
  element: TypeOf<T>,
  options: Partial<Identity> & Options<ListType> = {},
): TypeOf<readonly T[]> {
  const { keys = [], as = "list", extra = "drift", ...rest } = options;
  return { kind: "list", element, identity: { keys, as, extra }, ...rest };
}

export function map<T>(
  element: TypeOf<T>,
  options?: Options<MapType>,
): TypeOf<Readonly<Record<string, T>>> {
  return { kind: "map", element, ...options };
}

export function required<T>(type: TypeOf<T>, options?: AttributeOptions): AttributeOf<T> {
  return { type, mode: "required", ...options };
}

export function optional<T>(type: TypeOf<T>, options?: AttributeOptions): AttributeOf<T> {
  return { type, mode: "optional", ...options };
}

export function computed<T>(type: TypeOf<T>, options?: AttributeOptions): AttributeOf<T> {
  return { type, mode: "computed", ...options };
}

/** Terraform never sees this field, but an update must not blank it. */
export function carried<T>(type: TypeOf<T>, options?: AttributeOptions): AttributeOf<T> {
  return { type, mode: "carried", ...options };
}
