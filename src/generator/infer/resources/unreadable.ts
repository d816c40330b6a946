import { PLAIN_ID, WRAPPER } from "../../../definition/words.js";
import { saysOtherThanCreate } from "../operations/intent.js";
import { isParameter, ONE_MORE } from "../operations/path-template.js";
import { attributeName, type SchemaRef } from "../schema/index.js";
import { isSameSchema } from "../waiting/guess-task.js";
import type { Bodies } from "./bodies.js";
import { creatorOf, type ResourceCandidate } from "./candidate.js";
import type { SpecContext } from "./context.js";
import { unwrapList } from "./envelope.js";
import { fieldsOf, isScalar, isUndescribed, itemsOf, overlap } from "./fields.js";
import { referenceIn, soundsLikeId } from "./key-field.js";
import type { ObjectFields } from "./object-fields.js";
import { fieldsInBody } from "./operation-fields.js";
import { nounOf } from "./resource-name.js";
import { takes } from "./misfits.js";

const SAYS_SAMPLE =
  /^((gets?|returns?) (an? |the )?)?(test|sample|demo)( api)?( (response|reply|output|request|call|endpoint)\b|\W*$)/i;
const SAYS_LIST =
  /^(lists? (?!(an?|one|single|specific|the|details?|info\w*)\b)|(get|return|retrieve)s? (all|(a |the )?list of) )/i;
const SAYS_FORWARDS =
  /^(makes?|sends?|forwards?|prox(y|ies)) (an? |any |the )?(GET|HTTP) (requests?|calls?)\b/i;
const SAYS_DUMP = /^(dump|export|back ?up)s?\b/i;
const SAYS_LOAD = /^(load|import|restore)s?\b/i;
const SAYS_WRITES = /^(add|remove|delete|create|send|set|update|toggle)/i;
const SAYS_ADDS = /^(add|append|insert|upsert|merge|import)s?\b/i;
const PAGING = /^(limit|offset|cursor|page(_?size)?|per_page|(order|sort)_?by|sort_?order)$/;
const COMMAND = /^(op|operation|action|command)$/;

