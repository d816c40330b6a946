import type { Attributes } from "../../../definition/attribute.js";
import { entriesOf, isScalar, member, showPath } from "../../../runtime/values/index.js";
import type { ServerRead } from "../server-object.js";

/** These fields of the reply have a value, and the spec lacks them. */
export function unlistedFields(attributes: Attributes, { json }: ServerRead): string[] {
  const all = Object.entries(attributes);
  if (all.some(([, { inline, variant }]) => inline ?? variant)) return [];
  const known = all.flatMap(([name, one]) => [
    one.wire ?? name,
    one.wirePath?.[0],
    one.readFrom?.[0],
  ]);
  const isSet = (key: string): boolean => {
    const value = member(json, key) ?? "";
    return isScalar(value) ? value !== "" : Object.keys(value).length > 0;
  };
  return entriesOf(json).flatMap(([key]) => (known.includes(key) || !isSet(key) ? [] : [key]));
}

/** Each line names such a field that has lost its value between the two reads. */
export function emptiedBetween(
  attributes: Attributes,
  before: ServerRead,
  after: ServerRead,
): string[] {
  const remaining = unlistedFields(attributes, after);
  return unlistedFields(attributes, before)
    .filter((key) => !remaining.includes(key))
    .map((key) => `${showPath([key])}, which no attribute holds, is now empty`);
}
