import { CREDENTIAL_NOUN, SECRET_MARK } from "../../../definition/secret-words.js";
import {
  AUTHORSHIP,
  CREATION_TIME,
  HANDLES,
  MODIFICATION_TIME,
  PLAIN_ID,
  PLAIN_IDS,
} from "../../../definition/words.js";
import type { SchemaContext } from "./context.js";
import { describedBehaviour } from "./described-behaviour.js";
import type { PropertySettings } from "./extensions.js";
import type { FlatSchema } from "./flat-schema.js";
import { attributeName } from "./names.js";
import type { FieldSettings } from "./settings.js";
import {
  type BodySchemas,
  hasInput,
  keywordText,
  leadOf,
  schemasOf,
  type ValueSchemas,
} from "./value-schemas.js";

/** The spec says this of a field by a convention or in prose, and not in `x-terraform`. */
export interface Implied {
  readonly settings: PropertySettings;
  readonly reason: string;
}

interface DeclaredField {
  readonly object: ValueSchemas;
  readonly wire: string;
  readonly path: string;
  readonly declared: BodySchemas;
}

/** The fields of these objects are the resource's own. Any other may be a template or a reference. */
const OWN_FIELDS = /^(|spec|metadata|properties|attributes)$/;
/** Each of these decides whether a field is an input, so the author's word on one overrules all. */
const ROLE_KEYS = ["computed", "required", "forceNew", "ignore", "constant"] as const;

/** What the author states wins over what the spec implies. */
export function withImplied(
  context: SchemaContext,
  field: DeclaredField,
  stated: FieldSettings,
): FieldSettings {
  if (context.reader.edition < 2) return stated;
  const found = [
    context.conventions.get(field.path),
    ...byExtensions(field),
    byReference(context, field),
    byRedeclaration(context, field),
    ...byDescription(field),
    byReplySchema(field),
    byBareToken(context, field),
  ];
  return found.reduce<FieldSettings>((settings, implied) => {
    if (!implied || contradicts(settings, implied.settings)) return settings;
    const added = Object.keys(implied.settings).filter((key) => !Object.hasOwn(settings, key));
    const reasons = Object.fromEntries(added.map((key) => [key, implied.reason]));
    return { ...implied.settings, ...settings, because: { ...reasons, ...settings.because } };
  }, stated);
}

function contradicts(settings: FieldSettings, implied: PropertySettings): boolean {
  const { computed, ignore, constant } = implied;
  if ((computed ?? ignore ?? constant) === undefined) {
    return settings.computed === true && implied.sensitive === undefined;
  }
  const isWanted = computed === undefined && settings.name !== undefined;
  return isWanted || ROLE_KEYS.some((key) => settings[key] !== undefined);
}

function keywordOf(declared: BodySchemas, name: string): unknown {
  return schemasOf(declared)
    .find(({ keywords }) => keywords.has(name))
    ?.keywords.get(name);
}

function byExtensions({ object, declared }: DeclaredField): Implied[] {
  const found: Implied[] = [];
  const mark = schemasOf(declared)
    .flatMap(({ extensions }) => [...extensions.keys()])
    .find((key) => SECRET_MARK.test(key) && keywordOf(declared, key) === true);
  if (mark) found.push({ settings: { sensitive: true }, reason: `${mark} says so` });
  const mutability = keywordOf(declared, "x-ms-mutability");
  if (!Array.isArray(mutability) || mutability.length === 0) return found;
  const lacks = (word: string): boolean => !mutability.includes(word);
  const reason = "x-ms-mutability says so";
  if (lacks("create") && lacks("update")) found.push({ settings: { computed: true }, reason });
  else if (lacks("update") && OWN_FIELDS.test(object.path) && !leadOf(declared).readOnly) {
    found.push({ settings: { forceNew: true }, reason });
  }
  if (lacks("read") && hasInput(declared)) found.push({ settings: { returned: false }, reason });
  return found;
}

