import { importIdParts, placeholdersIn } from "../../../definition/address.js";
import {
  attributeAt,
  isScalarType,
  isWritable,
  nestedAttributes,
} from "../../../definition/attribute-facts.js";
import type { Attribute, Attributes, Type } from "../../../definition/attribute.js";
import type { ResourceDefinition } from "../../../definition/provider.js";
import { own } from "../../../definition/records.js";
import type { ResourceOptions } from "../resources/options.js";
import { terraformName } from "../schema/extensions.js";
import { claimName, RESERVED_NAMES } from "../schema/index.js";
import { addedAttribute, type Refuse } from "./added-attribute.js";

/** A resource's interface is its `addedAttributes`, `id` and `importId`. */
export function withStatedInterface(
  resource: ResourceDefinition,
  { addedAttributes = {}, id, importId = [] }: ResourceOptions,
  refuse: Refuse,
): ResourceDefinition {
  let { attributes } = resource;
  for (const [dotted, stated] of Object.entries(addedAttributes)) {
    const refuseHere: Refuse = (problem, ...path) =>
      refuse(problem, "addedAttributes", dotted, ...path);
    if (RESERVED_NAMES.has(dotted)) refuseHere("Terraform reserves this name");
    attributes = withAdded(
      attributes,
      dotted.split("."),
      addedAttribute(stated, refuseHere),
      refuseHere,
    );
  }

  checkDefaults(attributes, refuse);

  const { address } = importIdParts(resource);
  const isWhole = (format: string): boolean =>
    address.every((name) => placeholdersIn(format).includes(name));
  const check = (key: string, format: string): void => {
    for (const name of placeholdersIn(format)) {
      const { type, importId: isId } = attributeAt(attributes, name) ?? {};
      if (!type || !isScalarType(type) || isId)
        refuse(
          `{${name}} is no scalar attribute. The object's address is ${address.join(", ")}`,
          key,
        );
    }
  };
  const importIds = [importId].flat();
  for (const format of importIds) {
    check("importId", format);
    if (!isWhole(format)) refuse(`it must hold all of ${address.join(", ")}`, "importId");
  }
  if (id !== undefined) {
    const holder = own(attributes, "id");
    if (!holder?.importId)
      refuse("the API has a field id. Give that another name in attributes", "id");
    check("id", id);
    attributes = { ...attributes, id: { ...holder, idFormat: id, description: `\`${id}\`.` } };
    if (isWhole(id)) importIds.push(id);
  }
  return { ...resource, attributes, ...(importIds.length > 0 && { importIds }) };
}

/** A parameter has no siblings until now, so this is where `defaultFrom` is checked. */
function checkDefaults(attributes: Attributes, refuse: Refuse): void {
  for (const [name, { type, defaultFrom }] of Object.entries(attributes)) {
    const source = own(attributes, defaultFrom ?? "");
    const fits =
      source !== undefined &&
      isWritable(source) &&
      isScalarType(type) &&
      source.type.kind === type.kind;
    if (defaultFrom !== undefined && !fits) {
      refuse(
        `the defaultFrom of ${name} must name an argument of its type beside it`,
        "attributes",
      );
    }
    checkDefaults(nestedAttributes(type), refuse);
  }
}

function withAdded(
  attributes: Attributes,
  [name = "", ...below]: readonly string[],
  added: Attribute,
  refuse: Refuse,
): Attributes {
  const there = own(attributes, name);
  if (below.length > 0) {
    if (
      !there ||
      there.mode === "computed" ||
      Object.keys(nestedAttributes(there.type)).length === 0
    ) {
      refuse(`${name} is no object that users can set`);
    }
    if (added.block && !there.block) refuse(`it is a block, so ${name} needs block: true`);
    const inside = (type: Type): Type => {
      if ("element" in type) return { ...type, element: inside(type.element) };
      return {
        ...type,
        kind: "object",
        attributes: withAdded(nestedAttributes(type), below, added, refuse),
      };
    };
    return { ...attributes, [name]: { ...there, type: inside(there.type) } };
  }
  if (!terraformName.safeParse(name).success)
    refuse("use lower-case letters, digits and underscores");
  if (!there) return { ...attributes, [name]: added };
  if (there.mode !== "carried") refuse("there is already an attribute of this name");
  // Terraform never sees a carried field, so its name is free.
  const spare = claimName(`${name}_field`, new Set(Object.keys(attributes)));
  return { ...attributes, [spare]: { wire: name, ...there }, [name]: added };
}
