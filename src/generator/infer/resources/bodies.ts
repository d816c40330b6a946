import type { Guess } from "../../../definition/explanations.js";
import { noSuchField } from "../errors.js";
import type { SchemaRef } from "../schema/index.js";
import { taskOf } from "../waiting/tasks.js";
import { creatorOf, optionPlace, type ResourceCandidate, operationGuess } from "./candidate.js";
import type { SpecContext } from "./context.js";
import { alignWithRead, unwrap, unwrapList, type Unwrapped } from "./envelope.js";
import { nounOf } from "./resource-name.js";
import {
  dotted,
  fieldsOf,
  isUndescribed,
  itemsOf,
  parseWirePath,
  schemaAt,
  type FieldSchemas,
} from "./fields.js";
import { optionsFor, type OperationRole } from "./options.js";
import { replySchemaOf } from "./reply-example.js";

export interface WriteBodies {
  readonly request: Unwrapped;
  readonly reply: Unwrapped;
}

/** Each path leads to the object in a body. For a read through a list, `read.path` is the array's. */
export interface Bodies {
  readonly read: Unwrapped;
  /** Where the update creates, these are the update's bodies. */
  readonly create: WriteBodies;
  readonly update: WriteBodies;
  /** A create's own schema is kept here if it names no fields, and the read's stands in for it. */
  readonly openCreate?: SchemaRef | undefined;
  /** The update takes the members of this field beside its other fields. */
  readonly flatInUpdate?: string;
  readonly guesses: readonly Guess[];
}

type Key = "envelope" | "requestEnvelope";

export function findBodies(context: SpecContext, candidate: ResourceCandidate): Bodies {
  const { reader } = context;
  const noun = nounOf(candidate.item);
  const guesses: Guess[] = [];

  const settle = (
    role: OperationRole,
    key: Key,
    body: SchemaRef | undefined,
    guess: Unwrapped,
  ): Unwrapped => {
    const own = optionsFor(candidate.options, role)[key];
    const stated = own ?? candidate.options[key];
    if (stated === undefined) {
      const where = key === "envelope" ? "reply to" : "request of";
      if (guess.path.length > 0) {
        guesses.push(
          operationGuess(role, `The object is at "${dotted(guess.path)}" in the ${where} ${role}.`),
        );
      }
      return guess;
    }
    const fields = fieldsOf(reader, body);
    const path = stated === false ? [] : parseWirePath(stated, fields);
    const schema = schemaAt(reader, body, path);
    const isList = role === "read" && candidate.listed;
    if (schema) return { path, schema: isList ? (itemsOf(reader, schema) ?? schema) : schema };
    // The spec shows no envelope where the API has one, so it describes the object itself.
    if (guess.path.length === 0) return { path, schema: guess.schema };
    if (own === undefined && (isList || (role !== "read" && key === "envelope"))) return guess;
    const place = optionPlace(context, candidate, ...(own === undefined ? [key] : [role, key]));
    throw noSuchField(key, dotted(path), [dotted(guess.path), ...fields.keys()], place);
  };

  const sent = fieldsOf(reader, creatorOf(candidate)?.body?.schema);
  const reply = replySchemaOf(reader, candidate.read, sent);
  const read = settle(
    "read",
    "envelope",
    reply,
    candidate.listed
      ? (unwrapList(reader, reply) ?? { path: [], schema: reply })
      : unwrap(reader, reply, { noun, known: sent, batch: itemsOf(reader, reply) === undefined }),
  );
  const known: FieldSchemas = fieldsOf(reader, read.schema);
  const exchange = (role: "create" | "update"): WriteBodies => {
    const find = (key: Key, body: SchemaRef | undefined): Unwrapped => {
      if (!candidate[role]) return { path: [], schema: undefined };
      const isRequest = key !== "envelope";
      const alone = unwrap(reader, body, { noun, known, batch: true, isRequest });
      const guess =
        isRequest || candidate.listed ? alone : alignWithRead(reader, body, alone, read);
      // A reply that the spec leaves undescribed is taken to be wrapped like the read's.
      const isBlank = key === "envelope" && body && fieldsOf(reader, guess.schema).size === 0;
      const asRead = isBlank && !candidate.listed && guess.path.length === 0;
      return settle(role, key, body, asRead ? { path: read.path, schema: undefined } : guess);
    };
    const write = candidate[role];
    const task = write && taskOf(context, candidate, write, known);
    const isOnlyTask = task && task.reply === "task" && write.statuses.length < 2;
    return {
      request: find("requestEnvelope", candidate[role]?.body?.schema),
      reply: isOnlyTask
        ? { path: [], schema: undefined }
        : find("envelope", write && replySchemaOf(reader, write, sent)),
    };
  };
  const create = candidate.create && exchange("create");
  let update = exchange("update");
  if (
    candidate.update?.body &&
    !candidate.update.body.schema &&
    candidate.update !== candidate.create
  ) {
    const { path, schema = read.schema } = create?.request ?? { path: [] };
    const { jsonPatch, patchField } = candidate.update.body;
    const ofPatch = patchField === undefined ? [] : [patchField];
    update = { ...update, request: { path: jsonPatch ? ofPatch : path, schema } };
    guesses.push(
      operationGuess(
        "update",
        "The update request names no fields, so it is taken to write them all.",
      ),
    );
  }
  if (create && candidate.create.body && isUndescribed(reader, create.request.schema)) {
    const isEmpty = /^(an? )?empty\b/i.test(candidate.create.bodyDescription ?? "");
    if (isEmpty && reader.edition >= 2)
      return {
        read,
        create: { ...create, request: { path: [], schema: undefined } },
        update,
        guesses,
      };
    const request = update.request.schema
      ? update.request
      : { ...create.request, schema: read.schema };
    if (fieldsOf(reader, request.schema).size > 0) {
      const text =
        "The spec does not describe the create request, so it is taken to be the object.";
      guesses.push(operationGuess("create", text));
      const isOpen = !update.request.schema && reader.edition >= 2;
      const openCreate = isOpen ? create.request.schema : undefined;
      return { read, create: { ...create, request }, update, openCreate, guesses };
    }
  }
  return { read, create: create ?? update, update, guesses };
}
