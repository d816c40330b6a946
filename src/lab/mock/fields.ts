import type { Attribute, Attributes } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import { mapRecord, own } from "../../definition/records.js";
import { jsonAt, likeliestVariants, withJsonAt } from "../../runtime/api.js";
import { enter, isList, isObject, type Json, type RuleScope } from "../../runtime/values/index.js";

export interface MockField {
  readonly name: string;
  readonly attribute: Attribute;
  /** Requests hold it here. */
  readonly path: Path;
  readonly value: Json | undefined;
}

/** Requests hold an attribute at this path from its object. One that is in no body has none. */
export function wirePathOf(name: string, attribute: Attribute): Path | undefined {
  const { wire, wirePath, inline, variant, digestOf, importId, versionOf, insteadOf } = attribute;
  if (wire === false || (digestOf ?? importId ?? versionOf ?? insteadOf)) return undefined;
  return (inline ?? variant) ? [] : (wirePath ?? [wire ?? name]);
}

/** An object in a request's form has room for these attributes. Only one variant counts. */
export function fieldsOf(attributes: Attributes, object: Json | undefined): MockField[] {
  const [likeliest] = likeliestVariants(attributes, object ?? {});
  const variant = likeliest ?? Object.keys(attributes).find((name) => attributes[name]?.variant);
  return Object.entries(attributes).flatMap(([name, attribute]) => {
    const path = wirePathOf(name, attribute);
    if (!path || (attribute.variant && name !== variant)) return [];
    return [{ name, attribute, path, value: jsonAt(object, path) }];
  });
}

/** The result is the scope in which `when` rules find an object's fields. */
export function scopeOf(
  outer: RuleScope,
  attributes: Attributes,
  fields: readonly MockField[],
): RuleScope {
  const values = fields.map(({ name, value }) => [name, value ?? null] as const);
  return enter(outer, attributes, Object.fromEntries(values));
}

/** The result is the value of the attribute with a dotted name. */
export function writtenAt(
  attributes: Attributes,
  object: Json | undefined,
  dotted: string,
): Json | undefined {
  const [name = "", ...rest] = dotted.split(".");
  const attribute = own(attributes, name);
  const path = attribute && wirePathOf(name, attribute);
  const value = path && jsonAt(object, path);
  if (rest.length === 0) return value;
  if (attribute?.type.kind !== "object") return undefined;
  return writtenAt(attribute.type.attributes, value, rest.join("."));
}

/** Unlike in `withJsonAt`, undefined removes what is at the path. */
export function replacedAt(json: Json, path: Path, value: Json | undefined): Json {
  if (value !== undefined) return withJsonAt(json, path, value);
  const [step, ...rest] = path;
  const inner = (one: Json): Json | undefined =>
    rest.length === 0 ? undefined : replacedAt(one, rest, undefined);
  if (isList(json)) {
    return json.map((one, at) => (at === step ? inner(one) : one)).filter((v) => v !== undefined);
  }
  return isObject(json) ? mapRecord(json, (one, key) => (key === step ? inner(one) : one)) : json;
}

/** This function puts each value at its path, and passes over those that have none. */
export function withAll(json: Json, facts: readonly (readonly [Path | undefined, Json])[]): Json {
  return facts.reduce((body, [path, value]) => (path ? withJsonAt(body, path, value) : body), json);
}