/** A read is of no use unless it tells whether the object is as it was written. */
export function whyUnreadable(
  context: SpecContext,
  candidate: ResourceCandidate,
  bodies: Bodies,
  object: ObjectFields,
): string | undefined {
  const { reader } = context;
  const { item, create, read, update, listed } = candidate;
  const isTwin =
    create?.template.url === read.template.url && create.description === read.description;
  if (isTwin && !create.body && SAYS_WRITES.test(read.description ?? ""))
    return `${read.source} changes something, as ${create.source} does`;
  if (!create && object.written.size === 1 && /^(time|clock)$/.test(nounOf(item)))
    return "it sets a clock, which never stays as it was set";
  const pick = create?.parameters.find(
    (one) => one.required && one.in === "query" && !takes(read, one.name),
  );
  if (
    create &&
    pick &&
    !listed &&
    !create.body &&
    itemsOf(reader, bodies.read.schema) &&
    candidate.delete &&
    takes(candidate.delete, pick.name)
  )
    return `${read.source} lists many, and ${pick.name} picks one only in a write`;
  if (read.onlyRedirects) return `${read.source} only redirects`;
  if (object.read.size === 0 && SAYS_FORWARDS.test(read.description ?? ""))
    return `${read.source} passes a request on to another server`;
  const format = read.reply?.schema && reader.flatten(read.reply.schema).keywords.get("format");
  if (format === "binary" && create && !create.body && object.written.size === 0)
    return `${read.source} gives a file, and nothing could be configured`;
  if (
    !create &&
    SAYS_DUMP.test(read.description ?? "") &&
    SAYS_LOAD.test(update?.description ?? "")
  )
    return "it dumps and loads other objects in bulk";
  const inputs = new Map([...object.written].filter(([wire]) => !PLAIN_ID.test(wire)));
  const isUnshown = overlap(inputs, object.read) === 0;
  const isBatch = inputs.size === 1 && [...inputs.values()].every((one) => itemsOf(reader, one));
  const paging = [...inputs.keys()].filter((wire) => PAGING.test(attributeName(wire)));
  const asked = [
    ...read.parameters.map(({ name }) => name),
    ...fieldsOf(reader, read.body?.schema).keys(),
  ];
  if (paging.filter((wire) => asked.includes(wire) && !object.read.has(wire)).length > 1)
    return `what is written is the search filter of ${read.source}`;
  if (
    inputs.size > 0 &&
    [...inputs].every(([wire, one]) => listsCommands(context, one, object.read.get(wire)))
  )
    return "what is written is a list of commands, which no read shows";
  const { schema: edit } = bodies.update.request;
  const command = [...(edit && !create ? reader.flatten(edit).required : [])].find(
    (wire) => COMMAND.test(attributeName(wire)) && object.read.size > 0 && !object.read.has(wire),
  );
  if (command) return `its "${command}" is a command, which each edit would run again`;
  if (listed) return isBatch && isUnshown ? "its create adds a batch, not one object" : undefined;
  const [wrapper] = bodies.update.request.path;
  const wrapped = object.created.request.get(String(wrapper));
  if (create && update && fieldsOf(reader, wrapped).size > 0 && !bodies.create.request.path.length)
    return `${update.source} writes only what the create calls "${String(wrapper)}"`;
  if (create && !update && !candidate.delete && isUnshown && object.read.size > 0)
    return "nothing updates or deletes it, and no read shows what was written";
  const isKeyed = isParameter(item.segments.at(-1));
  const { reply } = object.created;
  const key = item.segments.at(-1)?.parameters.at(-1) ?? "";
  const makesAnother =
    create?.method === "POST" &&
    create.template.url === read.template.url &&
    reply.has("id") &&
    !object.read.has("id") &&
    object.read.has(key) &&
    !reply.has(key);
  if (makesAnother)
    return `${create.source} makes another kind of object than the one that is read`;
  const part = item.segments.at(-1)?.text ?? "";
  const whole = context.operations.at("GET", item.segments.slice(0, -1), item.variant);
  if (
    !create &&
    fieldsOf(reader, object.read.get(part)).size > 0 &&
    isSameSchema(reader, whole?.reply?.schema, read.reply?.schema)
  )
    return `${read.source} gives all of another object, of which only "${part}" is written`;
  if (!isKeyed && SAYS_SAMPLE.test(read.description ?? ""))
    return `${read.source} gives a sample, not what was written`;
  const writer = creatorOf(candidate);
  const isList = isBatch && writer?.template.url === read.template.url && !isUnshown;
  if (writer && (isList || (isBatch && !create)) && SAYS_ADDS.test(writer.description ?? ""))
    return `${writer.source} only adds to a list, so no element could be removed`;
  const isPending =
    (create && /^(get|fetch|retrieve|show)\w* .*\bpending\b/i.test(read.description ?? "")) ||
    /\bis pending\b/i.test(read.successes.get("200")?.description ?? "");
  if (isPending && !isKeyed) return `${read.source} shows it only while it is pending`;
  if (
    !create &&
    isBatch &&
    [...inputs].some(([wire, one]) => hidesKeys(context, one, object.read.get(wire)))
  )
    return `${read.source} lacks the ids of the elements that are written, so one could get another's values`;
  if (!isKeyed && !create && listsItems(context, candidate, object))
    return `${read.source} lists objects that have a path of their own`;
  if (!read.reply?.schema && Array.isArray(read.reply?.example) && object.written.size > 0)
    return `${read.source} lists something, and shows no one object`;
  const isOpaque =
    creatorOf(candidate)?.body !== undefined && isUndescribed(reader, bodies.create.request.schema);
  if (isKeyed && !create && isOpaque)
    return "nothing creates it, and the spec names no field that could be updated";
  const showsList = isOpaque
    ? bodies.read.path.length === 0 && unwrapList(reader, read.reply?.schema) !== undefined
    : object.written.size > 0 && SAYS_LIST.test(read.description ?? "");
  if (isKeyed && isUnshown && showsList)
    return `${read.source} lists something, and shows no one object`;

  const names = [...object.read.keys()].map(attributeName);
  const hasOnlyParts =
    names.length > 1 && ![...object.read.values()].some((one) => isScalar(reader, one));
  if ((bodies.openCreate ?? isOpaque) && hasOnlyParts && names.some((name) => WRAPPER.test(name)))
    return `the spec does not describe what is sent, and ${read.source} describes only an envelope`;
  // The provider itself looks for the object inside `data` and `result`.
  const hidesObject =
    hasOnlyParts &&
    [...object.read.values()].every(
      (one) => !itemsOf(reader, one) && fieldsOf(reader, one).size === 0,
    ) &&
    !names.some((name) => name === "data" || name === "result");
  if (hidesObject && isUnshown && object.written.size > 1)
    return `${read.source} shows none of the fields that are written`;

  const tellsAbsence = read.statuses.includes("204") || read.refusals.has("404");
  const isLink = create && !create.body && object.read.size === 0;
  if (isLink && !tellsAbsence && (saysOtherThanCreate(create) || !item.segments.some(isParameter)))
    return "the spec describes neither what is sent nor what is read";
  return isLink && !tellsAbsence && /\bstatus\b/i.test(read.description ?? "")
    ? `${read.source} gives a status, and the spec does not say how it shows that there is none`
    : undefined;
}

/** Each element says whether it is to be added or deleted, and the read shows the result. */
function listsCommands({ reader }: SpecContext, sent: SchemaRef, shown?: SchemaRef): boolean {
  const kept = fieldsOf(reader, itemsOf(reader, shown));
  return [...fieldsOf(reader, itemsOf(reader, sent))].some(
    ([wire, one]) =>
      COMMAND.test(attributeName(wire)) &&
      !kept.has(wire) &&
      reader.flatten(one).enum?.some((verb) => /^(delete|remove)$/i.test(String(verb))),
  );
}

/** Elements are written by an id that those of the read hold only in a nested object. */
function hidesKeys({ reader }: SpecContext, sent: SchemaRef, shown?: SchemaRef): boolean {
  const kept = fieldsOf(reader, itemsOf(reader, shown));
  const ids = [...fieldsOf(reader, itemsOf(reader, sent)).keys()].filter(soundsLikeId);
  const isNested = (id: string): boolean =>
    !kept.has(id) && [...kept.values()].some((one) => fieldsOf(reader, one).has(id));
  return ids.length > 0 && ids.every((id) => isNested(id) && !referenceIn(reader, id, kept));
}

/** A field of the read may list what the path below gives singly. */
function listsItems(
  context: SpecContext,
  { item: { segments, variant } }: ResourceCandidate,
  { read }: ObjectFields,
): boolean {
  const { reader, operations } = context;
  const single = operations.at("GET", [...segments, ...ONE_MORE], variant);
  if (!single) return false;
  const shown = fieldsInBody(context, single, "reply");
  return [...read.values()].some((field) => {
    const element = fieldsOf(reader, itemsOf(reader, field));
    return element.size > 0 && 2 * overlap(element, shown) > element.size;
  });
}
