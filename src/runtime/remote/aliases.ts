import type { Attributes } from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import { isScalar, member, type ObjectValue, valueAt } from "../values/value.js";

/** A reference keeps the form that `known` gives it, if the object shows that under an alias. */
export function withKnownAliases(
  attributes: Attributes,
  object: ObjectValue,
  known: ObjectValue,
): ObjectValue {
  const kept = mapRecord(attributes, ({ aliases = [] }, name) => {
    const wanted = aliases.length > 0 ? member(known, name) : undefined;
    const isShown = (alias: string): boolean => {
      const shown = valueAt(object, alias.split("."));
      return isScalar(shown) && String(shown) === wanted;
    };
    return aliases.some(isShown) ? own(known, name) : undefined;
  });
  return { ...object, ...kept };
}
