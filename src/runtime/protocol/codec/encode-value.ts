import type { Attribute, Attributes, Type } from "../../../definition/attribute.js";
import type { Path } from "../../../definition/json.js";
import { type MapForm, mapFormOf } from "../../../definition/map-form.js";
import { mapRecord, own } from "../../../definition/records.js";
import { isEmptyWhenAbsent } from "../../../definition/shown-type.js";
import { type Call, toDiagnostic } from "../../base/errors.js";
import { Decimal } from "../../values/decimal.js";
import {
  isList,
  isObject,
  member,
  type ObjectValue,
  UNKNOWN,
  type Value,
  valueAt,
} from "../../values/value.js";
import { pack, PACKED_UNKNOWN, packNumber, packText } from "./msgpack.js";

/**
 * A missing attribute is null. A part that the schema cannot hold is reported and left out rather
 * than thrown, so that an object that was just created still reaches the state.
 */
export function encodeObject(
  value: ObjectValue | null,
  attributes: Attributes,
  call: Pick<Call, "report">,
): Uint8Array {
  return pack(encode(value, { kind: "object", attributes }, [], call));
}

function encode(value: Value, type: Type, path: Path, call: Pick<Call, "report">): unknown {
  if (value === null) return null;
  if (value === UNKNOWN) return PACKED_UNKNOWN;
  const packed = encodeKnown(value, type, path, call);
  if (packed !== undefined) return packed;
  call.report(toDiagnostic(new TypeError(`${path.join(".")} is not of type ${type.kind}`)));
  return null;
}

function encodeAttribute(
  value: Value,
  attribute: Attribute,
  path: Path,
  call: Pick<Call, "report">,
): unknown {
  const packed = encode(value, attribute.type, path, call);
  if (packed === null) return isEmptyWhenAbsent(attribute) ? [] : null;
  return attribute.wrappedIn && value !== UNKNOWN ? [packed] : packed;
}

/** The result is undefined for a value of another type. */
function encodeKnown(value: Value, type: Type, path: Path, call: Pick<Call, "report">): unknown {
  switch (type.kind) {
    case "string":
    case "json":
      return typeof value === "string" ? packText(value) : undefined;
    case "bool":
      return typeof value === "boolean" ? value : undefined;
    case "number":
      return value instanceof Decimal ? packNumber(value) : undefined;
    case "object":
      if (!isObject(value)) return undefined;
      return mapRecord(type.attributes, (attribute, name) =>
        attribute.mode === "carried"
          ? undefined
          : encodeAttribute(own(value, name) ?? null, attribute, [...path, name], call),
      );
    case "map":
      if (!isObject(value)) return undefined;
      return Object.fromEntries(
        Object.entries(value).map(([key, element]) => [
          packText(key),
          encode(element, type.element, [...path, key], call),
        ]),
      );
    case "list": {
      if (!isList(value)) return undefined;
      const form = mapFormOf(type);
      if (form) return encodeMapForm(value, form, path, call);
      return value.map((element, index) => encode(element, type.element, [...path, index], call));
    }
  }
}

function encodeMapForm(
  elements: readonly Value[],
  form: MapForm,
  path: Path,
  call: Pick<Call, "report">,
): unknown {
  if (elements.some((element) => valueAt(element, [form.key]) === UNKNOWN)) return PACKED_UNKNOWN;
  const packed = new Map<string, unknown>();
  for (const [index, element] of elements.entries()) {
    const written = member(element, form.key);
    // The engine would merge keys that differ only in Unicode composition.
    const key = typeof written === "string" ? packText(written).normalize() : undefined;
    if (key !== undefined && !packed.has(key)) {
      packed.set(key, encode(element, form.element, [...path, index], call));
      continue;
    }
    const fault = key === undefined ? `has no ${form.key}` : `repeats another's ${form.key}`;
    call.report({
      severity: "warning",
      summary: "Element left out of a map",
      detail: `${path.join(".")} is a map by ${form.key}, but element ${String(index)} ${fault}, so the state cannot hold it.`,
      path,
    });
  }
  return Object.fromEntries(packed);
}
