import type { Path } from "../../definition/json.js";
import { mapRecord, own } from "../../definition/records.js";
import { Decimal } from "./decimal.js";

/** The engine learns such a value only at apply. */
export const UNKNOWN: unique symbol = Symbol("unknown");

export type Scalar = string | boolean | Decimal;

/**
 * In a Terraform value, objects and maps are records. Every list and ordered set is an array, also
 * one that Terraform shows as a set or a map.
 */
export type Value = null | typeof UNKNOWN | Scalar | readonly Value[] | ObjectValue;

export interface ObjectValue {
  readonly [name: string]: Value;
}

export function isScalar(value: unknown): value is Scalar {
  return typeof value === "string" || typeof value === "boolean" || value instanceof Decimal;
}

export function isList(value: Value | undefined): value is readonly Value[] {
  return Array.isArray(value);
}

export function isObject(value: Value | undefined): value is ObjectValue {
  return typeof value === "object" && value !== null && !isList(value) && !isScalar(value);
}

/** The result is undefined where `value` is no object or lacks the key. */
export function member(value: Value | undefined, key: string): Value | undefined {
  return isObject(value) ? own(value, key) : undefined;
}

export function isSet(object: Value | undefined, key: string): boolean {
  return (member(object, key) ?? null) !== null;
}

export function elementsOf(value: Value | undefined): readonly Value[] {
  return isList(value) ? value : [];
}

export function entriesOf(value: Value | undefined): [string, Value][] {
  return isObject(value) ? Object.entries(value) : [];
}

/** A text is a dotted path of names. An unknown on the way makes the result unknown. */
export function valueAt(value: Value | undefined, path: Path | string): Value | undefined {
  let current = value;
  for (const step of typeof path === "string" ? path.split(".") : path) {
    if (current === UNKNOWN) return UNKNOWN;
    current = typeof step === "number" ? elementsOf(current)[step] : member(current, step);
  }
  return current;
}

export function hasUnknown(value: Value | undefined): boolean {
  if (isList(value)) return value.some(hasUnknown);
  return isObject(value) ? Object.values(value).some(hasUnknown) : value === UNKNOWN;
}

/** The copy has `value` at the path of names. Missing objects on the way are made. */
export function withValueAt(
  object: Value | undefined,
  path: readonly string[] | string,
  value: Value,
): ObjectValue {
  const [name = "", ...rest] = typeof path === "string" ? path.split(".") : path;
  const inner = rest.length === 0 ? value : withValueAt(member(object, name), rest, value);
  return { ...(isObject(object) && object), [name]: inner };
}

/** The copy has no null member, at any depth. */
export function withoutNulls(value: Value): Value {
  if (isList(value)) return value.map(withoutNulls);
  if (!isObject(value)) return value;
  return mapRecord(value, (part) => (part === null ? undefined : withoutNulls(part)));
}

/** The copy has what `change` makes of each part that is neither a list nor an object. */
export function mapLeaves(value: Value, change: (leaf: Value) => Value): Value {
  if (isList(value)) return value.map((element) => mapLeaves(element, change));
  return isObject(value) ? mapRecord(value, (part) => mapLeaves(part, change)) : change(value);
}
