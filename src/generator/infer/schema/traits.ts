import { isWritable } from "../../../definition/attribute-facts.js";
import type { AttributeOptions } from "../../../definition/attribute.js";
import {
  CARD_DETAIL,
  CHAT_SERVICE,
  isSecretHolder,
  SAYS_MASKED,
  SECRET_KIND,
} from "../../../definition/secret-words.js";
import { anyWord, CREATION_TIME, OWN_ID, PARTIES, PLAIN_IDS } from "../../../definition/words.js";
import { isObject } from "../../load/pointer.js";
import { withOptions } from "../attribute-edits.js";
import type { InferredAttribute, InferredType } from "../inferred-attribute.js";
import type { SchemaContext } from "./context.js";
import { describedOverride } from "./described-behaviour.js";
import { describedFollows } from "./described-follows.js";
import { attributeName } from "./names.js";
import { type FieldSurroundings, isSecretAddress, mayBeSecret } from "./secrets.js";
import {
  defined,
  hasInput,
  keywordText,
  type PendingField,
  schemasOf,
  settingsPointer,
  type ValueSchemas,
} from "./value-schemas.js";

// What the names of an object's attributes suggest of how each behaves among the others.

export interface Sibling {
  readonly field: PendingField;
  readonly attribute: InferredAttribute;
}

/** People know an object by the first of these that it has. */
const TITLES = [
  ...["name", "username", "user_name", "login", "user", "user_id", "email", "slug", "key"],
  ...["hostname", "host", "domain", "url", "address", "title", "label", "display_name"],
];
const OWNER = new RegExp(
  `^(${anyWord(PARTIES, "creator", "author", "created_by", "workspace")})(_${anyWord(PLAIN_IDS, "sid", "name")})?$`,
);
const LINK = /^(url|uri|href|self|self_link|links?|(html|web|api|self|resource)_ur[li])$/;

export function withTraits(
  context: SchemaContext,
  object: ValueSchemas,
  members: readonly Sibling[],
): InferredAttribute[] {
  const siblings = members.map(({ attribute }) => attribute.name);
  const noun = context.resource?.noun ?? "";
  const enclosing = attributeName(object.path.replace(/.*\./, "") || "_").replace(/^field$|s$/, "");
  const isTop = object.top === true;
  const isCard = isTop && noun.endsWith("card") && siblings.some((one) => CARD_DETAIL.test(one));
  const outer = isCard ? noun : enclosing;
  const isInHolder = (isTop || noun === "secret") && isSecretHolder(noun);
  const hasSecretKind = members.some(
    ({ attribute: { type, options } }) =>
      (type.kind === "string" && type.enum?.some((one) => SECRET_KIND.test(one)) === true) ||
      (siblings.includes("value") && /\bthe secret\b/.test(options.description ?? "")),
  );
  const hasChatService = members.some(
    ({ attribute: { type } }) =>
      type.kind === "string" && type.enum?.some((one) => CHAT_SERVICE.test(one)),
  );
  const example = schemasOf(object)
    .map(({ keywords }) => keywords.get("example"))
    .find(isObject);
  const marked = members.map(({ field, attribute }): Sibling => {
    if (field.settings?.sensitive !== undefined || attribute.mode === "carried")
      return { field, attribute };
    const around: FieldSurroundings = {
      outer,
      siblings,
      path: object.path,
      noun,
      isInHolder,
      hasSecretKind,
      hasChatService,
      example: example?.[field.wire],
      isTop,
      isIssued: isTop && attribute.mode === "computed",
    };
    const test = object.hoist?.has(field.wire) ? isSecretAddress : mayBeSecret;
    const isSecret = schemasOf(field.schemas).some((schema) =>
      test(context.reader, attributeName(field.wire), schema, around),
    );
    return { field, attribute: isSecret ? withOptions(attribute, { sensitive: true }) : attribute };
  });
  if (!context.resource || !hasInput(object)) return marked.map(({ attribute }) => attribute);

  const name = identifyingName(marked);
  const follows = describedFollows(marked);
  return marked.map((member) => {
    const { attribute } = member;
    const options: AttributeOptions = {
      follows: follows.get(attribute.name),
      identifies: attribute.name === name || undefined,
      masked: isMasked(member) || undefined,
      resend: isResent(context, member.field.holder ?? object, member, siblings) || undefined,
      ...(attribute.mode === "computed" && stability(context, object, member, marked, name)),
      ...statedFollows(context, member, marked),
    };
    return withOptions(attribute, defined(options));
  });
}

