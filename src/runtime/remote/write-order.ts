import type { Attributes } from "../../definition/attribute.js";
import type { Operations } from "../../definition/operation.js";
import { own } from "../../definition/records.js";
import type { ObjectValue } from "../values/value.js";

// An object that is locked or inactive may refuse every other write.

const PERMITS = /(^|_)(enabled?|active|activated)(_|$)/;
/** `lock_enabled` restricts when it is true. */
const RESTRICTS = /(^|_)(lock|archiv|paus|suspen|protect|read_?only)/;

/** The attributes with writes of their own go before the update or after it, in this order. */
export type WriteOrder = Readonly<Record<"before" | "after", readonly string[]>>;

/** A restriction is lifted first, a key is renamed next, and a restriction is imposed last. */
export function orderOfWrites(
  attributes: Attributes,
  { writes = {} }: Operations,
  address: readonly string[],
  changed: readonly string[],
  planned: ObjectValue,
): WriteOrder {
  const rank = (name: string): number => {
    if (address.includes(name)) return -1;
    if (!own(writes, name)?.opposite || own(attributes, name)?.type.kind !== "bool") return 0;
    const isOn = own(planned, name) === true;
    if (PERMITS.test(name) && !RESTRICTS.test(name)) return isOn ? -2 : 1;
    // A lock may also keep the object from being activated or deactivated.
    return isOn ? 2 : -3;
  };
  const names = Object.keys(writes)
    .filter((name) => changed.includes(name))
    .sort((a, b) => rank(a) - rank(b));
  return {
    before: names.filter((name) => rank(name) < 0),
    after: names.filter((name) => rank(name) >= 0),
  };
}
