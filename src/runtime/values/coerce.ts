import type { ScalarType } from "../../definition/attribute.js";
import { Decimal } from "./decimal.js";
import type { Scalar } from "./value.js";

const BOOLEANS = new Map([
  ["true", true],
  ["1", true],
  ["false", false],
  ["0", false],
]);

/** A scalar may be read as another kind, as `"10"` is 10. Otherwise the result is undefined. */
export function coerceScalar(type: ScalarType, value: Scalar): Scalar | undefined {
  if (type.kind === "bool") return BOOLEANS.get(String(value).toLowerCase());
  if (type.kind !== "number") return String(value);
  return value instanceof Decimal ? value : Decimal.parse(String(value));
}
