import {
  ABOUT_A_SECRET,
  ADDED_HEADERS,
  ADMITS,
  ALSO_SECRET,
  BANKING,
  CARD_CODE,
  CARD_DATA,
  CONNECTION,
  CONNECTS,
  CREDENTIAL_NOUN,
  enclosesSecret,
  ENVIRONMENT,
  ENVIRONMENT_LIST,
  HEALTH_CHECK,
  IDENTIFYING_KEY,
  isCommunity,
  isPublicHolder,
  isSecretHolder,
  KEY_BEARER,
  KEY_MATERIAL,
  KEY_NAME,
  LIKELY_SECRET,
  PAYLOAD,
  PRIVATE_IN_JWK,
  PRIVATE_IN_RSA,
  SAYS_CREDENTIAL,
  SAYS_HOLDS_CREDENTIALS,
  SAYS_IS_PRIVATE_KEY,
  SAYS_IS_SECRET,
  SAYS_KEY_OF_ACCESS,
  SAYS_KEY_OF_LINK,
  SAYS_PUBLIC,
  SAYS_SECRET,
  SAYS_SIGNED_URL,
  SECRET_FLAG,
  SECRET_ID,
  SENT_CREDENTIAL,
  SENT_HEADERS,
  SETTINGS,
  SIGN_IN,
  soundsSecret,
} from "../../../definition/secret-words.js";
import { NAMING } from "../../../definition/words.js";
import { isObject } from "../../load/pointer.js";
import type { FlatSchema } from "./flat-schema.js";
import { attributeName } from "./names.js";
import { elementOf } from "./replies.js";
import type { SchemaReader } from "./schema-reader.js";
import { keywordText, typeKindOf } from "./value-schemas.js";

// A value that is hidden for nothing costs less than one that is printed.

function leafOf(reader: SchemaReader, schema: FlatSchema): FlatSchema | undefined {
  const shape = typeKindOf(reader, schema);
  const leaf = shape === "list" || shape === "map" ? elementOf(reader, schema) : schema;
  return typeKindOf(reader, leaf) === "json" || (leaf.type === "string" && !leaf.enum)
    ? leaf
    : undefined;
}

export function isSecret(reader: SchemaReader, name: string, schema: FlatSchema): boolean {
  const leaf = leafOf(reader, schema);
  if ((leaf ?? schema).keywords.get("format") === "password") return true;
  if (!leaf) return false;
  const isWriteOnly = leaf.type === "string" && (schema.writeOnly || leaf.writeOnly);
  const isId = reader.edition >= 2 && NAMING.test(name) && !SECRET_ID.test(name);
  return soundsSecret(name) || (isWriteOnly && !isId);
}

export interface FieldSurroundings {
  readonly outer: string;
  readonly siblings: readonly string[];
  /** The path is dotted, and leads to the enclosing object. */
  readonly path?: string;
  /** The field is at the top of a resource that exists to hold a secret. */
  readonly isInHolder: boolean;
  /** The noun is the resource's. */
  readonly noun?: string;
  /** The field is at the top of a resource, and only the server sets it. */
  readonly isIssued?: boolean;
  readonly isTop?: boolean;
  /** A sibling's enum has a word such as `password`, or its description speaks of the secret. */
  readonly hasSecretKind?: boolean;
  /** A sibling's enum names a chat service. */
  readonly hasChatService?: boolean;
  /** The example of the enclosing object gives the field this value. */
  readonly example?: unknown;
}

/** This weaker test is only for a field that addresses nothing. */
export function mayBeSecret(
  reader: SchemaReader,
  name: string,
  schema: FlatSchema,
  around: FieldSurroundings,
): boolean {
  const { outer, siblings, isInHolder } = around;
  const isBesideCode =
    reader.edition >= 2 && name === "number" && siblings.some((one) => CARD_CODE.test(one));
  const isCardData = isBesideCode || (/(^|_)card$/.test(outer) && /^(number|code)$/.test(name));
  if (isCardData || CARD_DATA.test(name)) return typeKindOf(reader, schema) !== "object";
  if (!leafOf(reader, schema)) return false;
  const text = schema.keywords.get("description");
  const description = typeof text === "string" ? text.slice(0, 100) : "";
  const isKey = KEY_NAME.test(name) && !NAMING.test(name);
  if (
    isKey &&
    SAYS_SECRET.test(description) &&
    !/public/.test(name) &&
    !SAYS_PUBLIC.test(description)
  )
    return true;
  if (isKey && SAYS_PUBLIC.test(description)) return false;
  if (name === "key" && typeof text === "string" && SAYS_CREDENTIAL.test(text)) return true;
  if (LIKELY_SECRET.test(name)) return !IDENTIFYING_KEY.test(name);
  if (reader.edition >= 2 && isDoubtful(reader, name, schema, around)) return true;
  if (name === "auth") return typeKindOf(reader, schema) !== "string";
  // Beside a value, a key is its name.
  if (name === "key" && siblings.includes("value")) return false;
  const isBesideCertificate =
    name === "key" && siblings.some((one) => /^cert(ificate)?$/.test(one));
  return isBesideCertificate || ((isInHolder || isSecretHolder(outer)) && PAYLOAD.test(name));
}

