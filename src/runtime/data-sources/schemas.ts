import { importIdParts } from "../../definition/address.js";
import { isReturned, isScalarType } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, Type } from "../../definition/attribute.js";
import {
  argumentsOf,
  type ListSource,
  type ObjectSource,
  type Search,
} from "../../definition/data-source.js";
import type { ResourceDefinition } from "../../definition/provider.js";
import { mapRecord, own, pick } from "../../definition/records.js";
import type { Schema } from "../lifecycle/types.js";
import type { Relations } from "../../definition/relations.js";

export function lookupSchema(resource: ResourceDefinition, search?: Search): Schema {
  const { address, scope } = importIdParts(resource);
  const { description, deprecated } = resource;
  const { by = [], key = [], needs = [] } = search ?? {};
  const required = address.filter((name) => !key.includes(name));
  const shown = readOnly(resource.attributes, required, [...scope, ...key, ...by, ...needs]);
  const attributes = mapRecord(shown, (one, name) => ({
    ...one,
    ...(search && relationsIn(search, name)),
  }));
  return { description, deprecated, attributes };
}

/** An object is named by its whole key, or by what a search takes. */
function relationsIn({ by, key, needs = [] }: Search, name: string): Relations {
  if (by.includes(name)) return needs.length > 0 ? { requiredWith: needs } : {};
  if (!key.includes(name)) return {};
  const others = key.filter((each) => each !== name);
  return {
    atLeastOneOf: [name, ...by],
    conflictsWith: by,
    ...(others.length > 0 && { requiredWith: others }),
  };
}

export function objectSchema(source: ObjectSource): Schema {
  const { description, deprecated } = source;
  return {
    description,
    deprecated,
    attributes: { ...readOnly(source.attributes), ...argumentsOf(source) },
  };
}

export function listSchema(source: ListSource, resource: ResourceDefinition | undefined): Schema {
  const { description, deprecated, parameters } = source;
  const declared = elementAttributes(source, resource);
  const attributes = readOnly(
    mapRecord(declared, (one, name) => (own(parameters, name) ? { ...one, returned: true } : one)),
  );
  const whole = own(attributes, soleInlineName(declared) ?? "");
  const items: Attribute = {
    type: { kind: "list", element: whole?.type ?? { kind: "object", attributes } },
    mode: "computed",
    sensitive: whole?.sensitive,
    description: "The elements of every page, in the server's order.",
  };
  return { description, deprecated, attributes: { ...argumentsOf(source), items } };
}

/** An element has the attributes that its resource declares. */
export function elementAttributes(
  source: ListSource,
  resource: ResourceDefinition | undefined,
): Attributes {
  return { ...(resource && listedAttributes(resource)), ...source.attributes };
}

/** Elements that are not objects have a single attribute, which has this name. */
export function soleInlineName(attributes: Attributes): string | undefined {
  const [only, ...others] = Object.entries(attributes);
  return only?.[1].inline && others.length === 0 ? only[0] : undefined;
}

/** A list of versioned parents says nothing of their versions and children. */
function listedAttributes({ attributes, versioning }: ResourceDefinition): Attributes {
  if (versioning?.role !== "nested") return attributes;
  const absent = [...Object.keys(versioning.kinds), "activate", "active_version", "draft_version"];
  return pick(attributes, (name) => !absent.includes(name));
}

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
