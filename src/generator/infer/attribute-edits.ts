import type { AttributeOptions } from "../../definition/attribute.js";
import type { InferredAttribute, InferredType } from "./inferred-attribute.js";

/** The result is false if the attribute is in no body, or its members lie among its siblings. */
export function wireOf({ name, options }: InferredAttribute): string | false {
  if (options.inline ?? options.variant) return false;
  return options.wirePath?.join(".") ?? options.wire ?? name;
}

/** The spec has a name for an attribute also where it is no field of a body. */
export function specNameOf({ name, options }: InferredAttribute): string {
  return options.wire || name;
}

export function attributeAt(
  attributes: readonly InferredAttribute[],
  dotted: string,
): InferredAttribute | undefined {
  const names = dotted.split(".");
  return attributesAlong(attributes, names)[names.length - 1];
}

/** The chain ends early at a name that is missing. */
export function attributesAlong(
  attributes: readonly InferredAttribute[],
  [name, ...rest]: readonly string[],
): InferredAttribute[] {
  const found = attributes.find((each) => each.name === name);
  if (!found) return [];
  const { type } = found;
  return [found, ...(type.kind === "object" ? attributesAlong(type.attributes, rest) : [])];
}

/** The object may lie inside lists and maps. Any other type has no attributes. */
export function nestedAttributes(type: InferredType): readonly InferredAttribute[] {
  if (type.kind === "object") return type.attributes;
  return "element" in type ? nestedAttributes(type.element) : [];
}

/** `change` gets what `nestedAttributes` gives, and a type without attributes stays as it is. */
export function withNested(
  type: InferredType,
  change: (attributes: readonly InferredAttribute[]) => InferredAttribute[],
): InferredType {
  if (type.kind === "object") return { ...type, attributes: change(type.attributes) };
  return "element" in type ? { ...type, element: withNested(type.element, change) } : type;
}

export function withAttributeAt(
  attributes: readonly InferredAttribute[],
  dotted: string,
  change: (attribute: InferredAttribute) => InferredAttribute,
): InferredAttribute[] {
  const [name, ...below] = dotted.split(".");
  return attributes.map((attribute) => {
    const { type } = attribute;
    if (attribute.name !== name) return attribute;
    if (below.length === 0) return change(attribute);
    if (type.kind !== "object") return attribute;
    const inner = withAttributeAt(type.attributes, below.join("."), change);
    return { ...attribute, type: { ...type, attributes: inner } };
  });
}

export function mapAttributes(
  attributes: readonly InferredAttribute[],
  change: (attribute: InferredAttribute) => InferredAttribute,
): InferredAttribute[] {
  return attributes.map((one) =>
    change({ ...one, type: withNested(one.type, (inner) => mapAttributes(inner, change)) }),
  );
}

export function withOptions(
  attribute: InferredAttribute,
  options: AttributeOptions,
  ...reasons: string[]
): InferredAttribute {
  return {
    ...attribute,
    options: { ...attribute.options, ...options },
    reasons: [...attribute.reasons, ...reasons],
  };
}
