import type { Path } from "../../../definition/json.js";
import { IDENTITY, PLAIN_ID, WRAPPER } from "../../../definition/words.js";
import type { FlatSchema } from "../schema/flat-schema.js";
import { attributeName, type SchemaReader, type SchemaRef } from "../schema/index.js";
import {
  dotted,
  type FieldSchemas,
  fieldsOf,
  isScalar,
  itemsOf,
  overlap,
  schemaAt,
} from "./fields.js";
import { singular } from "./resource-name.js";
import { soundsLikeUpdateMask } from "./update-mask.js";

export interface Unwrapped {
  readonly path: Path;
  readonly schema: SchemaRef | undefined;
}

export interface EnvelopeHints {
  /** The noun is what the resource is called in its path, in the singular. */
  readonly noun: string;
  /** Another operation shows these fields of the object. */
  readonly known?: FieldSchemas;
  /** The object may be the one element of an array, as in a batch operation. */
  readonly batch?: boolean;
  readonly isRequest?: boolean;
}

const MAX_DEPTH = 3;
/** These fields speak of the call, not of the object. */
const ABOUT_THE_CALL = new RegExp(
  "^(success|ok|errors?|warnings?|messages?|msg|code|status(_code)?|meta(data)?|links|included|" +
    "jsonapi|request_id|trace_id|result_info|pagination|paging|timestamp)$",
);
const ABOUT_THE_PAGE =
  /^(kind|api_version|object|url|uri|start|end|has_more|size)$|count|total|page|next|prev|limit|offset|cursor/;
const HYPERMEDIA = /^(_?links|meta|included|jsonapi)$/;

function content(fields: FieldSchemas): string[] {
  return [...fields.keys()].filter((name) => !ABOUT_THE_CALL.test(attributeName(name)));
}

export function unwrap(
  reader: SchemaReader,
  body: SchemaRef | undefined,
  hints: EnvelopeHints,
): Unwrapped {
  let found: Unwrapped = { path: [], schema: body };
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    const inner = unwrapOnce(reader, found.schema, hints);
    if (!inner) break;
    found = { path: [...found.path, ...inner.path], schema: inner.schema };
  }
  return found;
}

function unwrapOnce(
  reader: SchemaReader,
  body: SchemaRef | undefined,
  { noun, known = new Map(), batch, isRequest }: EnvelopeHints,
): Unwrapped | undefined {
  const element = (schema: SchemaRef | undefined): SchemaRef | undefined => {
    const items = batch ? itemsOf(reader, schema) : undefined;
    const fields = fieldsOf(reader, items);
    const shared = overlap(fields, known);
    // Any two kinds of object may share one field, such as an id.
    return shared > 1 || (shared === 1 && Math.min(fields.size, known.size) < 3)
      ? items
      : undefined;
  };
  if (element(body)) return { path: [0], schema: element(body) };

  const outer = fieldsOf(reader, body);
  const choice = body && reader.edition >= 2 ? reader.flatten(body) : undefined;
  // Whatever stands beside a request's envelope could not be set any more.
  const names = isRequest
    ? [...outer.keys()].filter((name) => !HYPERMEDIA.test(name) && !soundsLikeUpdateMask(name))
    : content(outer);
  if (names.some((name) => IDENTITY.test(attributeName(name)))) return undefined;
  if (isRequest && names.length > 1) return undefined;
  const candidates = [...outer].flatMap(([name, field]) => {
    if (!names.includes(name) || isOfOneVariant(reader, choice, name)) return [];
    const schema = element(field) ?? field;
    const inner = fieldsOf(reader, schema);
    // What is an id unless it is expanded refers to another object.
    const variants = reader.edition >= 2 ? reader.flatten(schema).union?.variants : undefined;
    if (names.length > 1 && variants?.some((one) => isScalar(reader, one.schema))) return [];
    const word = singular(name);
    const isNoun = [word, `${word}s`].some((each) => `_${noun}`.endsWith(`_${each}`));
    const named = WRAPPER.test(word) || WRAPPER.test(name) || isNoun;
    const alone = names.length === 1;
    // Of two fields that are alike, neither is the object.
    const isTwin = (other: string): boolean => {
      const twin = fieldsOf(reader, outer.get(other));
      return other !== name && twin.size === inner.size && overlap(twin, inner) === inner.size;
    };
    if (reader.edition >= 2 && !named && inner.size > 0 && names.some(isTwin)) return [];
    const shared = overlap(inner, known);
    const beside = (keys: Iterable<string>): number =>
      [...keys].filter((other) => other !== name && known.has(other)).length;
    const resembles = shared > 1 && 2 * shared >= Math.min(known.size, inner.size);
    const namesake = known.get(name);
    // `{ value: { id, value } }` holds the object, where the object's own `value` is a scalar.
    if (alone && resembles && namesake && isScalar(reader, namesake)) {
      return [{ path: schema === field ? [name] : [name, 0], schema, score: shared }];
    }
    // Only the object has an id, and all that a request sends is about that one field.
    const hasId = [...inner.keys()].some((each) => PLAIN_ID.test(attributeName(each)));
    if (
      reader.edition >= 2 &&
      named &&
      hasId &&
      !isRequest &&
      schema === field &&
      namesake &&
      known.size === 1
    ) {
      return [{ path: [name], schema, score: shared }];
    }
    // The other operation has it among further fields, so it is a field of the object.
    if (namesake && content(known).length > 1 && !(named && resembles)) return [];
    const isStranger = known.size > 0 && !known.has(name) && beside(outer.keys()) === 0;
    // What has the object's id is the object, however much one of its fields looks like it.
    if (reader.edition >= 2 && !named && names.some((one) => attributeName(one) === `${noun}_id`))
      return [];
    // A reply that has `currency` for a written `currencyId` shows the object at its top.
    const referred = names.filter(
      (other) => other !== name && [`${other}Id`, `${other}_id`].some((one) => known.has(one)),
    );
    const outside = beside(names) + (reader.edition >= 2 ? referred.length : 0);
    const wraps =
      inner.size === 0
        ? alone && named && isOpaque(reader, schema) && !known.has(name)
        : (alone && (named || isStranger)) || (shared > 2 * outside && (named || resembles));
    const path = schema === field ? [name] : [name, 0];
    return wraps ? [{ path, schema, score: shared + (schema === field ? 0.5 : 0) }] : [];
  });
  return candidates.sort((a, b) => b.score - a.score)[0];
}