function identifyingName(members: readonly Sibling[]): string | undefined {
  const stated = members.find(({ field }) => field.settings?.identifies);
  if (stated) return stated.attribute.name;
  const texts = members.flatMap(({ field, attribute }) => {
    const { name, type, options } = attribute;
    const isText = type.kind === "string" && !type.enum && !options.sensitive;
    return isText && isWritable(attribute) && field.settings?.identifies !== false ? [name] : [];
  });
  return TITLES.find((name) => texts.includes(name));
}

function holdsFreeText(type: InferredType): boolean {
  if (type.kind === "map") return type.element.kind === "string" || holdsFreeText(type.element);
  return type.kind === "json" || (type.kind === "list" && holdsFreeText(type.element));
}

/** No schema says which keys of a map or a document hold secrets, so any of them may be masked. */
function isMasked({ field, attribute }: Sibling): boolean {
  if (attribute.options.sensitive || attribute.mode === "computed") return false;
  const says =
    attribute.type.kind === "string" &&
    SAYS_MASKED.test(keywordText(field.schemas, "description") ?? "");
  return field.settings?.masked ?? (says || holdsFreeText(attribute.type));
}

function isResent(
  { resource }: SchemaContext,
  { update }: ValueSchemas,
  { field, attribute }: Sibling,
  siblings: readonly string[],
): boolean {
  const { variant, lock, constant, sentOn, returned } = attribute.options;
  if (
    !resource?.isPartial ||
    !update ||
    lock ||
    constant !== undefined ||
    (field.derived && !variant)
  )
    return false;
  if (variant) return variant.discriminator !== undefined && !variant.fixed;
  const isSent = attribute.mode === "computed" ? sentOn === "update" : sentOn !== "create";
  if (!isSent) return false;
  if (update.required.has(field.wire) || field.settings?.required === true) return true;
  // An edit of the sibling alone would undo this value, and no read would show that.
  const description = keywordText(field.schemas, "description") ?? "";
  const overridden = returned === false ? describedOverride(description) : undefined;
  return overridden !== undefined && siblings.includes(attributeName(overridden));
}

function stability(
  { resource }: SchemaContext,
  object: ValueSchemas,
  { field, attribute: { name, type, options } }: Sibling,
  members: readonly Sibling[],
  identifying: string | undefined,
): AttributeOptions {
  if (options.volatile || options.returned === false) return {};
  if (field.settings?.volatile === false) return { stable: true };
  const editable = members.filter(
    ({ attribute }) => isWritable(attribute) && !attribute.options.forceNew,
  );
  const among = (test: (member: Sibling) => boolean): string[] | undefined => {
    const names = editable.filter(test).map(({ attribute }) => attribute.name);
    return names.length > 0 ? names : undefined;
  };
  const isName = (member: Sibling): boolean => member.attribute.name === identifying;
  const isId = OWN_ID.test(name) || (object.top === true && name === `${resource?.noun ?? ""}_id`);
  if (isId || object.hoist?.has(field.wire)) {
    return { stable: true, copyOf: type.kind === "string" ? among(isName)?.[0] : undefined };
  }
  if (LINK.test(name)) {
    const isInUrl = (member: Sibling): boolean => object.hoist?.has(member.field.wire) === true;
    return { stable: true, follows: among((member) => isName(member) || isInUrl(member)) };
  }
  const [, owner] = OWNER.exec(name) ?? [];
  if (owner !== undefined) {
    return { stable: true, follows: among(({ attribute }) => attribute.name.includes(owner)) };
  }
  return CREATION_TIME.test(name) ? { stable: true } : {};
}

function statedFollows(
  context: SchemaContext,
  { field }: Sibling,
  members: readonly Sibling[],
): AttributeOptions {
  const wires = field.settings?.follows;
  if (!wires) return {};
  const names = new Map(
    members.map((one) => [one.field.wire, one.attribute.name]).reverse() as [string, string][],
  );
  for (const wire of wires.filter((one) => !names.has(one))) {
    context.reportUnknownField("follows", wire, names.keys(), settingsPointer(field.schemas));
  }
  return { follows: wires.flatMap((wire) => names.get(wire) ?? []) };
}
