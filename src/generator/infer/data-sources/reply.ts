import { sourceOf } from "../../../definition/operation.js";
import { noSuchField, placeAt } from "../errors.js";
import type { InferredDataSource } from "../inferred-provider.js";
import { isParameter } from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import type { SpecContext } from "../resources/context.js";
import { unwrap, unwrapList, type Unwrapped } from "../resources/envelope.js";
import {
  dotted,
  type FieldSchemas,
  fieldsOf,
  isUndescribed,
  itemsOf,
  parseWirePath,
  schemaAt,
} from "../resources/fields.js";
import { nounOf, singular } from "../resources/resource-name.js";
import { child, type SchemaReader } from "../schema/index.js";
import type { SchemaRef } from "../schema/schema-ref.js";
import type { ChosenDataSource } from "./select.js";

/** The schema is that of the object or, in a list, of an element. */
export interface Reply extends Unwrapped {
  readonly isList: boolean;
}

const ELEMENTS = /^(item|result|data|value|record|entry|element|content)$/;

/** `isExpected` says that the path is a collection's, so other fields may stand beside the array. */
export function findList(
  reader: SchemaReader,
  { reply, template }: SpecOperation,
  isExpected: boolean,
): Unwrapped | undefined {
  const found = unwrapList(reader, reply?.schema);
  if (found || !isExpected) return found;
  if (reply && isUndescribed(reader, reply.schema)) return { path: [], schema: undefined };
  const arrays = [...fieldsOf(reader, reply?.schema)].flatMap(([name, field]) => {
    const schema = itemsOf(reader, field);
    return schema ? [{ path: [name], schema, word: singular(name) }] : [];
  });
  const noun = nounOf(template);
  return (
    arrays.find(({ word }) => `_${noun}`.endsWith(`_${word}`)) ??
    arrays.find(({ word }) => ELEMENTS.test(word)) ??
    (arrays.length === 1 ? arrays[0] : undefined)
  );
}

export function replyOf(context: SpecContext, choice: ChosenDataSource, isPaged: boolean): Reply {
  const { reader } = context;
  const { read, owner, options: { envelope, list = owner?.many } = {} } = choice;
  if (envelope !== undefined) return statedReply(context, choice, envelope, list);
  if (owner?.mapping.candidate.read === read && list === owner.mapping.candidate.listed) {
    return { ...owner.mapping.bodies.read, isList: list };
  }
  const guess = guessedReply(context, read, list, isPaged);
  const shared = context.defaults.options.envelope;
  const path = shared ? parseWirePath(shared) : [];
  if (!shared || dotted(guess.path.slice(0, path.length)) === dotted(path)) return guess;
  if (schemaAt(reader, read.reply?.schema, path)) return statedReply(context, choice, shared, list);
  // The spec shows no envelope where the API has one.
  return { ...guess, path: [...path, ...guess.path] };
}

function guessedReply(
  { reader }: SpecContext,
  read: SpecOperation,
  list: boolean | undefined,
  isPaged: boolean,
): Reply {
  const body = read.reply?.schema;
  const isItem = isParameter(read.template.segments.at(-1)) && !itemsOf(reader, body) && !isPaged;
  const found = (list ?? !isItem) ? findList(reader, read, list ?? isPaged) : undefined;
  if (found ?? list) return { path: [], schema: undefined, ...found, isList: true };
  return { ...unwrap(reader, body, { noun: nounOf(read.template) }), isList: false };
}

function statedReply(
  { reader }: SpecContext,
  { read, ref }: ChosenDataSource,
  envelope: string | false,
  list: boolean | undefined,
): Reply {
  const body = read.reply?.schema;
  const { path, schema: inner } = enveloped(reader, body, envelope, ref, "envelope");
  // The spec shows no envelope where the API has one, so it describes the content itself.
  const schema = inner ?? body;
  const isList = list ?? (schema !== undefined && reader.flatten(schema).type === "array");
  return { path, schema: isList ? itemsOf(reader, schema) : schema, isList };
}

/** `key` of an entry states the path at which the body holds the object. */
export function enveloped(
  reader: SchemaReader,
  body: SchemaRef | undefined,
  stated: string | false | undefined,
  ref: SchemaRef,
  key: string,
): Unwrapped {
  const fields = fieldsOf(reader, body);
  const path = stated ? parseWirePath(stated, fields) : [];
  const schema = schemaAt(reader, body, path);
  if (schema ?? fields.size === 0) return { path, schema };
  throw noSuchField(key, dotted(path), fields.keys(), placeAt(reader, child(ref, key).pointer));
}

/** A list has no element fields where the spec does not describe an element. */
export function elementFields(
  { reader, operations }: SpecContext,
  { operation }: InferredDataSource,
): FieldSchemas {
  const reply = operations.named(sourceOf(operation))?.reply?.schema;
  return fieldsOf(reader, itemsOf(reader, schemaAt(reader, reply, operation.envelope ?? [])));
}
