import { isReturned, isWritable } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, Type } from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import { enter, isBlank, type RuleScope } from "../values/equality.js";
import { mapObjects } from "../values/parts.js";
import type { ObjectValue, Value } from "../values/value.js";

const EMPTY: Partial<Record<Type["kind"], Value>> = { string: "", list: [], map: {} };

/**
 * An imported state gets `""`, `[]` or `{}` for each null that a rule equates with it. The engine
 * lets those stand in for a configured value and for an omitted one, but null only for the second.
 */
export function withBlanks(
  attributes: Attributes,
  state: ObjectValue,
  outer?: RuleScope,
): ObjectValue {
  const scope = enter(outer, attributes, state);
  return mapRecord(state, (value, name) => {
    const attribute = own(attributes, name);
    if (!attribute || !isShown(attribute, attributes)) return value;
    if (value !== null) {
      return mapObjects(attribute.type, value, (inner, one) => withBlanks(inner, one, scope));
    }
    const empty = EMPTY[attribute.type.kind] ?? null;
    return isBlank(attribute.type, empty, scope) ? empty : null;
  });
}

/** Elsewhere a null may mean that the server does not tell, or that another variant is set. */
function isShown(attribute: Attribute, siblings: Attributes): boolean {
  const { writeOnly, sensitive, forceNew, variant } = attribute;
  if ([writeOnly, sensitive, forceNew, variant].some(Boolean)) return false;
  return isWritable(attribute) && isReturned(attribute, siblings);
}
