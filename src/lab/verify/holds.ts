import type { Attribute, Attributes } from "../../definition/attribute.js";
import { own } from "../../definition/records.js";
import {
  canonicalJson,
  covers,
  enter,
  fingerprint,
  hasMaskForm,
  isEmpty,
  type Json,
  member,
  type ObjectValue,
  type RuleScope,
  showValue,
  valueAt,
} from "../../runtime/values/index.js";
import type { Field } from "../sandbox/fields.js";

// These compare one field of two objects, which have the state's shape.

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
