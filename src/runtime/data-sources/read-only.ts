import { isReturned, isScalarType } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, Type } from "../../definition/attribute.js";
import { mapRecord, pick } from "../../definition/records.js";

/**
 * A data source shows attributes as computed, without write-only content and without what no read
 * gives. Its arguments are those that `required` names, with dots for nested ones, and the
 * top-level ones that `optional` names.
 */
export function readOnly(
  attributes: Attributes,
  required: readonly string[] = [],
  optional: readonly string[] = [],
): Attributes {
  const isShown = (name: string, attribute: Attribute): boolean =>
    [...required, ...optional].includes(name) || isReturned(attribute, attributes);
  const shown = computed(pick(attributes, isShown), required);
  return mapRecord(shown, (one, name): Attribute =>
    optional.includes(name) ? { ...one, mode: "optional" } : one,
  );
}

function computed(attributes: Attributes, required: readonly string[]): Attributes {
  return mapRecord(attributes, (attribute, name): Attribute | undefined => {
    if (attribute.mode === "carried" || attribute.writeOnly) return undefined;
    const below = required.flatMap((path) =>
      path.startsWith(`${name}.`) ? [path.slice(name.length + 1)] : [],
    );
    const mode = required.includes(name) || below.length > 0 ? "required" : "computed";
    const { description, deprecated, sensitive, wrappedIn } = attribute;
    const form = { wrappedIn, block: attribute.block && mode === "required" };
    return {
      type: required.includes(name) ? attribute.type : computedType(attribute.type, below),
      mode,
      description,
      deprecated,
      sensitive,
      ...form,
    };
  });
}

function computedType(type: Type, required: readonly string[]): Type {
  if (isScalarType(type)) return type;
  if (type.kind === "object") return { ...type, attributes: computed(type.attributes, required) };
  return { ...type, element: computedType(type.element, []) };
}
