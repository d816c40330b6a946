import { isScalarType } from "../../definition/attribute-facts.js";
import type { Attributes, ScalarType, Type } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import { mapRecord, own } from "../../definition/records.js";
import { Decimal } from "../values/decimal.js";
import { showPath } from "../values/display.js";
import { isList, isObject, type ObjectValue, UNKNOWN, type Value } from "../values/value.js";

/** A hook does not see the values that are not yet known. */
export function toFields(object: ObjectValue): ObjectValue {
  const known = (value: Value): Value | undefined => {
    if (isList(value)) return value.map((element) => known(element) ?? null);
    if (isObject(value)) return mapRecord(value, known);
    return value === UNKNOWN ? undefined : value;
  };
  return mapRecord(object, known);
}

/** A cast gets past the compiler, so a hook's result is checked against the schema. */
export function fromFields(attributes: Attributes, fields: unknown): ObjectValue {
  const object = conform({ kind: "object", attributes }, fields as Value, []);
  if (!isObject(object)) throw new TypeError("It must give an object.");
  return object;
}

function fits({ kind }: ScalarType, value: Value): boolean {
  if (kind === "number") return value instanceof Decimal;
  return typeof value === (kind === "bool" ? "boolean" : "string");
}

function conform(type: Type | undefined, value: Value | undefined, path: Path): Value | undefined {
  if (value === undefined || value === null) return value;
  if (!type) throw new TypeError(`It gave ${showPath(path)}, which is no attribute.`);
  if (isScalarType(type)) {
    if (fits(type, value)) return value;
  } else if (type.kind === "list") {
    if (isList(value))
      return value.map((one, i) => conform(type.element, one, [...path, i]) ?? null);
  } else if (isObject(value)) {
    return mapRecord(value, (inner, name) => {
      const innerType = type.kind === "map" ? type.element : own(type.attributes, name)?.type;
      return conform(innerType, inner, [...path, name]);
    });
  }
  const wanted = type.kind === "number" ? "Decimal" : type.kind;
  throw new TypeError(`It gave no ${wanted}${path.length > 0 ? ` for ${showPath(path)}` : ""}.`);
}