/** A `key` that addresses an object is mostly its name. It takes a plain sign to call it a credential. */
export function isSecretAddress(
  reader: SchemaReader,
  name: string,
  schema: FlatSchema,
  { siblings, noun = "", isIssued = false }: FieldSurroundings,
): boolean {
  if (reader.edition < 2 || name !== "key" || !leafOf(reader, schema)) return false;
  const text = keywordText({ read: schema }, "description") ?? "";
  if (siblings.includes("value") || SAYS_PUBLIC.test(text)) return false;
  if (SAYS_IS_SECRET.test(text) || SAYS_KEY_OF_ACCESS.test(text)) return true;
  // The key of a secret is its name, unless the server makes it.
  const isCredential = CREDENTIAL_NOUN.test(noun) && !isPublicHolder(noun);
  return isCredential || (isIssued && (isSecretHolder(noun) || KEY_BEARER.test(noun)));
}

function isDoubtful(
  reader: SchemaReader,
  name: string,
  schema: FlatSchema,
  around: FieldSurroundings,
): boolean {
  const { outer, siblings, path = "", noun = "" } = around;
  const text = keywordText({ read: schema }, "description") ?? "";
  const kind = typeKindOf(reader, schema);
  if (ALSO_SECRET.test(name) || isCommunity(name, `${noun} ${path}`)) return true;
  if (ADMITS.test(name) || isSecretByPlace(name, schema, around)) return true;
  const examples = [schema.keywords.get("example"), around.example];
  if (kind === "json" && (CONNECTION.test(name) || examples.some(showsSecret))) return true;
  const isOpen = kind === "json" || kind === "map";
  if (isOpen && SAYS_HOLDS_CREDENTIALS.test(text)) return true;
  if (isOpen && schema.type === "object" && (name.endsWith("_auth") || schema.writeOnly))
    return true;
  const isOwnSetting = around.isTop === true || SETTINGS.test(path);
  if (isOpen && isOwnSetting && CONNECTS.test(noun) && SETTINGS.test(name)) return true;
  if (kind === "string" && (PRIVATE_IN_RSA.test(name) || holdsKey(name, schema, text))) return true;
  if (kind === "string" && !NAMING.test(name) && SAYS_IS_SECRET.test(text)) return true;
  if (ENVIRONMENT.test(name) && kind !== "string")
    return kind !== "list" || ENVIRONMENT_LIST.test(name);
  // A noun such as `apikey` marks a holder, as `api_key` does.
  const isOwn = around.isTop === true || (/^(value|item|data)s?$/.test(path) && name === "value");
  if (isOwn && soundsSecret(noun) && PAYLOAD.test(name.replace(/^raw_/, "")))
    return name !== "key" || !siblings.includes("value");
  if (around.isIssued && /^session_?id$/.test(name)) return true;
  if (name === "url" && around.hasChatService) return true;
  if (around.isIssued && name === "url" && /(hook|trigger)$/.test(noun)) return true;
  if (/(^|_)(ur[li]|link)$/.test(name) && SAYS_SIGNED_URL.test(text)) return true;
  if (/(^|_)(key|slug|code|hash)$/.test(name) && SAYS_KEY_OF_LINK.test(text)) return true;
  if (name === "key" && kind === "string" && isBareCredential(text, around)) return true;
  // A variable that can refer to a secret need not hold one.
  const isVariable = ENVIRONMENT.test(outer) && !siblings.includes("value_from");
  const isMarked = around.hasSecretKind === true || siblings.some((one) => SECRET_FLAG.test(one));
  if (name === "value" && (isVariable || isMarked || SIGN_IN.test(outer))) return true;
  if (/(^|_)account_number$/.test(name))
    return [name, outer, noun, ...siblings].some((one) => BANKING.test(one));
  return isSentAsCredential(reader, name, schema, around);
}

