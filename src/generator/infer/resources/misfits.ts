import { PLAIN_ID, WRAPPER } from "../../../definition/words.js";
import { isPerCallProof } from "../access/repeats.js";
import {
  refusesExisting,
  saysCreate,
  saysOnlyUpdate,
  saysOtherThanCreate,
  saysUpdate,
  saysUpsert,
} from "../operations/intent.js";
import { isParameter, ONE_MORE } from "../operations/path-template.js";
import type { SpecOperation, SpecParameter } from "../operations/spec-operation.js";
import {
  attributeName,
  child,
  elements,
  entries,
  rootRef,
  type SchemaRef,
} from "../schema/index.js";
import { isSameSchema } from "../waiting/guess-task.js";
import type { Bodies } from "./bodies.js";
import { creatorOf, operationsOf, type ResourceCandidate } from "./candidate.js";
import type { SpecContext } from "./context.js";
import { unwrapList } from "./envelope.js";
import { fieldsOf, isScalar, isUndescribed, itemsOf, overlap } from "./fields.js";
import { referenceIn, soundsLikeId } from "./key-field.js";
import type { ObjectFields } from "./object-fields.js";
import { fieldsInBody } from "./operation-fields.js";
import { picksAnother } from "./other-nouns.js";
import { nounOf, snakeWords } from "./resource-name.js";

// Operations may share a path and still not write, read and delete one object.

const SAYS_EXISTING =
  /^(<p>)?updates? (or modif\w+ )?(an? |the )?existing\b(?!.*\b(creat|add|new))/is;
const SAYS_COMPUTE = /^(generate|convert|render|compute|calculate)s?\b/i;
const SAYS_VALUE =
  /^(sets? .*\b(value|config\w*|settings)\b|(updates?|edits?|modify|modifies|replaces?) (?!.*\b(creat|add)))/is;
const SAYS_SAMPLE =
  /^((gets?|returns?) (an? |the )?)?(test|sample|demo)( api)?( (response|reply|output|request|call|endpoint)\b|\W*$)/i;
const SAYS_LIST =
  /^(lists? (?!(an?|one|single|specific|the|details?|info\w*)\b)|(get|return|retrieve)s? (all|(a |the )?list of) )/i;

const SAYS_FORWARDS =
  /^(makes?|sends?|forwards?|prox(y|ies)) (an? |any |the )?(GET|HTTP) (requests?|calls?)\b/i;
const SAYS_DUMP = /^(dump|export|back ?up)s?\b/i;
const SAYS_LOAD = /^(load|import|restore)s?\b/i;

const SAYS_EDIT = /^(updat|edit|modif|renam)/i;
const SAYS_ADDS = /^(add|append|insert|upsert|merge|import)s?\b/i;
const COMPUTES =
  /(^|_)(calc|calculat(e|or)|compute|convert|estimate|evaluate|validate|verify|translate|analy[sz]e|search|query|lookup|preview|render|parse|predict|geocode)$/;
const PAGING = /^(limit|offset|cursor|page(_?size)?|per_page|(order|sort)_?by|sort_?order)$/;
const COMMAND = /^(op|operation|action|command)$/;
const SIGNS_CALL = /hmac|signature|sigv4|^hawk$/i;

const FILTER = /^(q|query|filter|where|ids)$/i;

function takes({ parameters }: SpecOperation, name: string): boolean {
  return parameters.some((one) => one.name === name && one.required);
}

/** A write that creates nothing cannot reach an object whose id only the read takes. */
function strayKey({ create, read, update, item }: ResourceCandidate): SpecParameter | undefined {
  if (create ?? (update?.method !== "POST" || saysUpdate(update))) return undefined;
  if (isParameter(item.segments.at(-1))) return undefined;
  return read.parameters.find(
    ({ name, in: place, required }) =>
      required &&
      place === "query" &&
      (soundsLikeId(name) || saysCreate(update)) &&
      !takes(update, name),
  );
}

