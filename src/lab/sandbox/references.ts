import { placeholdersIn } from "../../definition/address.js";
import { attributeAt, isWritable, type NamedAttribute } from "../../definition/attribute-facts.js";
import type { Type } from "../../definition/attribute.js";
import type { Literal } from "../../definition/json.js";
import type { ProviderDefinition, ResourceDefinition } from "../../definition/provider.js";
import { OWN_API_ENDING } from "../../definition/words.js";
import { singular } from "../../generator/infer/resources/resource-name.js";
import { isIdName, unusedId } from "../../generator/samples/index.js";
import { addressAttributes, type Link } from "./parents.js";

/** A foreign key is a field of a body that is named after a resource: `site_id`, or `site`. */
export interface ForeignKey {
  readonly attribute: NamedAttribute;
  /** One link leads to each resource that it may mean. */
  readonly links: readonly Link[];
}

export function referencesOf(
  resource: ResourceDefinition,
  all: ProviderDefinition["resources"],
): ForeignKey[] {
  const address = [...addressAttributes(resource), keyOf(resource)];
  return Object.entries(resource.attributes)
    .filter(([name, one]) => isWritable(one) && one.wire !== false && !address.includes(name))
    .flatMap((attribute) => {
      const meant = resourcesMeantBy(attribute, all);
      const links = meant.flatMap((parent) => linkTo(parent, attribute) ?? []);
      return meant.length > 0 ? [{ attribute, links }] : [];
    });
}

/** A reference that gets no object of the run's own takes this, unless the invented value is safe. */
export function harmlessValue([name, { type, mode }]: NamedAttribute): Literal | undefined {
  const scalar = scalarOf(type);
  const id = scalar.kind === "number" && !isIdName(name) ? unusedId(scalar) : undefined;
  if (id === undefined) return undefined;
  if (mode === "optional") return null;
  return type.kind === "list" ? [id] : type.kind === "number" ? id : undefined;
}

/** The result is the element of a list, and the first alternative of a union. */
function scalarOf(type: Type): Type {
  if (type.kind === "list") return scalarOf(type.element);
  const [first] = type.kind === "object" ? Object.values(type.attributes) : [];
  return first?.variant ? first.type : type;
}

function resourcesMeantBy(
  [name, { type }]: NamedAttribute,
  all: ProviderDefinition["resources"],
): [string, ResourceDefinition][] {
  const scalar = scalarOf(type);
  if ((scalar.kind !== "string" && scalar.kind !== "number") || scalar.enum) return [];
  const noun = singular(name.replace(OWN_API_ENDING, ""));
  const exact = Object.entries(all).filter(([one]) => one === noun);
  // Plain text is too often something else, such as a `key` or a `label`.
  const isLikely = isIdName(name) || scalar.kind === "number";
  return exact.length > 0 || !isLikely
    ? exact
    : Object.entries(all).filter(([one]) => one.endsWith(`_${noun}`));
}

function keyOf({ operations }: ResourceDefinition): string | undefined {
  return placeholdersIn(operations.read.path).at(-1);
}

function linkTo(
  [parentName, parent]: [string, ResourceDefinition],
  [name, { type }]: NamedAttribute,
): Link | undefined {
  const [variant] = type.kind === "object" ? Object.entries(type.attributes) : [];
  const { kind } = variant?.[1].type ?? type;
  const from = (isIdName(name) ? ["id", keyOf(parent)] : [keyOf(parent), "id"]).find((one) => {
    const held = one === undefined ? undefined : attributeAt(parent.attributes, one);
    return held?.type.kind === kind && !held.importId;
  });
  const attribute = variant ? `${name}.${variant[0]}` : name;
  return from === undefined ? undefined : { attribute, parent: parentName, from };
}
