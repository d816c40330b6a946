import type { Attribute, Attributes, Type } from "../../definition/attribute.js";
import { mapRecord } from "../../definition/records.js";
import { isList, isObject, isScalar, member, type ObjectValue, type Value } from "./value.js";

export interface Part {
  readonly attribute: Attribute;
  readonly value: Value;
}

function childrenOf(value: Value | undefined): readonly Value[] {
  if (isList(value)) return value;
  return isObject(value) ? Object.values(value) : [];
}

function partsBelow(type: Type, value: Value): Part[] {
  if (type.kind === "list" || type.kind === "map") {
    return childrenOf(value).flatMap((child) => partsBelow(type.element, child));
  }
  if (type.kind !== "object") return [];
  return Object.entries(type.attributes).flatMap(([name, one]) =>
    partsOf(one, member(value, name)),
  );
}

/** The parts are the attribute and all at any depth below it, as far as they have values. */
export function partsOf(attribute: Attribute, value: Value | undefined): Part[] {
  if (value === undefined || value === null) return [];
  return [{ attribute, value }, ...partsBelow(attribute.type, value)];
}

/** Only the outermost objects are replaced: the value itself, or those in its lists and maps. */
export function mapObjects(
  type: Type,
  value: Value,
  replace: (attributes: Attributes, object: ObjectValue) => Value,
): Value {
  if (type.kind === "list" && isList(value))
    return value.map((one) => mapObjects(type.element, one, replace));
  if (!isObject(value)) return value;
  if (type.kind === "map") return mapRecord(value, (one) => mapObjects(type.element, one, replace));
  return type.kind === "object" ? replace(type.attributes, value) : value;
}

/** Strings count at any depth. */
export function textsIn(value: Value | undefined): string[] {
  return typeof value === "string" ? [value] : childrenOf(value).flatMap(textsIn);
}

export function scalarsIn(value: Value | undefined): string[] {
  return isScalar(value) ? [String(value)] : childrenOf(value).flatMap(scalarsIn);
}