export function whyUncallable(
  context: SpecContext,
  candidate: ResourceCandidate,
): string | undefined {
  const { globals, supplied } = context;
  const { item, create, update, delete: remove } = candidate;
  const stranger = [update, remove].find((each) => each && picksAnother(item, each.template));
  if (stranger) return `${stranger.source} takes the id of another kind of object`;
  if (create && !remove && update === create && refusesExisting(create))
    return `${create.source} writes it only once, and nothing deletes it`;
  const filter = remove?.parameters.find((one) => one.required && FILTER.test(one.name));
  if (remove && filter && filter.in === "query" && !takes(candidate.read, filter.name))
    return `${remove.source} deletes whatever its ${filter.name} matches`;
  const summary = create?.description ?? "";
  const isAtItem = isParameter(create?.template.segments.at(-1));
  const isEdit = SAYS_EXISTING.test(summary) && !create?.statuses.includes("201");
  if (create && isAtItem && remove && isEdit)
    return `${create.source} only updates, so destroy would delete what was there before`;
  if (
    create &&
    !isAtItem &&
    remove &&
    create !== update &&
    saysOnlyUpdate(create) &&
    SAYS_EDIT.test(summary)
  )
    return `${create.source} only updates, so destroy would delete what was there before`;
  const maker = makerElsewhere(context, candidate);
  if (maker) return `its write only updates what ${maker.source} makes`;
  const stray = strayKey(candidate);
  if (stray && !globals.has(stray.name))
    return `${candidate.read.source} picks one of many by ${stray.name}, which no write takes`;
  if (create && !create.body && (SAYS_VALUE.test(summary) || (!isAtItem && saysUpsert(create))))
    return `the spec gives ${create.source} no body for the value that it sets`;
  if (create && !update && !remove && SAYS_COMPUTE.test(summary))
    return "it seems to compute something, not to store it";
  const isAsked = (write: SpecOperation): boolean =>
    !saysUpdate(write) && (saysOtherThanCreate(write) || COMPUTES.test(nounOf(item)));
  if (!create && !remove && update?.method === "POST" && isAsked(update))
    return "it seems to compute something, not to store it";
  const forbidden = [create, update].find((one) => one?.isForbidden);
  if (forbidden && candidate.read.statuses.length > 0)
    return `the spec gives ${forbidden.source} no response but a refusal`;
  for (const { source, parameters } of operationsOf(candidate)) {
    const proof = parameters
      .filter(({ name }) => !globals.has(name) && !supplied.has(name.toLowerCase()))
      .find(
        ({ name, in: place, required }) => required && place === "header" && isPerCallProof(name),
      );
    if (proof) return `${source} needs a new ${proof.name} header for each call`;
  }
  const signed = operationsOf(candidate).find((one) => needsSignature(context, one));
  if (signed) return `${signed.source} needs a new signature for each call`;
  if (
    create &&
    create.template.url === item.url &&
    hasOtherKeyType(context, create, candidate.read)
  )
    return `${create.source} takes a number where ${candidate.read.source} takes a UUID`;
  if (
    !create &&
    remove &&
    update?.method === "PATCH" &&
    deletesWhatItIsSent(context, update, remove)
  )
    return `${update.source} adds and ${remove.source} removes what it is sent`;
  const numbered = [update, remove].find(
    (one) => one && takesNumberForName(context, candidate, one),
  );
  return (
    numbered && `${candidate.read.source} takes a name where ${numbered.source} takes a number`
  );
}

/** What can be deleted does not always exist. A POST of its noun higher up, which no GET reads, makes it. */
function makerElsewhere(
  { operations }: SpecContext,
  { item, create, update, delete: remove }: ResourceCandidate,
): SpecOperation | undefined {
  if (create ?? (!remove || !update || !saysOnlyUpdate(update))) return undefined;
  const last = item.segments.at(-1);
  if (!last || snakeWords(last.text) !== nounOf(item) || !isParameter(item.segments.at(-2)))
    return undefined;
  // Objects of many kinds have these.
  if (/^(config|configuration|setting|policy|status|state)$/.test(nounOf(item))) return undefined;
  const higher = [...item.segments.slice(0, -3), last];
  const post = operations.at("GET", higher) ? undefined : operations.at("POST", higher);
  return post && !saysUpdate(post) && !saysOtherThanCreate(post) ? post : undefined;
}

/** Each way to authenticate the call has an HTTP scheme that signs it. */
function needsSignature({ reader }: SpecContext, { security }: SpecOperation): boolean {
  const root = rootRef(reader.spec.document);
  const signs = ([key]: [string, SchemaRef]): boolean => {
    const { scheme } = reader.resolve(child(root, "components", "securitySchemes", key)).node;
    return typeof scheme === "string" && SIGNS_CALL.test(scheme);
  };
  const ways = elements(rootRef(security ?? child(root, "security").node));
  return ways.length > 0 && ways.every((way) => entries(way).some(signs));
}

/** A number in the create's URL only stands in for the UUID that the server gives. */
function hasOtherKeyType(
  { reader }: SpecContext,
  create: SpecOperation,
  read: SpecOperation,
): boolean {
  const [sent, asked] = [create, read]
    .map((one) => keyParameterOf(one)?.schema)
    .map((one) => one && reader.flatten(one));
  return sent?.type === "integer" && asked?.keywords.get("format") === "uuid";
}

function deletesWhatItIsSent(
  { reader }: SpecContext,
  write: SpecOperation,
  remove: SpecOperation,
): boolean {
  return remove.bodyRequired && isSameSchema(reader, write.body?.schema, remove.body?.schema);
}

function keyParameterOf({ template, parameters }: SpecOperation): SpecParameter | undefined {
  return parameters.find(({ name }) => name === template.segments.at(-1)?.parameters.at(-1));
}

/** Types alone often differ by a slip, so the read must also say that it takes only a name. */
function takesNumberForName(
  { reader }: SpecContext,
  { read }: ResourceCandidate,
  write: SpecOperation,
): boolean {
  const [asked, written] = [read, write].map(keyParameterOf);
  if (!asked || !written || !/^(?!.*\bor\b).*\b(name|slug)\b/is.test(asked.description ?? ""))
    return false;
  return (
    [asked, written].map(({ schema }) => reader.flatten(schema).type).join() === "string,integer"
  );
}

/** A read is of no use unless it tells whether the object is as it was written. */
export function whyUnreadable(
  context: SpecContext,
  candidate: ResourceCandidate,
  bodies: Bodies,
  object: ObjectFields,
): string | undefined {
  const { reader } = context;
  const { item, create, read, update, listed } = candidate;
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