/** A field that another object among the variants lacks cannot hold the object in every body. */
function isOfOneVariant(reader: SchemaReader, body: FlatSchema | undefined, name: string): boolean {
  const others = body?.union?.variants
    .map(({ schema }) => fieldsOf(reader, schema))
    .filter((fields) => !fields.has(name));
  return !body?.properties.has(name) && !!others?.some((fields) => content(fields).length > 0);
}

/**
 * What the read showed corrects the guess for a write's reply. The same body is wrapped the same
 * way, and `thing` in a read may be `modified_thing` in a write.
 */
export function alignWithRead(
  reader: SchemaReader,
  body: SchemaRef | undefined,
  guess: Unwrapped,
  { path, schema }: Unwrapped,
): Unwrapped {
  const known = fieldsOf(reader, schema);
  const asRead = { path, schema: schemaAt(reader, body, path) };
  const there = fieldsOf(reader, asRead.schema);
  if (known.size > 0 && there.size === known.size && overlap(there, known) === known.size) {
    return asRead;
  }
  if (path.length === 0 || dotted(guess.path) !== dotted(path.slice(0, -1))) return guess;
  const fields = fieldsOf(reader, guess.schema);
  if (overlap(fields, known) > 0) return guess;
  const word = attributeName(String(path.at(-1)));
  const [name, ...others] = [...fields]
    .filter(([name]) => `_${attributeName(name)}`.endsWith(`_${word}`))
    .filter(([, field]) => reader.flatten(field).type === "object")
    .map(([name]) => name);
  if (name === undefined || others.length > 0) return guess;
  return { path: [...guess.path, name], schema: fields.get(name) };
}

function isOpaque(reader: SchemaReader, schema: SchemaRef): boolean {
  const { type, values } = reader.flatten(schema);
  return (type === undefined || type === "object") && !values;
}

/** A reply may be an array of objects, or wrap one. The schema is an element's. */
export function unwrapList(
  reader: SchemaReader,
  reply: SchemaRef | undefined,
  depth = 0,
): Unwrapped | undefined {
  if (!reply || depth > MAX_DEPTH) return undefined;
  if (reader.flatten(reply).type === "array") return { path: [], schema: itemsOf(reader, reply) };
  const fields = fieldsOf(reader, reply);
  const [name, ...others] = content(fields).filter((each) => {
    const holdsObjects = fieldsOf(reader, itemsOf(reader, fields.get(each))).size > 0;
    return holdsObjects || !ABOUT_THE_PAGE.test(attributeName(each));
  });
  if (name === undefined || others.length > 0) return undefined;
  const inner = unwrapList(reader, fields.get(name), depth + 1);
  if (!inner || fieldsOf(reader, inner.schema).size === 0) return undefined;
  return { path: [name, ...inner.path], schema: inner.schema };
}
