import { hasAttribute, holdsSecret, visibleAttributes } from "../../definition/attribute-facts.js";
import type { Attribute, Type } from "../../definition/attribute.js";
import { isObject, member, UNKNOWN, type Value } from "../values/value.js";
import { hidesAny, type FieldHistory } from "./field-history.js";

/** A plan changes this object. */
export interface Edited {
  readonly prior: Value | undefined;
  /** These attributes change. */
  readonly names: readonly string[];
}

function letters(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}

/** An id is a copy if it is the name, or a path that ends in it, in whatever spelling. */
function isCopy(id: Value | undefined, name: Value | undefined): boolean {
  if (typeof id !== "string" || typeof name !== "string" || letters(name) === "") return false;
  return [id, id.split(/[/:]/).at(-1) ?? ""].some((part) => letters(part) === letters(name));
}

/** A value that is not configured and may change with the edit cannot be planned. */
export function movesWith(
  { prior, names }: Edited,
  name: string,
  attribute: Attribute,
  history: FieldHistory | undefined,
): boolean {
  const { mode, stable, volatile, follows = [], copyOf } = attribute;
  if (names.length === 0) return false;
  // No read would bring back a secret that the server showed only once.
  const isUnread = hasAttribute(attribute.type, (one) => !!one.sensitive && one.returned === false);
  if (isUnread || (holdsSecret(attribute) && hidesAny(history))) return false;
  if (volatile || follows.some((sibling) => names.includes(sibling))) return true;
  if (copyOf !== undefined && names.includes(copyOf)) {
    return isCopy(member(prior, name), member(prior, copyOf));
  }
  return mode === "computed" && !stable;
}

/** When a resource changes, the volatile values in its nested objects become unknown. */
export function withoutVolatile(type: Type, planned: Value, config: Value | undefined): Value {
  if (type.kind !== "object" || !isObject(planned)) return planned;
  const members = visibleAttributes(type.attributes).map(([name, attribute]): [string, Value] => {
    const given = member(config, name) ?? null;
    if (attribute.volatile && !attribute.block && given === null) return [name, UNKNOWN];
    return [name, withoutVolatile(attribute.type, member(planned, name) ?? null, given)];
  });
  return Object.fromEntries(members);
}
