import { placeholdersIn } from "../../definition/address.js";
import { attributeAt, isWritable } from "../../definition/attribute-facts.js";
import type { Attribute, Type } from "../../definition/attribute.js";
import type { Literal } from "../../definition/json.js";
import type { ResourceDefinition } from "../../definition/provider.js";
import { singular } from "../../generator/infer/resources/resource-name.js";
import { isIdName, unusedId } from "../../generator/samples/index.js";
import { addressAttributes, type Link } from "./parents.js";

/** A field of a body that is named after a resource: `site_id`, or `site`. */
export interface Reference {
  readonly attribute: Attribute;
  /** To each resource that it may mean. */
  readonly links: readonly Link[];
}

export function referencesOf(
  resource: ResourceDefinition,
  all: readonly ResourceDefinition[],
): Reference[] {
  const address = [...addressAttributes(resource), keyOf(resource)];
  return resource.attributes
    .filter((one) => isWritable(one) && one.options.wire !== false && !address.includes(one.name))
    .flatMap((attribute) => {
      const meant = resourcesMeantBy(attribute, all);
      const links = meant.flatMap((parent) => linkTo(parent, attribute) ?? []);
      return meant.length > 0 ? [{ attribute, links }] : [];
    });
}

/** For a reference that gets no object of the run's own. Undefined: the invented value is safe. */
export function harmlessValue({ name, type, mode }: Attribute): Literal | undefined {
  const scalar = scalarOf(type);
  const id = scalar.kind === "number" && !isIdName(name) ? unusedId(scalar) : undefined;
  if (id === undefined) return undefined;
  if (mode === "optional") return null;
  return type.kind === "list" ? [id] : type.kind === "number" ? id : undefined;
}

/** Of a list its element, and of a union its first alternative. */
function scalarOf(type: Type): Type {
  if (type.kind === "list") return scalarOf(type.element);
  const [first] = type.kind === "object" ? type.attributes : [];
  return first?.options.variant ? first.type : type;
}

function resourcesMeantBy(
  { name, type }: Attribute,
  all: readonly ResourceDefinition[],
): ResourceDefinition[] {
  const scalar = scalarOf(type);
  if ((scalar.kind !== "string" && scalar.kind !== "number") || scalar.enum) return [];
  const noun = singular(name.replace(/_(ids?|uuid)$/, ""));
  const exact = all.filter((one) => one.name === noun);
  // Plain text is too often something else, such as a `key` or a `label`.
  const isLikely = isIdName(name) || scalar.kind === "number";
  return exact.length > 0 || !isLikely ? exact : all.filter((one) => one.name.endsWith(`_${noun}`));
}

function keyOf({ operations }: ResourceDefinition): string | undefined {
  return placeholdersIn(operations.read.request.path).at(-1);
}

function linkTo(parent: ResourceDefinition, { name, type }: Attribute): Link | undefined {
  const [variant] = type.kind === "object" ? type.attributes : [];
  const { kind } = variant?.type ?? type;
  const from = (isIdName(name) ? ["id", keyOf(parent)] : [keyOf(parent), "id"]).find((one) => {
    const held = one === undefined ? undefined : attributeAt(parent.attributes, one);
    return held?.type.kind === kind && !held.options.importId;
  });
  const attribute = variant ? `${name}.${variant.name}` : name;
  return from === undefined ? undefined : { attribute, parent: parent.name, from };
}
