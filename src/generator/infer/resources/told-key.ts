import type { Path } from "../../../definition/json.js";
import { isGeneric } from "../../../definition/words.js";
import { saysCreate } from "../operations/intent.js";
import { isParameter, pathParameters } from "../operations/path-template.js";
import type { SpecOperation, SpecParameter } from "../operations/spec-operation.js";
import { showsObject } from "../waiting/guess-task.js";
import { acceptance } from "../waiting/task-signs.js";
import { taskOf } from "../waiting/tasks.js";
import type { ResourceCandidate } from "./candidate.js";
import type { SpecContext } from "./context.js";
import { unwrapList } from "./envelope.js";
import { fieldsOf, overlap } from "./fields.js";
import { soundsLikeId } from "./key-field.js";
import type { ObjectFields } from "./object-fields.js";
import { nounOf, snakeWords } from "./resource-name.js";

// A create that does not tell the new object's key leaves that object behind, outside the state.

const SCALAR = /^(string|integer|number|boolean)$/;
const TASK_FIELD = /^_?(status|progress|links)$/i;

/** The spec shows no key in the create's reply. A lookup by name is surer than the hope for one. */
export function isLikelyTold(
  context: SpecContext,
  candidate: ResourceCandidate,
  object: ObjectFields,
  key: string,
  parameter: SpecParameter,
): boolean {
  const { request, reply } = object.created;
  const { create, lookup } = candidate;
  const isFree = context.reader.edition >= 2 && !lookup;
  const isSilent = create?.reply === undefined || reply.size > 0;
  if (
    isFree &&
    isSilent &&
    !create?.statuses.includes("202") &&
    searchableName(context, candidate, object) !== undefined
  )
    return false;
  // A spec that gives the request's schema for the reply has left out what the server adds.
  return reply.size === 0
    ? mayTellUndescribed(context, candidate, key, parameter)
    : overlap(reply, request) === reply.size && reply.size === request.size;
}

/** A reply that the spec does not describe may be likely to tell the key all the same. */
function mayTellUndescribed(
  context: SpecContext,
  candidate: ResourceCandidate,
  key: string,
  parameter?: SpecParameter,
): boolean {
  const { create, listed, lookup, ref } = candidate;
  if (!create || ref.node !== undefined || context.reader.edition < 2 || lookup) return true;
  if (parameter && repliesWithOtherType(context, candidate, parameter)) return false;
  if (create.statuses.includes("202")) {
    // A task names what it made, if there is a way to ask for it.
    const { poll, link, result, reply } = taskOf(context, candidate, create, new Map()) || {};
    if ((poll ?? link ?? result) || acceptance(context.reader, create).hasLink) return true;
    if (reply === "task") return false;
  }
  if (!soundsLikeId(key) || create.statuses.includes("204")) return false;
  // A 201 has a Location, if there is a URL that reads the object.
  return create.reply !== undefined || (create.statuses.includes("201") && !listed);
}

/** A bare UUID is not a key that is a number, nor the other way round. */
export function repliesWithOtherType(
  { reader }: SpecContext,
  { create }: ResourceCandidate,
  key: SpecParameter,
): boolean {
  if (reader.edition < 2 || !create?.reply?.schema) return false;
  const both = [create.reply.schema, key.schema].map((one) => reader.flatten(one));
  return (
    both.some(({ type }) => type === "integer") &&
    both.some(({ type, keywords }) => type === "string" && keywords.get("format") === "uuid")
  );
}

/** A 202 with a status, progress or links that the object lacks describes a task, whose id is its own. */
export function answersWithTask(
  { reader }: SpecContext,
  { create, ref }: ResourceCandidate,
  { read, created: { reply } }: ObjectFields,
): boolean {
  if (ref.node !== undefined || reader.edition < 2 || create?.statuses.join() !== "202")
    return false;
  const isOfTask = (wire: string): boolean => TASK_FIELD.test(wire) && !read.has(wire);
  return read.size > 0 && !showsObject(reply, read) && [...reply.keys()].some(isOfTask);
}

export function isOptional(
  { reader }: SpecContext,
  write: SpecOperation | undefined,
  wire: string,
): boolean {
  const schema = write?.body?.schema;
  return !schema || !reader.flatten(schema).required.has(wire);
}

/** No id in a reply stands for a name that the author must give. */
export function isRequiredName(
  context: SpecContext,
  write: SpecOperation | undefined,
  wire: string,
): boolean {
  return context.reader.edition >= 2 && /^name$/i.test(wire) && !isOptional(context, write, wire);
}