/** A field may hold a private key by its description, or as the bytes of a key's file. */
function holdsKey(name: string, { keywords }: FlatSchema, description: string): boolean {
  if (NAMING.test(name) || /public|path/.test(name)) return false;
  const isContent = /^(byte|binary)$/.test(String(keywords.get("format")));
  return (
    (isContent && /(^|_)key_file$/.test(name)) ||
    (!name.endsWith("file") && SAYS_IS_PRIVATE_KEY.test(description))
  );
}

/** A name that says nothing by itself may be a secret's by what encloses it or stands beside it. */
function isSecretByPlace(
  name: string,
  schema: FlatSchema,
  { outer, siblings }: FieldSurroundings,
): boolean {
  if (PRIVATE_IN_JWK.test(name)) return siblings.includes("kty");
  if (/^(link|url)$/.test(outer)) return ALSO_SECRET.test(`${name}_link`);
  if (KEY_MATERIAL.test(name)) return siblings.some((one) => one === "psk" || soundsSecret(one));
  const isOpen = schema.type === "object" && schema.properties.size === 0;
  const isPlain = isOpen || (schema.type === "string" && !schema.keywords.has("format"));
  if (!isPlain || NAMING.test(name) || /public/.test(name) || ABOUT_A_SECRET.test(name))
    return false;
  return enclosesSecret(outer);
}

function showsSecret(example: unknown): boolean {
  return Object.entries(isObject(example) ? example : {}).some(([key, value]) =>
    typeof value === "string" ? soundsSecret(attributeName(key)) : showsSecret(value),
  );
}

/** A `key` that names no value and addresses nothing is there to be presented. */
function isBareCredential(
  description: string,
  { siblings, noun = "", isTop = false, isIssued = false }: FieldSurroundings,
): boolean {
  if (siblings.includes("value") || /\b(reference|refers) to\b/i.test(description)) return false;
  if (SAYS_KEY_OF_ACCESS.test(description) || siblings.includes("secret")) return true;
  return isTop && !isPublicHolder(noun) && (isIssued || KEY_BEARER.test(noun));
}

/** A server presents these to another on the user's behalf. A list of header names is harmless. */
function isSentAsCredential(
  reader: SchemaReader,
  name: string,
  schema: FlatSchema,
  { outer, siblings, path = "" }: Omit<FieldSurroundings, "isInHolder">,
): boolean {
  if (SENT_CREDENTIAL.test(name)) return true;
  // With no field for its key, a client's certificate holds that key.
  if (/^client_cert(ificate)?$/.test(name))
    return !siblings.some((one) => /(^|_)key(_|$)/.test(one));
  if (HEALTH_CHECK.test(path)) return false;
  if (/^values?$/.test(name)) return SENT_HEADERS.test(`${outer}s`) || outer === "cookie";
  if (ADDED_HEADERS.test(name)) return true;
  const said = ["example", "description"]
    .map((key) => keywordText({ read: schema }, key))
    .join(" ");
  const isText = schema.type === "string" && /\b(authorization|bearer|api-?key)\b/i.test(said);
  return (
    SENT_HEADERS.test(name) && (isText || ["map", "json"].includes(typeKindOf(reader, schema)))
  );
}

/** A field counts if it would be sensitive as an attribute. */
export function hasSecretField(reader: SchemaReader, schema: FlatSchema): boolean {
  return [...reader.allProperties(schema)].some(([wire, ref]) => {
    const field = reader.flatten(ref);
    const marks = field.extensions.get("x-terraform") ?? [];
    const marked = marks.some(({ node }) => isObject(node) && node.sensitive === true);
    return marked || isSecret(reader, attributeName(wire), field);
  });
}

/** In a field that only a create's reply has, even a bare `key` is likely a secret. */
export function isShownOnce(reader: SchemaReader, wire: string, schema: FlatSchema): boolean {
  const name = attributeName(wire);
  const around = { outer: "", siblings: [], isInHolder: /^(key|plaintext)$/.test(name) };
  const inner = typeKindOf(reader, schema) === "list" ? elementOf(reader, schema) : schema;
  return (
    isSecret(reader, name, schema) ||
    mayBeSecret(reader, name, schema, around) ||
    hasSecretField(reader, inner)
  );
}
