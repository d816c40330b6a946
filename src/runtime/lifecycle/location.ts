import { attributeAt, isScalarType } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import { coerceScalar } from "../values/coerce.js";
import { isScalar, valueAt, withValueAt, type ObjectValue } from "../values/value.js";
import type { PrivateState } from "./private-state.js";

// An apply must store the key that it planned, wherever the server has put the object.

/** The result is the state with the address that the object really has. */
export function located(
  attributes: Attributes,
  state: ObjectValue,
  location: PrivateState["location"] = {},
): ObjectValue {
  return Object.entries(location).reduce((moved, [name, text]) => {
    const type = attributeAt(attributes, name)?.type;
    const value = type && isScalarType(type) ? coerceScalar(type, text) : undefined;
    return value === undefined ? moved : withValueAt(moved, name, value);
  }, state);
}

/** A location holds the parts of the address in which `at` differs from the state. */
export function locationOf(
  address: readonly string[],
  state: ObjectValue,
  at: ObjectValue,
): PrivateState["location"] {
  const moved = address.flatMap((name) => {
    const [stored, real] = [valueAt(state, name), valueAt(at, name)];
    const isSame = isScalar(stored) && isScalar(real) && String(stored) === String(real);
    return isScalar(real) && !isSame ? [[name, String(real)] as const] : [];
  });
  return moved.length > 0 ? Object.fromEntries(moved) : undefined;
}

/** Each part of the address that `at` holds is copied into the state. */
export function withAddress(
  state: ObjectValue,
  address: readonly string[],
  at: ObjectValue | undefined,
): ObjectValue {
  return address.reduce((moved, name) => {
    const part = valueAt(at, name);
    return isScalar(part) ? withValueAt(moved, name, part) : moved;
  }, state);
}