/** An id that the author may leave out is the server's, so some reply must tell it. */
export function leavesIdUntold(
  context: SpecContext,
  candidate: ResourceCandidate,
  { read, created: { reply } }: ObjectFields,
  key: string,
): boolean {
  const { reader } = context;
  const { create, ref } = candidate;
  if (!create || ref.node !== undefined || reader.edition < 2) return false;
  if (create.repliesWithLocation || !soundsLikeId(key)) return false;
  const body = create.body?.schema;
  const holders = body ? [body, ...fieldsOf(reader, body).values()] : [];
  if (holders.some((each) => reader.flatten(each).required.has(key))) return false;
  // A spec that describes no read says nothing by describing no other reply.
  if (read.size + reply.size === 0) return false;
  return reply.size > 0 || !mayTellUndescribed(context, candidate, key);
}

/** Where the spec shows no id at all, only a reply that it shows to wrap an object is trusted to hold one. */
export function mayHideId({ reader }: SpecContext, candidate: ResourceCandidate): boolean {
  if (candidate.ref.node !== undefined || reader.edition < 2) return true;
  const reply = fieldsOf(reader, candidate.create?.reply?.schema);
  // Scalars that are neither an id nor what was sent make a whole reply, such as a token or a message.
  const isWhole = [...reply].every(
    ([wire, one]) => !soundsLikeId(wire) && SCALAR.test(reader.flatten(one).type ?? ""),
  );
  return !isWhole || overlap(reply, fieldsOf(reader, candidate.create?.body?.schema)) > 0;
}

/** The collection may be searchable for a new object by its name, or by the field that `isName` picks. */
export function searchableName(
  { reader, operations }: SpecContext,
  { create }: ResourceCandidate,
  { created }: ObjectFields,
  isName = (wire: string): boolean => /^name$/i.test(wire),
): string | undefined {
  if (!create || !saysCreate(create)) return undefined;
  const list = operations.at("GET", create.template.segments);
  const shown = fieldsOf(reader, unwrapList(reader, list?.reply?.schema)?.schema);
  return [...created.request.keys()].find((wire) => isName(wire) && shown.has(wire));
}

/** In `POST /things?thingId=a`, the author chooses the key, and `name` is the whole path to the object. */
export function chosenKey(
  { reader }: SpecContext,
  { item, create, options }: ResourceCandidate,
  { read, all, schemaName = "" }: ObjectFields,
): SpecParameter | undefined {
  const last = pathParameters(item).at(-1)?.name ?? "";
  if (reader.edition < 2 || !isParameter(item.segments.at(-1)) || isGeneric(last)) return undefined;
  if (!read.has("name") || isParameter(create?.template.segments.at(-1))) return undefined;
  if (Object.hasOwn(options.parameters ?? {}, last)) return undefined;
  const names = [last, nounOf(item), schemaName].map(
    (one) => `${snakeWords(one).replace(/_id$/, "")}_id`,
  );
  const held = [...all.keys()].map(snakeWords);
  if (held.some((one) => one === "id" || one === snakeWords(last) || names.includes(one)))
    return undefined;
  return create?.parameters.find(
    ({ name, in: place }) => place === "query" && names.includes(snakeWords(name)),
  );
}

/** The reply to a create may hold the key `id` as `Id`, or inside that. Another kind of object holds it as `NOUN_id`. */
export function respeltKey(
  { reader }: SpecContext,
  { item }: ResourceCandidate,
  { read, created: { request, reply } }: ObjectFields,
  key: Path,
): Path | undefined {
  const top = String(key[0]);
  const reference = [...reply.keys()].find((each) => snakeWords(each) === `${nounOf(item)}_id`);
  const isAnother =
    key.join() === "id" && read.has(top) && reply.has(top) && 2 * overlap(reply, read) < reply.size;
  if (
    reader.edition >= 2 &&
    isAnother &&
    reference &&
    !read.has(reference) &&
    !request.has(reference)
  )
    return [reference];
  const wire = [...reply.keys()].find((each) => each.toLowerCase() === top.toLowerCase());
  if (reader.edition < 2 || wire === undefined || reply.has(top) || request.has(top))
    return undefined;
  return [wire, ...(fieldsOf(reader, reply.get(wire)).has(top) ? key : key.slice(1))];
}
