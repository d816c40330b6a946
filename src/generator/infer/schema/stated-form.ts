import { isWritable } from "../../../definition/attribute-facts.js";
import type { AttributeOptions } from "../../../definition/attribute.js";
import type { Literal } from "../../../definition/json.js";
import { nestedAttributes, withNested, withOptions } from "../attribute-edits.js";
import type { InferredAttribute, InferredType } from "../inferred-attribute.js";
import type { SchemaContext } from "./context.js";
import type { PropertySettings } from "./extensions.js";
import { defined, type PendingField, settingsPointer } from "./value-schemas.js";

type RefuseKey = (key: string, problem: string) => void;

/** The keys `type`, `as`, `default` and `block` say how a configuration writes a field. */
export function withStatedForm(
  context: SchemaContext,
  { settings = {}, schemas }: PendingField,
  given: InferredAttribute,
): InferredAttribute {
  const refuse: RefuseKey = (key, problem) => {
    context.reportInvalid(key, problem, settingsPointer(schemas));
  };
  let attribute = given;
  if (settings.type) attribute = { ...given, type: withKind(given.type, settings.type, refuse) };
  if (settings.as) attribute = withCollection(attribute, settings.as, refuse);
  if (settings.default !== undefined) attribute = withDefault(attribute, settings.default, refuse);
  const { defaultFrom } = settings;
  if (defaultFrom !== undefined) attribute = defaulted(attribute, { defaultFrom });
  if (settings.block && isWritable(attribute)) return asBlock(attribute, refuse);
  const inner = nestedAttributes(attribute.type).find(({ options }) => options.block);
  if (inner)
    refuse("block", `${inner.name} is a block, so ${attribute.name} needs block: true too`);
  return attribute;
}

/** The constraints of the API's type do not carry over. A collection passes the kind to its elements. */
function withKind(
  type: InferredType,
  kind: NonNullable<PropertySettings["type"]>,
  refuse: RefuseKey,
): InferredType {
  if ("element" in type) return { ...type, element: withKind(type.element, kind, refuse) };
  if (type.kind === "object") refuse("type", "it needs a scalar, or a collection of scalars");
  if (type.kind === "object" || type.kind === kind) return type;
  const sentAs = type.kind === "json" ? undefined : type.kind;
  return defined({ kind, sentAs, normalize: type.normalize });
}

function withCollection(
  attribute: InferredAttribute,
  as: "list" | "set",
  refuse: RefuseKey,
): InferredAttribute {
  const { type } = attribute;
  if (as === "set" && holdsWriteOnly(type)) refuse("as", "a set cannot hold a write-only value");
  if (type.kind === "object") return withOptions(attribute, { wrappedIn: as });
  if (type.kind !== "list") refuse("as", "it needs an object or a list");
  if (type.kind !== "list" || (as === "list" && !type.identity)) return attribute;
  const identity = { keys: [], extra: "drift" as const, ...type.identity, as };
  return { ...attribute, type: { ...type, identity } };
}

function holdsWriteOnly(type: InferredType): boolean {
  return nestedAttributes(type).some((one) => one.options.writeOnly ?? holdsWriteOnly(one.type));
}

function withDefault(
  attribute: InferredAttribute,
  value: Literal,
  refuse: RefuseKey,
): InferredAttribute {
  const { type } = attribute;
  if (!isWritable(attribute)) refuse("default", "it needs an attribute that users can set");
  else if (nestedAttributes(type).length > 0) refuse("default", "put it on the object's fields");
  else if (!fits(type, value)) refuse("default", `it is no ${type.kind}`);
  else return defaulted(attribute, { default: value });
  return attribute;
}

function defaulted(attribute: InferredAttribute, source: AttributeOptions): InferredAttribute {
  const options = { ...source, impliesDefault: true };
  return { ...withOptions(attribute, options, "optional: it has a default"), mode: "optional" };
}

function fits(type: InferredType, value: unknown): boolean {
  if (type.kind === "json") return true;
  if (!("element" in type)) return typeof value === (type.kind === "bool" ? "boolean" : type.kind);
  const isCollection = typeof value === "object" && value !== null;
  if (!isCollection || Array.isArray(value) !== (type.kind === "list")) return false;
  return Object.values(value).every((one) => fits(type.element, one));
}

function asBlock(attribute: InferredAttribute, refuse: RefuseKey): InferredAttribute {
  const { type, options } = attribute;
  const isList = type.kind === "list" && type.identity?.as !== "map";
  if ((isList ? type.element : type).kind !== "object") {
    refuse("block", "it needs an object, or a list of objects that is not shown as a map");
    return attribute;
  }
  const block = withOptions(attribute, { block: true });
  return options.sensitive ? concealed(block) : block;
}

/** The engines have no sensitive blocks, so the attributes inside are sensitive. */
function concealed(attribute: InferredAttribute): InferredAttribute {
  if (!attribute.options.block) return withOptions(attribute, { sensitive: true });
  const { sensitive, ...options } = attribute.options;
  return { ...attribute, type: withNested(attribute.type, (all) => all.map(concealed)), options };
}
