import { visibleAttributes } from "../../../definition/attribute-facts.js";
import type {
  Attribute,
  Attributes,
  ListType,
  MapType,
  Type,
} from "../../../definition/attribute.js";
import type { Literal } from "../../../definition/json.js";
import { mapFormOf } from "../../../definition/map-form.js";
import { mapRecord } from "../../../definition/records.js";
import { secretForms } from "../../../definition/secret-forms.js";
import type { Schema } from "../../lifecycle/types.js";
import * as wire from "../wire/messages.js";

export type SchemaOwner = "provider" | "resource" | "data-source" | "list" | "action";

/** These have only arguments: nothing fills in one that is left out. */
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
  const plain = mapRecord(schema.attributes, (each) => (each.block ? undefined : each));
  return {
    version: schema.version ?? 0,
    block: {
      attributes: encodeAttributes(plain, { owner, computed: false, writeOnly: false }),
      blockTypes: encodeBlocks(schema.attributes),
      description: schema.description ?? "",
      descriptionKind: wire.StringKind.MARKDOWN,
      deprecated: schema.deprecated ?? false,
    },
  };
}

function encodeBlocks(attributes: Attributes): wire.SchemaNestedBlock[] {
  return Object.entries(attributes).flatMap(([typeName, { block, type }]) =>
    block && type.kind === "object"
      ? // As in a provider block, nothing in it is computed.
        [{ typeName, nesting: SINGLE, block: encodeSchema(type, "provider").block }]
      : [],
  );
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
  const nestedType = encodeNested(attribute.type, { owner, computed, writeOnly });
  return {
    name,
    type: nestedType ? undefined : encodeType(attribute.type),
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
        ([name, attribute]) => [name, typeConstraint(attribute.type)] as const,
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