function byDescription({ object, wire, declared }: DeclaredField): Implied[] {
  const { create, update } = declared;
  const input = create ?? update;
  if (!input || input.readOnly || object.parameter) return [];
  const name = attributeName(wire);
  const said = describedBehaviour(keywordText({ create: input }, "description") ?? "");
  const isOwn = OWN_FIELDS.test(object.path);
  // Another object is often picked by a field that is read-only where that object itself is written.
  const mayPick = name.endsWith("_id") || (!isOwn && [...HANDLES, "type", "kind"].includes(name));
  const isNeeded = leadOf(object).required.has(wire) || object.hoist?.has(wire) === true;
  const reason = "its description says so";
  if (said.readOnly && !mayPick && !isNeeded && !/read_?only/.test(name)) {
    return [{ settings: { computed: true }, reason }];
  }
  const isImmutable =
    isOwn && describedBehaviour(keywordText({ update }, "description") ?? "").immutable;
  const isWithheld = describedBehaviour(
    keywordText({ read: declared.read }, "description") ?? "",
  ).withheld;
  // A schema for both requests and replies may call its key required, although the server makes it.
  const isKey = object.top === true && (name === "name" || PLAIN_ID.test(name));
  return [
    ...(isImmutable ? [{ settings: { forceNew: true }, reason }] : []),
    ...(said.required && !isKey && (create ?? !object.create)
      ? [{ settings: { required: true }, reason }]
      : []),
    ...(isWithheld ? [{ settings: { withheld: true }, reason }] : []),
    ...(said.inputOnly ? [{ settings: { returned: false as const }, reason }] : []),
  ];
}

/**
 * A write may take the schema of its reply, whose `required` then lists what the server makes.
 * Such a field stays an input, since a strict server may want a value all the same.
 */
function byReplySchema({ object, wire, declared }: DeclaredField): Implied | undefined {
  const { top, create, read, created } = object;
  const { required, identity } = leadOf(object);
  if (!top || !hasInput(object) || !required.has(wire) || !declared.read) return undefined;
  const name = attributeName(wire);
  if (identity !== read?.identity && !MODIFICATION_TIME.test(name)) return undefined;
  const isTime = (one: string): boolean => CREATION_TIME.test(one) || MODIFICATION_TIME.test(one);
  const isMadeId = (): boolean =>
    !!create &&
    PLAIN_ID.test(name) &&
    created?.properties.has(wire) === true &&
    (leadOf(declared).type === "integer" ||
      keywordOf(declared, "format") === "uuid" ||
      [...required].map(attributeName).some(isTime));
  return !leadOf(declared).readOnly && (isTime(name) || AUTHORSHIP.test(name) || isMadeId())
    ? { settings: { required: false }, reason: "the schema requires it for replies" }
    : undefined;
}

/** A token that is made from nothing, and has no other text than its id, is that id. */
function byBareToken(
  { reader, resource }: SchemaContext,
  { object, wire }: DeclaredField,
): Implied | undefined {
  const { top, create, read, created } = object;
  if (!top || wire !== "id" || create?.properties.size !== 0) return undefined;
  if (!CREDENTIAL_NOUN.test(resource?.noun ?? "")) return undefined;
  const texts = [read, created]
    .flatMap((reply) => [...(reply?.properties ?? [])])
    .filter(([name, ref]) => !isScalarFact(attributeName(name), reader.flatten(ref)));
  return texts.length > 0 && texts.every(([name]) => name === wire)
    ? { settings: { name: "token", sensitive: true }, reason: "no other field can hold the token" }
    : undefined;
}

/** A number, a flag, a time or a UUID is no credential. */
function isScalarFact(name: string, { type, keywords }: FlatSchema): boolean {
  return (
    /^(integer|number|boolean)$/.test(String(type)) ||
    CREATION_TIME.test(name) ||
    /^(date|uuid)/.test(String(keywords.get("format")))
  );
}

/** A nested object that requires its id and has only read-only fields is a reference to another. */
function byReference(
  { reader }: SchemaContext,
  { object, wire }: DeclaredField,
): Implied | undefined {
  if (object.top || !hasInput(object) || ![...PLAIN_IDS, "type", "kind"].includes(wire))
    return undefined;
  const { properties, required } = leadOf(object);
  const isReference =
    required.has(wire) &&
    [...required].some((name) => PLAIN_ID.test(name)) &&
    [...properties.values()].every((ref) => reader.flatten(ref).readOnly);
  return isReference
    ? { settings: { required: true }, reason: "a reference could not be written without it" }
    : undefined;
}

/** A subtype may require one value for a field that its base has as read-only. */
function byRedeclaration({ reader }: SchemaContext, field: DeclaredField): Implied | undefined {
  const { object, wire, declared } = field;
  const { properties, required } = leadOf(object);
  const [own] = properties.get(wire)?.members ?? [];
  if (!own || !hasInput(declared) || !leadOf(declared).readOnly || !required.has(wire))
    return undefined;
  const redeclared = reader.flatten(own);
  const constant = redeclared.readOnly ? undefined : soleValue(redeclared);
  return constant === undefined ? undefined : { settings: { constant }, reason: "" };
}

/** The result is undefined unless the schema allows exactly one text. */
export function soleValue(schema: FlatSchema | undefined): string | undefined {
  const [value, ...others] = schema?.enum ?? [];
  return typeof value === "string" && others.length === 0 ? value : undefined;
}
