import type { NumberType } from "../../definition/attribute.js";

const REFERENCE = /(^|_)(ids?|uuids|arns?)$/;
const PARTY =
  /(^|_)(owner|user|account|member|assignee|parent|project|org|organi[sz]ation|group|team|tenant)s?$/;
/** Below 2^31, and beyond the ids that a server has handed out. */
const UNUSED_ID = 2_147_400_000;

export function isIdName(name: string): boolean {
  return REFERENCE.test(name);
}

/** Whether a value of this name may pick an object that exists. */
export function mayRefer(name: string): boolean {
  return isIdName(name) || PARTY.test(name) || /(^|_)uuid$/.test(name);
}

/** Undefined for a number with a low bound, which is no serial id. */
export function unusedId({
  maximum,
  exclusiveMaximum,
  enum: listed,
}: NumberType): number | undefined {
  const high = Number(maximum ?? exclusiveMaximum ?? Infinity);
  return listed || high <= UNUSED_ID ? undefined : UNUSED_ID;
}
