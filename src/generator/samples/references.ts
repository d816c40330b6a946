import type { NumberType } from "../../definition/attribute.js";

/** The id is below 2^31, and beyond those that a server has handed out. */
const UNUSED_ID = 2_147_400_000;

/** A number with a low maximum is no serial id, so it has none. */
export function unusedId({
  maximum,
  exclusiveMaximum,
  enum: listed,
}: NumberType): number | undefined {
  const high = Number(maximum ?? exclusiveMaximum ?? Infinity);
  return listed || high <= UNUSED_ID ? undefined : UNUSED_ID;
}
