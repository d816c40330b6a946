import type { NumberType } from "../../definition/attribute.js";

/** This is below 2^31, and beyond the ids that a server has handed out. */
const UNUSED_ID = 2_147_400_000;

/** It gives undefined for a number with a low bound, which is no serial id. */
export function unusedId({
  maximum,
  exclusiveMaximum,
  enum: listed,
}: NumberType): number | undefined {
  const high = Number(maximum ?? exclusiveMaximum ?? Infinity);
  return listed || high <= UNUSED_ID ? undefined : UNUSED_ID;
}
