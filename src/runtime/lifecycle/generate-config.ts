import { isScalarType, isWritable, visibleAttributes } from "../../definition/attribute-facts.js";
import type { Attributes, Type } from "../../definition/attribute.js";
import { mapObjects } from "../values/parts.js";
import { elementsOf, isScalar, member, type ObjectValue, type Value } from "../values/value.js";
import { brokenConstraint, brokenSize } from "../values/constraints.js";
import { compatibleNames } from "../../definition/relations.js";
import { isZero } from "../values/equality.js";

/** A configuration is the writable part of a state, less optional values that would not validate. */
export function configFor(attributes: Attributes, state: ObjectValue): ObjectValue {
  const entries = visibleAttributes(attributes).map(([name, attribute]): [string, Value] => {
    const value = isWritable(attribute) ? (member(state, name) ?? null) : null;
    const isLeftOut =
      attribute.mode === "optional" &&
      (attribute.deprecated ?? attribute.volatile ?? isRefused(attribute.type, value));
    return [name, isLeftOut ? null : mapObjects(attribute.type, value, configFor)];
  });
  const available = entries.flatMap(([name, value]) => (value === null ? [] : name));
  // A server may give an empty value for the attribute that conflicts with the one in use.
  const isEmpty = (name: string): number => {
    const type = attributes[name]?.type;
    return Number(type && isZero(type, member(state, name), undefined));
  };
  const wanted = available.toSorted((one, other) => isEmpty(one) - isEmpty(other));
  const fixed = available.filter((name) => attributes[name]?.mode === "required");
  const chosen = compatibleNames(attributes, { fixed, wanted, available });
  return Object.fromEntries(
    entries.map(([name, value]) => [name, chosen.has(name) ? value : null]),
  );
}

function isRefused(type: Type, value: Value): boolean {
  if (isScalarType(type)) return isScalar(value) && !!brokenConstraint(type, value, undefined);
  if (type.kind !== "list" || value === null) return false;
  const elements = elementsOf(value);
  return !!brokenSize(type, elements.length) || elements.some((e) => isRefused(type.element, e));
}
