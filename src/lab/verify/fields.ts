import { hasAttribute, isCreateOnly, isWritable } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes } from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import { type HclObject, type HclValue, isHclObject } from "../../generator/samples/hcl.js";

/** The steps count in fields. An object's attributes are fields, and a list or a map is one. */
export interface Field {
  /** The name is dotted. */
  readonly name: string;
  readonly path: readonly string[];
  readonly attribute: Attribute;
  /** These are the attributes on the path, with its own last. */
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
    if (!isWritable(attribute) || (isAlternative && value === undefined)) return [];
    const path = [...(outer?.path ?? []), key];
    const digest = Object.values(attributes).find(({ digestOf }) => digestOf === key);
    const replaces = outer?.replaces === true || (forceNew ?? digest?.forceNew) === true;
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

/** A configuration may leave such a field out, and the object stays. */
export function isRemovable({ attribute, isFixed }: Field): boolean {
  const { mode, variant, type, wire } = attribute;
  const isOptional = mode === "optional" && !variant && wire !== false;
  return isOptional && !isFixed && !hasAttribute(type, isCreateOnly);
}

export function namesOf(fields: Iterable<Field>): string {
  return [...fields].map(({ name }) => name).join(", ");
}

export function valueOf(values: HclObject, path: readonly string[]): HclValue | undefined {
  return path.reduce<HclValue | undefined>(
    (at, name) => (isHclObject(at) ? own(at, name) : undefined),
    values,
  );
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

/** The fields take the values that they have in `source`. */
export function withFields(
  values: HclObject,
  fields: readonly Field[],
  source: HclObject,
): HclObject {
  return fields.reduce((all, { path }) => withValue(all, path, valueOf(source, path)), values);
}
