import { isScalarType } from "../../definition/attribute-facts.js";
import type { Attributes, Type } from "../../definition/attribute.js";
import { mapRecord } from "../../definition/records.js";
import { tryParseJson } from "../values/json.js";
import {
  entriesOf,
  isList,
  isObject,
  isScalar,
  member,
  type Value,
  valueAt,
} from "../values/value.js";

/** Each value of a state of this version moves to where today's attributes have it. */
export function fromFormerForms(attributes: Attributes, stored: Value, version: number): Value {
  if (!isObject(stored)) return stored;
  const today = mapRecord(attributes, ({ type, formerly }, name) => {
    const { path = [name], wrapped = false } =
      formerly && version < formerly.before ? formerly : {};
    // An upgrade hook may have moved it already.
    const isThere = member(stored, path[0] ?? name) !== undefined;
    const value = isThere ? (valueAt(stored, path) ?? null) : member(stored, name);
    return value === undefined ? undefined : within(type, value, version, wrapped);
  });
  return { ...stored, ...today };
}

function within(type: Type, stored: Value, version: number, isWrapped: boolean): Value {
  if (isScalarType(type)) return isWrapped ? unwrapped(stored) : stored;
  if (type.kind === "object") return fromFormerForms(type.attributes, stored, version);
  const inner = (one: Value): Value => within(type.element, one, version, isWrapped);
  if (isList(stored)) return stored.map(inner);
  return isObject(stored) ? mapRecord(stored, inner) : stored;
}

function unwrapped(stored: Value): Value {
  if (isObject(stored)) return entriesOf(stored).find(([, one]) => one !== null)?.[1] ?? null;
  const parsed = typeof stored === "string" ? tryParseJson(stored) : undefined;
  return isScalar(parsed) ? parsed : stored;
}
