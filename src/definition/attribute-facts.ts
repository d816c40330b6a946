import type { Attribute, Attributes, ListType, ScalarType, Type, ObjectType } from "./attribute.js";
import { own, oncePerObject } from "./records.js";

export type NamedAttribute = readonly [name: string, attribute: Attribute];

export function isScalarType(type: Type): type is ScalarType {
  return type.kind !== "object" && type.kind !== "list" && type.kind !== "map";
}

/** A configuration may give a writable attribute a value. */
export function isWritable({ mode }: Pick<Attribute, "mode">): boolean {
  return mode === "required" || mode === "optional";
}

/** The author decides an authored attribute's stored value. A digest stands in for its content. */
export function isAuthored(attribute: Attribute): boolean {
  return attribute.digestOf !== undefined || (isWritable(attribute) && !attribute.writeOnly);
}

/** Terraform knows of all attributes but the carried ones. */
export function visibleAttributes(attributes: Attributes): NamedAttribute[] {
  return Object.entries(attributes).filter(([, { mode }]) => mode !== "carried");
}

/** An object's value is made of its authored attributes or, with none, of its steady ones. */
export const comparedAttributes = oncePerObject(
  (attributes: Attributes): readonly NamedAttribute[] => {
    const visible = visibleAttributes(attributes);
    const authored = visible.filter(([, attribute]) => isAuthored(attribute));
    return authored.length > 0 ? authored : visible.filter(([, { volatile }]) => !volatile);
  },
);

/** An attribute is returned if a read can give it. A digest is returned if its content is. */
export function isReturned(attribute: Attribute, siblings: Attributes): boolean {
  const source = attribute.digestOf === undefined ? attribute : own(siblings, attribute.digestOf);
  return source?.returned !== false;
}

/** The name is dotted, and leads through nested objects. */
export function attributeAt(attributes: Attributes, dotted: string): Attribute | undefined {
  const [first = "", ...rest] = dotted.split(".");
  const attribute = own(attributes, first);
  if (rest.length === 0) return attribute;
  if (attribute?.type.kind !== "object") return undefined;
  return attributeAt(attribute.type.attributes, rest.join("."));
}

/** Each name of the dotted path gives its attribute, if it has one. */
export function attributesAlong(attributes: Attributes, dotted: string): (Attribute | undefined)[] {
  return dotted
    .split(".")
    .map((_, at, all) => attributeAt(attributes, all.slice(0, at + 1).join(".")));
}

/** The name is dotted where bodies hold the attribute deeper than its siblings. */
export function wireName([name, { wire, wirePath }]: NamedAttribute): string {
  return wirePath?.join(".") ?? (wire || name);
}

/** A reply holds the attribute in one of these fields of the enclosing object. */
export function replyFields([name, { wire, wirePath, readFrom }]: NamedAttribute): unknown[] {
  return [wire ?? name, wirePath?.[0], readFrom?.[0]];
}

/** Such an object's wire form is that of one of its attributes. */
export function hasInline(attributes: Attributes): boolean {
  return Object.values(attributes).some(({ inline, variant }) => inline ?? variant);
}

/** Attributes count at any depth below `type`. */
export function hasAttribute(type: Type, test: (attribute: Attribute) => boolean): boolean {
  if (isScalarType(type)) return false;
  if (type.kind !== "object") return hasAttribute(type.element, test);
  return Object.values(type.attributes).some((one) => test(one) || hasAttribute(one.type, test));
}

/** A null element crashes OpenTofu if its object holds a write-only attribute. */
export function canBeNullElement(type: Type): boolean {
  return type.kind !== "object" || !hasAttribute(type, ({ writeOnly }) => writeOnly === true);
}

/** The server makes a generated key, so the author cannot name an element by it. */
export function hasGeneratedKey({ element, identity }: ListType): boolean {
  if (element.kind !== "object") return false;
  const { attributes } = element;
  return (identity?.keys ?? []).some((key) => attributeAt(attributes, key)?.mode === "computed");
}

/** Extras are elements or keys that were never configured. Ignored ones are left to the server. */
export function ignoresExtras(type: Type): boolean {
  if (type.kind === "list") return type.identity?.extra === "ignore";
  return (type.kind === "map" || type.kind === "json") && type.extra === "ignore";
}

/** People know an object by this attribute, if it has one. */
export function identifyingName(attributes: Attributes): string | undefined {
  return Object.keys(attributes).find((name) => attributes[name]?.identifies);
}

export function holdsSecret({ sensitive, type }: Attribute): boolean {
  return sensitive === true || hasAttribute(type, (inner) => inner.sensitive === true);
}

/** The innermost type is what lists and maps hold, at any depth. */
export function innermost(type: Type): ScalarType | ObjectType {
  return "element" in type ? innermost(type.element) : type;
}

/** The object may lie inside lists and maps. Any other type has no attributes. */
export function nestedAttributes(type: Type): Attributes {
  const inner = innermost(type);
  return inner.kind === "object" ? inner.attributes : {};
}

/** No update can change such an attribute. */
export function isCreateOnly({ forceNew, sentOn }: Attribute): boolean {
  return forceNew === true || sentOn === "create";
}

/** A part is secret if its attribute is sensitive, or holds or lies in one that is. */
export function isSecretPart(attributes: Attributes, dotted: string): boolean {
  const part = attributeAt(attributes, dotted);
  if (part && holdsSecret(part)) return true;
  return attributesAlong(attributes, dotted).some((one) => one?.sensitive);
}

/** A plan refuses to replace the object for a change of such an attribute alone. */
export function refusesReplacement({
  changedBy,
  directsCreate,
  guardsData,
}: Partial<Attribute>): boolean {
  return changedBy !== undefined || directsCreate === true || guardsData === true;
}
