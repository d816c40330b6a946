import { hasInline, replyFields } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes } from "../../definition/attribute.js";
import { own } from "../../definition/records.js";
import {
  canonicalJson,
  covers,
  enter,
  entriesOf,
  fingerprint,
  hasMaskForm,
  isEmpty,
  isScalar,
  type Json,
  member,
  type ObjectValue,
  type RuleScope,
  showPath,
  showValue,
  valueAt,
} from "../../runtime/values/index.js";
import type { Field } from "../sandbox/fields.js";
import type { ServerRead } from "./server-object.js";

// These functions compare one field of two objects, which have the state's shape.

/** The scope holds the objects around the field, in which `when` rules look. */
export function scopeOf(attributes: Attributes, { path }: Field, object: ObjectValue): RuleScope {
  let scope = enter(undefined, attributes, object);
  for (const name of path.slice(0, -1)) {
    const type = own(scope?.attributes, name)?.type;
    if (type?.kind !== "object") break;
    scope = enter(scope, type.attributes, member(scope?.values[0], name));
  }
  return scope;
}

/** By the definition, `held` has all that `wanted` says of the field, or may withhold it. */
export function holds(
  attributes: Attributes,
  field: Field,
  wanted: ObjectValue,
  held: ObjectValue,
): boolean {
  const { attribute, chain, path } = field;
  const inherited: Attribute = {
    ...attribute,
    writeOnly: false,
    sensitive: isSecret(field),
    masked: chain.some(({ masked }) => masked),
    returned: !chain.some(({ returned }) => returned === false),
  };
  const wrapped = (object: ObjectValue): ObjectValue => {
    const value = valueAt(object, path);
    return value === undefined ? {} : { "": value };
  };
  const type = { kind: "object", attributes: { "": inherited } } as const;
  return covers(type, wrapped(wanted), wrapped(held), scopeOf(attributes, field, wanted), true);
}

/** The provider would plan nothing between the two. */
export function isEquivalent(
  attributes: Attributes,
  field: Field,
  ...objects: [ObjectValue, ObjectValue]
): boolean {
  const [left, right] = objects.map((one) =>
    fingerprint(field.attribute.type, valueAt(one, field.path), scopeOf(attributes, field, one)),
  );
  return left === right;
}

/** No rule has a part in this comparison. */
export function isIdentical({ path }: Field, ...objects: [ObjectValue, ObjectValue]): boolean {
  const [left, right] = objects.map((one) => canonicalJson((valueAt(one, path) ?? null) as Json));
  return left === right;
}

export function isSecret({ chain }: Field): boolean {
  return chain.some(({ sensitive }) => sensitive);
}

/** The definition says that no read gives the field. */
function isUnreturned({ chain }: Field): boolean {
  return chain.some(
    ({ returned, wire, readFrom }) => returned === false || (wire === false && !readFrom),
  );
}

/** The read does not give the field, and the definition allows that. */
export function isWithheld(field: Field, held: ObjectValue): boolean {
  const value = valueAt(held, field.path);
  const mayMask = isSecret(field) || field.chain.some(({ masked }) => masked);
  const isAbsentSecret = isSecret(field) && isEmpty(field.attribute.type, value, undefined);
  return isUnreturned(field) || isAbsentSecret || (mayMask && hasMaskForm(value));
}

/** Secrets are left out. */
export function show(field: Field, object: ObjectValue): string {
  return showValue(field.attribute.type, valueAt(object, field.path), isSecret(field));
}

/** These fields of the reply have a value, and the spec lacks them. */
export function unlistedFields(attributes: Attributes, { json }: ServerRead): string[] {
  if (hasInline(attributes)) return [];
  const known = Object.entries(attributes).flatMap(replyFields);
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
