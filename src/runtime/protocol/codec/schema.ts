import { nestedAttributes, visibleAttributes } from "../../../definition/attribute-facts.js";
import type {
  Attribute,
  Attributes,
  ListType,
  MapType,
  Type,
} from "../../../definition/attribute.js";
import type { Literal } from "../../../definition/json.js";
import { mapFormOf } from "../../../definition/map-form.js";
import { pick } from "../../../definition/records.js";
import { secretForms } from "../../../definition/secret-forms.js";
import { shownType } from "../../../definition/shown-type.js";
import type { Schema } from "../../lifecycle/types.js";
import * as wire from "../wire/messages.js";

export type SchemaOwner = "provider" | "resource" | "data-source" | "list" | "action";

/** Such blocks have only arguments: nothing fills in one that is left out. */
const NEVER_COMPUTED: readonly SchemaOwner[] = ["provider", "list", "action"];

/** An attribute inherits this from those around it. */
interface Inherited {
  readonly owner: SchemaOwner;
  readonly computed: boolean;
  readonly writeOnly: boolean;
}

const { SINGLE, LIST, SET, MAP } = wire.SchemaNestedMode;
const NESTING = { list: LIST, set: SET, map: MAP };

export function encodeSchema(schema: Schema, owner: SchemaOwner): wire.Schema {
  return { version: schema.version ?? 0, block: encodeBlock(schema, owner) };
}

function encodeBlock(schema: Schema, owner: SchemaOwner): wire.SchemaBlock {
  const plain = pick(schema.attributes, (_, { block }) => !block);
  const blocks = visibleAttributes(schema.attributes).filter(([, { block }]) => block);
  return {
    attributes: encodeAttributes(plain, { owner, computed: false, writeOnly: false }),
    blockTypes: blocks.map(([name, each]) => encodeNestedBlock(name, each, owner)),
    description: schema.description ?? "",
    descriptionKind: wire.StringKind.MARKDOWN,
    deprecated: schema.deprecated ?? false,
  };
}

function encodeNestedBlock(
  typeName: string,
  attribute: Attribute,
  owner: SchemaOwner,
): wire.SchemaNestedBlock {
  const { description, deprecated, mode } = attribute;
  const type = shownType(attribute);
  // No server fills in a block that is in no body, such as `timeouts`.
  const block = encodeBlock(
    { description, deprecated, attributes: nestedAttributes(type) },
    attribute.wire === false ? "provider" : owner,
  );
  const isRequired = mode === "required";
  if (type.kind !== "list") {
    return {
      typeName,
      block,
      nesting: SINGLE,
      minItems: Number(isRequired),
      maxItems: Number(isRequired),
    };
  }
  const { minItems = 0, maxItems = 0 } = type;
  const nesting = NESTING[collectionOf(type).form];
  return { typeName, block, nesting, minItems: isRequired ? minItems : 0, maxItems };
}

function encodeAttributes(attributes: Attributes, inherited: Inherited): wire.SchemaAttribute[] {
  return visibleAttributes(attributes).map(([name, each]) => {
    // Validation asks for a required secret in one of its two forms.
    const hasChoice = each.mode === "required" && secretForms(attributes).has(name);
    return encodeAttribute(name, hasChoice ? { ...each, mode: "optional" } : each, inherited);
  });
}

function encodeAttribute(
  name: string,
  attribute: Attribute,
  inherited: Inherited,
): wire.SchemaAttribute {
  const { owner } = inherited;
  const mode = inherited.computed ? "computed" : attribute.mode;
  const computed = mode === "computed";
  const writeOnly =
    (owner === "resource" || owner === "action") &&
    !computed &&
    (inherited.writeOnly || attribute.writeOnly === true);
  const type = shownType(attribute);
  const nestedType = encodeNested(type, { owner, computed, writeOnly });
  return {
    name,
    type: nestedType ? undefined : encodeType(type),
    nestedType,
    required: mode === "required",
    optional: mode === "optional",
    computed: computed || (mode === "optional" && !NEVER_COMPUTED.includes(owner) && !writeOnly),
    writeOnly,
    sensitive: attribute.sensitive ?? false,
    deprecated: attribute.deprecated ?? false,
    description: attribute.description ?? "",
    descriptionKind: wire.StringKind.MARKDOWN,
  };
}

/** The result is undefined unless the type is an object or a collection of objects. */
function encodeNested(type: Type, inherited: Inherited): wire.SchemaNested | undefined {
  if (type.kind === "object") {
    return { nesting: SINGLE, attributes: encodeAttributes(type.attributes, inherited) };
  }
  if (type.kind !== "list" && type.kind !== "map") return undefined;
  const { form, element } = collectionOf(type);
  if (element.kind !== "object") return undefined;
  return { nesting: NESTING[form], attributes: encodeAttributes(element.attributes, inherited) };
}

export function encodeType(type: Type): Uint8Array {
  return Buffer.from(JSON.stringify(typeConstraint(type)));
}

/** The engine writes a type in this JSON notation. */
function typeConstraint(type: Type): Literal {
  switch (type.kind) {
    case "json":
      return "string";
    case "list":
    case "map": {
      const { form, element } = collectionOf(type);
      return [form, typeConstraint(element)];
    }
    case "object": {
      const members = visibleAttributes(type.attributes).map(
        ([name, attribute]) => [name, typeConstraint(shownType(attribute))] as const,
      );
      return ["object", Object.fromEntries(members)];
    }
    default:
      return type.kind;
  }
}

function collectionOf(type: ListType | MapType): { form: keyof typeof NESTING; element: Type } {
  if (type.kind === "map") return { form: "map", element: type.element };
  return { form: type.identity?.as ?? "list", element: mapFormOf(type)?.element ?? type.element };
}
