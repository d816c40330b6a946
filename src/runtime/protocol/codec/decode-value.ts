import { visibleAttributes } from "../../../definition/attribute-facts.js";
import type { Attribute, Attributes, Type } from "../../../definition/attribute.js";
import type { Path } from "../../../definition/json.js";
import { type MapForm, mapFormOf } from "../../../definition/map-form.js";
import { own } from "../../../definition/records.js";
import { isEmptyWhenAbsent } from "../../../definition/shown-type.js";
import { ProviderError } from "../../base/errors.js";
import { Decimal } from "../../values/decimal.js";
import { isObject, type ObjectValue, UNKNOWN, type Value } from "../../values/value.js";
import { isPackedUnknown, unpack, unpackEntries, unpackText } from "./msgpack.js";

/** The engine has already checked this configuration, plan or state against the schema. */
export function decodeObject(bytes: Uint8Array, attributes: Attributes): ObjectValue | null {
  const value = decode(unpack(bytes), { kind: "object", attributes }, []);
  if (value === UNKNOWN) return allUnknown(attributes);
  return isObject(value) ? value : null;
}

function decode(packed: unknown, type: Type, path: Path): Value {
  if (packed === null) return null;
  if (isPackedUnknown(packed)) return UNKNOWN;
  switch (type.kind) {
    case "string":
    case "json":
      return unpackText(packed as Uint8Array);
    case "bool":
      return packed as boolean;
    case "number":
      return decodeNumber(packed as number | bigint | Uint8Array, path);
    case "object":
      return decodeMembers(packed as object, (name, member) =>
        decodeAttribute(member, own(type.attributes, name), [...path, name]),
      );
    case "map":
      return decodeMembers(packed as object, (key, member) =>
        decode(member, type.element, [...path, key]),
      );
    case "list": {
      const form = mapFormOf(type);
      if (form) return decodeMapForm(packed as object, form, path);
      return (packed as unknown[]).map((each, i) => decode(each, type.element, [...path, i]));
    }
  }
}

function decodeNumber(packed: number | bigint | Uint8Array, path: Path): Decimal {
  const number = Decimal.parse(packed instanceof Uint8Array ? unpackText(packed) : String(packed));
  if (number) return number;
  const detail = `${path.join(".")} is infinite, which an API cannot take. Is it divided by zero?`;
  throw new ProviderError("Invalid number", detail, path);
}

function decodeMembers(
  packed: object,
  decodeMember: (name: string, member: unknown) => Value,
): ObjectValue {
  return Object.fromEntries(
    unpackEntries(packed).map(([name, member]) => [name, decodeMember(name, member)]),
  );
}

/** A wrapped object leaves its collection, and an optional attribute without blocks is null. */
function decodeAttribute(packed: unknown, attribute: Attribute | undefined, path: Path): Value {
  if (!attribute) throw new TypeError(`The schema has no attribute ${path.join(".")}`);
  const { type, wrappedIn, mode } = attribute;
  if (!Array.isArray(packed)) return decode(packed, type, path);
  const mayBeAbsent =
    isEmptyWhenAbsent(attribute) && (wrappedIn !== undefined || mode !== "required");
  if (packed.length === 0 && mayBeAbsent) return null;
  if (!wrappedIn) return decode(packed, type, path);
  if (packed.length === 1 && packed[0] !== null) return decode(packed[0], type, path);
  // The engine does not count dynamic blocks that it does not know yet.
  if (packed.some(isPackedUnknown)) return UNKNOWN;
  const detail = `${path.join(".")} takes exactly one object${mode === "required" ? "" : ", or is left out"}.`;
  throw new ProviderError("Invalid value", detail, path);
}

function decodeMapForm(packed: object, form: MapForm, path: Path): Value[] {
  return unpackEntries(packed).map(([key, member]) => {
    const element = decode(member, form.element, [...path, key]);
    if (element === null) {
      const detail = `${[...path, key].join(".")} is null. Give it an object, or leave its key out.`;
      throw new ProviderError("Null element", detail, path);
    }
    // An unknown element still has a known key.
    const others = isObject(element) ? element : allUnknown(form.element.attributes);
    return { [form.key]: key, ...others };
  });
}

function allUnknown(attributes: Attributes): ObjectValue {
  return Object.fromEntries(visibleAttributes(attributes).map(([name]) => [name, UNKNOWN]));
}
