import {
  hasAttribute,
  isCreateOnly,
  isWritable,
  refusesReplacement,
} from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, Type } from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import {
  type HclObject,
  type HclValue,
  isHclObject,
  valueOf,
} from "../../generator/samples/hcl.js";

/** The steps count in fields. An object's attributes are fields, and a list or a map is one. */
export interface Field {
  /** The name is dotted. */
  readonly name: string;
  readonly path: readonly string[];
  readonly attribute: Attribute;
  /** The chain has the attributes on the path, with the field's own last. */
  readonly chain: readonly Attribute[];
  /** No update can change it. */
  readonly isFixed: boolean;
  /** A change of it replaces the object. */
  readonly replaces: boolean;
}

/** Deprecated attributes are left out, and so are the variants that `sample` does not take. */
export function fieldsOf(attributes: Attributes, sample: HclObject, outer?: Field): Field[] {
  return Object.entries(attributes).flatMap(([key, attribute]) => {
    const { type, deprecated, variant, insteadOf, versionOf, sentOn, forceNew } = attribute;
    const value = own(sample, key);
    const isAlternative = deprecated ?? variant ?? insteadOf ?? versionOf;
    if (!isWritable(attribute) || attribute.unsupported || (isAlternative && value === undefined))
      return [];
    if (isSecondTwin(attributes, key) && value === undefined) return [];
    const path = [...(outer?.path ?? []), key];
    const digest = Object.values(attributes).find(({ digestOf }) => digestOf === key);
    const isForced = outer?.replaces === true || (forceNew ?? digest?.forceNew) === true;
    const replaces = isForced && !refusesReplacement(attribute);
    const field: Field = {
      name: path.join("."),
      path,
      attribute,
      chain: [...(outer?.chain ?? []), attribute],
      isFixed: replaces || outer?.isFixed === true || sentOn === "create" || sentOn === "never",
      replaces,
    };
    const isOpen =
      type.kind === "object" &&
      (attribute.mode === "required" ||
        Object.values(type.attributes).some((one) => one.mode === "optional" && !one.variant));
    return isOpen ? fieldsOf(type.attributes, isHclObject(value) ? value : {}, field) : [field];
  });
}

/** Twins follow each other, so a configuration that sets both contradicts itself. */
function isSecondTwin(attributes: Attributes, name: string): boolean {
  const names = Object.keys(attributes);
  const { follows = [], mode, readFrom, deprecated } = own(attributes, name) ?? {};
  return follows.some((other) => {
    const twin = own(attributes, other);
    // One that is read from its twin tests both.
    const isAlike = !readFrom === !twin?.readFrom || deprecated;
    const isAhead = isAlike ? names.indexOf(other) < names.indexOf(name) : !readFrom;
    const isFirst = isAhead && !twin?.deprecated;
    return mode === "optional" && isFirst && twin?.follows?.includes(name) && isWritable(twin);
  });
}

/** The second of each pair of twins is left out, in nested objects too. */
export function withoutTwins(attributes: Attributes, values: HclObject): HclObject {
  return mapRecord(values, (value, name) => {
    const type = own(attributes, name)?.type;
    if (isSecondTwin(attributes, name)) return undefined;
    return type?.kind === "object" && isHclObject(value)
      ? withoutTwins(type.attributes, value)
      : value;
  });
}

/** A configuration may leave such a field out, and the object stays. */
export function isRemovable({ attribute, isFixed }: Field): boolean {
  const { mode, variant, type, wire } = attribute;
  const isOptional = mode === "optional" && !variant && wire !== false;
  return isOptional && !isFixed && !hasAttribute(type, isCreateOnly);
}

export function namesOf(fields: Iterable<Field>): string {
  return [...fields].map(({ name }) => name).join(", ");
}

/** An undefined value removes the attribute. An object that is then empty stays. */
export function withValue(
  values: HclObject,
  [name = "", ...rest]: readonly string[],
  value: HclValue | undefined,
): HclObject {
  const held = own(values, name);
  if (held === undefined && value === undefined) return values;
  const inner = rest.length === 0 ? value : withValue(isHclObject(held) ? held : {}, rest, value);
  return mapRecord({ ...values, [name]: null }, (one, key) => (key === name ? inner : one));
}

/** The fields take their values from `source`. An object that is new brings what it requires. */
export function withFields(
  values: HclObject,
  fields: readonly Field[],
  source: HclObject,
): HclObject {
  let all = values;
  for (const { path, chain } of fields) {
    for (const [at, { type }] of chain.slice(0, -1).entries()) {
      const holder = path.slice(0, at + 1);
      if (valueOf(all, holder) !== undefined || valueOf(source, path) === undefined) continue;
      all = withValue(all, holder, requiredPart(type, valueOf(source, holder)));
    }
    all = withValue(all, path, valueOf(source, path));
  }
  return all;
}

function requiredPart(type: Type, value: HclValue | undefined): HclValue | undefined {
  if (type.kind !== "object" || !isHclObject(value)) return value;
  return mapRecord(type.attributes, (one, name) =>
    one.mode === "required" || one.variant ? requiredPart(one.type, own(value, name)) : undefined,
  );
}

/** An optional object goes with the last of its optional fields, unless one of `all` in it stays. */
export function withoutFields(
  values: HclObject,
  fields: readonly Field[],
  all: readonly Field[],
  stays: (field: Field) => boolean,
): HclObject {
  let rest = withFields(values, fields, {});
  const isHeld = (one: Field): boolean =>
    (one.attribute.mode === "optional" || stays(one)) && valueOf(rest, one.path) !== undefined;
  for (const { path, chain } of fields) {
    for (let depth = path.length - 1; depth > 0; depth--) {
      const [holder, attribute] = [path.slice(0, depth), chain[depth - 1]];
      const inside = all.filter(({ name }) => name.startsWith(`${holder.join(".")}.`));
      if (inside.some(isHeld)) break;
      if (attribute?.mode !== "optional" || attribute.variant) continue;
      rest = withValue(rest, holder, undefined);
    }
  }
  return rest;
}
