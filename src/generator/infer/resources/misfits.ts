import { isPerCallProof } from "../access/repeats.js";
import {
  refusesExisting,
  saysCreate,
  saysOnlyUpdate,
  saysOtherThanCreate,
  saysUpdate,
  saysUpsert,
} from "../operations/intent.js";
import { isParameter } from "../operations/path-template.js";
import type { SpecOperation, SpecParameter } from "../operations/spec-operation.js";
import { child, elements, entries, rootRef, type SchemaRef } from "../schema/index.js";
import { isSameSchema } from "../waiting/guess-task.js";
import { operationsOf, type ResourceCandidate } from "./candidate.js";
import type { SpecContext } from "./context.js";
import { soundsLikeId } from "./key-field.js";
import { picksAnother } from "./other-nouns.js";
import { nounOf, snakeWords } from "./resource-name.js";

// Operations may share a path and still not write, read and delete one object.

const SAYS_EXISTING =
  /^(<p>)?updates? (or modif\w+ )?(an? |the )?existing\b(?!.*\b(creat|add|new))/is;
const SAYS_COMPUTE = /^(generate|convert|render|compute|calculate)s?\b/i;
const SAYS_VALUE =
  /^(sets? .*\b(value|config\w*|settings)\b|(updates?|edits?|modify|modifies|replaces?) (?!.*\b(creat|add)))/is;
const SAYS_EDIT = /^(updat|edit|modif|renam)/i;
const COMPUTES =
  /(^|_)(calc|calculat(e|or)|compute|convert|estimate|evaluate|validate|verify|translate|analy[sz]e|search|query|lookup|preview|render|parse|predict|geocode)$/;
const SIGNS_CALL = /hmac|signature|sigv4|^hawk$/i;
const FILTER = /^(q|query|filter|where|ids)$/i;

export function takes({ parameters }: SpecOperation, name: string): boolean {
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

/** What can be deleted does not always exist. A POST of its noun higher up or beside it, which no GET reads, makes it. */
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
  const isBeside = ({ method, template: { segments } }: SpecOperation): boolean =>
    method === "POST" && segments.at(-1)?.text === last.text && !operations.at("GET", segments);
  const post =
    (operations.at("GET", higher) ? undefined : operations.at("POST", higher)) ??
    operations.all.find(
      (one) =>
        isBeside(one) &&
        one.statuses.join() === "201" &&
        one.template.segments.length === item.segments.length,
    );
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
