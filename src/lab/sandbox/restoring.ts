import { isAuthored } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import { clearingValue, desiredState } from "../../runtime/api.js";
import { fingerprint, isEmpty, type ObjectValue } from "../../runtime/values/index.js";

/** The result is what to send so that the server holds `authored`, and the rest of `fresh` as it is. */
export function desiredOver(
  attributes: Attributes,
  fresh: ObjectValue | undefined,
  authored: ObjectValue,
): ObjectValue {
  const nothingBefore = { prior: undefined, history: undefined };
  return desiredState(attributes, { authored, planned: authored, fresh, ...nothingBefore });
}

/** The result is what to send so that an object is as it was. What it lacked before is cleared. */
export function asItWas(
  attributes: Attributes,
  before: ObjectValue,
  now: ObjectValue,
): ObjectValue {
  const changed = changedAttributes(attributes, before, now);
  const cleared = mapRecord(attributes, (attribute, name) =>
    changed.includes(name) && (own(before, name) ?? null) === null
      ? clearingValue(attribute, undefined)
      : undefined,
  );
  return { ...desiredOver(attributes, before, {}), ...cleared };
}

export function changedAttributes(attributes: Attributes, ...states: ObjectValue[]): string[] {
  return Object.entries(attributes).flatMap(([name, attribute]) => {
    const { type } = attribute;
    const prints = states
      .map((state) => own(state, name))
      .map((value) => (isEmpty(type, value, undefined) ? "" : fingerprint(type, value, undefined)));
    return isAuthored(attribute) && new Set(prints).size > 1 ? [name] : [];
  });
}
