import { saysCreate, saysOnlyCreates, saysUpdate } from "../operations/intent.js";
import { isParameter } from "../operations/path-template.js";
import type { SpecOperation, SpecParameter } from "../operations/spec-operation.js";
import { attributeName } from "../schema/index.js";
import type { Bodies } from "./bodies.js";
import type { ResourceCandidate } from "./candidate.js";
import { type SpecContext, skip, type SkipReason } from "./context.js";
import { nounOf } from "./resource-name.js";
import { unwrapList } from "./envelope.js";
import { fieldsOf, isUndescribed, overlap } from "./fields.js";
import { referenceIn } from "./key-field.js";
import { whyUncallable } from "./misfits.js";
import type { ObjectFields } from "./object-fields.js";
import { optionsFor } from "./options.js";
import { whyUnreadable } from "./unreadable.js";

// Some operations look like an object's, but do or record something that cannot be taken back.

const MOVES_MONEY =
  /(^|_)(payment|charge|refund|payout|transfer|transaction|withdrawal|deposit|purchase|trade|order|topup|top_up|debit|donation|checkout|payment_intent)$/;
const AMOUNT = /(^|_)(amount|price|total|currency)(_|$)/;
const GOODS = /^(recipient|ship(ping|_to)(_\w+)?|(line_)?items)$/;
const HAPPENS_ONCE =
  /(^|_)(message|sms|mms|call|fax|export|import|search|verification|conversion|login)$/;
/** A delete that only cancels such a thing leaves it as it is once it has gone out. */
const SENT_OUT = /(^|_)(notification|email|broadcast|batch)$/;
const RECORDS_EVENT =
  /(^|_)(event|log|job|task|request|report|session|token|email|notification|invoice|quote|check|scan|test|batch|upload|result|history|activity|action|operation|run|execution|comment|post|reply|review|feedback|vote|entry|record)$/;
/** The server adds no more than an id and a few times to an object that it only stores. */
const SERVER_FIELDS = 3;
const RECIPIENT = /^(to|recipients?)(_|$)/;
const SEARCH_FIELD =
  /^(q|query|search|filters?|where|sort(_by)?|order(_by)?|limit|offset|cursor|page(_size|_token|_number)?|per_page|fields|include|expand)$/;

/** An author's entry overrules most guesses that the operations make no resource. */
export function whyNoObject(
  context: SpecContext,
  candidate: ResourceCandidate,
  bodies: Bodies,
  object: ObjectFields,
): SkipReason | undefined {
  if (optionsFor(candidate.options, "create").operation !== undefined) return undefined;
  const entry = candidate.create ? { create: candidate.create.source } : {};
  const remedy = "If it does store an object, give its create operation in x-terraform.";
  const reason =
    whyOnlyRuns(candidate, object) ??
    (candidate.ref.node === undefined && context.reader.edition >= 2
      ? (whyUnsafe(candidate, bodies, object) ??
        whyDestructive(context, candidate, object) ??
        whyUnknowable(context, candidate, bodies, object) ??
        whyUncallable(context, candidate) ??
        whyUnreadable(context, candidate, bodies, object))
      : undefined);
  return reason === undefined ? undefined : skip(reason, remedy, entry);
}

function whyOnlyRuns(
  { item, create, update, delete: remove }: ResourceCandidate,
  { written, read }: ObjectFields,
): string | undefined {
  if (create?.method !== "POST") return undefined;
  const runs =
    !update && !remove
      ? nounOf(item) === "action"
      : !create.body && written.size > 0 && read.size > 0 && overlap(written, read) === 0;
  return runs ? "it seems to run something, not to store it" : undefined;
}

function whyUnsafe(
  { item, create, update, delete: remove }: ResourceCandidate,
  bodies: Bodies,
  object: ObjectFields,
): string | undefined {
  if (!create) return undefined;
  const noun = nounOf(item);
  const sent = [...object.created.request.keys()].map(attributeName);
  const searches = sent.filter((name) => SEARCH_FIELD.test(name)).length;
  const { request, reply } = bodies.create;
  const findsMany = reply.path.includes(0) && !request.path.includes(0) && !saysCreate(create);
  const isUnlike = 2 * overlap(object.created.request, object.read) < sent.length;
  if (isUnlike && (findsMany || 2 * searches > sent.length))
    return `${create.source} seems to search, not to create`;
  const hasAmount = sent.some((name) => AMOUNT.test(name));
  const isPaid =
    !remove &&
    sent.some((name) => name.includes("amount")) &&
    /pay/i.test(create.description ?? "");
  const sendsGoods = !update && sent.some((name) => GOODS.test(name));
  if (isPaid || (MOVES_MONEY.test(noun) && (!remove || hasAmount || sendsGoods)))
    return "it seems to move money or goods, which a replacement would do again";
  const hasStatus = [...object.read.keys()].some((name) =>
    /(^|_)(status|state)$/.test(attributeName(name)),
  );
  const isRecorded =
    !create.statuses.includes("201") ||
    object.read.size > object.created.request.size + SERVER_FIELDS ||
    RECORDS_EVENT.test(noun) ||
    hasAmount ||
    hasStatus;
  if (!update && !remove && (isRecorded || HAPPENS_ONCE.test(noun)))
    return "nothing updates or deletes it, so it records an event that each edit would repeat";
  const isSent =
    /^(upload|booking)$/.test(noun) ||
    (!remove && noun === "session") ||
    ((!remove || HAPPENS_ONCE.test(noun)) && sent.some((name) => RECIPIENT.test(name)));
  if (/(^|_)(lease|lock)$/.test(noun) && sent.includes("ttl"))
    return "it expires by itself, and may then be somebody else's";
  const isBegun =
    !create.body &&
    !create.parameters.some(isRequiredQuery) &&
    /^(begin|start|run|trigger|launch)s?\b/i.test(create.description ?? "");
  const isOnlyStopped =
    SENT_OUT.test(noun) && /^(stop|cancel)s?\b/i.test(remove?.description ?? "");
  const isSubmitted =
    /(^|_)(job|task)$/.test(noun) &&
    /^(submit|start|run|launch|trigger)s?\b/i.test(create.description ?? "");
  const runsOnce =
    isOnlyStopped ||
    isSubmitted ||
    HAPPENS_ONCE.test(noun) ||
    (hasStatus && (isBegun || /(^|_)(run|execution)$/.test(noun)));
  if (isSent || (runsOnce && !update && create.method === "POST"))
    return "it seems to be sent or run once, which each edit would repeat";
  return undefined;
}

/** Every edit would replace an object that the API can update, only not in a way that we can. */
function whyDestructive(
  { operations }: SpecContext,
  { item, create, update, delete: remove }: ResourceCandidate,
  { written }: ObjectFields,
): string | undefined {
  if (!create || update || !remove) return undefined;
  const edit = (["PUT", "PATCH", "POST"] as const)
    .map((method) => operations.at(method, item.segments, item.variant))
    .find(
      (one) =>
        one &&
        one !== create &&
        !saysOnlyCreates(one) &&
        (one.method === "PATCH" || saysUpdate(one)),
    );
  const hasInputs = written.size > 0 || create.parameters.some(isRequiredQuery);
  return edit && hasInputs
    ? `${edit.source} has no body that the provider can write, so each edit would destroy the object`
    : undefined;
}

function isRequiredQuery({ in: place, required }: SpecParameter): boolean {
  return required && place === "query";
}

/** The spec may say too little for the resource to write or to check anything. */
function whyUnknowable(
  context: SpecContext,
  candidate: ResourceCandidate,
  bodies: Bodies,
  object: ObjectFields,
): string | undefined {
  const { reader } = context;
  const { item, create, read, update } = candidate;
  if (object.read.size === 0 && /^download/i.test(read.description ?? ""))
    return `${read.source} downloads a file`;
  const isPosted = create?.method === "POST";
  const isBlank = object.all.size === 0 && isUndescribed(reader, bodies.create.request.schema);
  if (isPosted && create.body && isBlank)
    return "the spec describes neither what is sent nor what is read";
  if (create && !create.body && !update && lacksBody(context, candidate, create, object))
    return `the spec gives ${create.source} no body, so nothing could be configured`;

  // What is written to a known address may be a secret, which no read shows.
  const isAddressed = create
    ? isParameter(create.template.segments.at(-1))
    : !isParameter(item.segments.at(-1));
  const { request } = object.created;
  const shown = [...object.read.keys()].map((wire) => `_${attributeName(wire)}`);
  const isShown = (wire: string): boolean =>
    referenceIn(reader, wire, object.read) !== undefined ||
    overlap(fieldsOf(reader, request.get(wire)), object.read) > 1 ||
    shown.some((ending) => attributeName(wire).endsWith(ending));
  const isDescribed =
    object.read.size > (create ? 2 : 0) || unwrapList(reader, read.reply?.schema) !== undefined;
  const isUnderKey = [...object.read.values()].some(
    (one) => 2 * overlap(request, fieldsOf(reader, one)) > request.size,
  );
  const isUnseen = overlap(request, object.read) === 0 && ![...request.keys()].some(isShown);
  const showsNothing = request.size > 1 && isUnseen && !isUnderKey;
  return !isAddressed && isDescribed && object.read.size > 0 && showsNothing
    ? `${read.source} shows none of the fields that are written`
    : undefined;
}

/** A create with no body may be right, as for a key that the server makes. This says when it is not. */
function lacksBody(
  { operations }: SpecContext,
  { item }: ResourceCandidate,
  { method, parameters, template }: SpecOperation,
  { read }: ObjectFields,
): boolean {
  if (method === "PUT") return read.size > 0 && !!operations.at("PATCH", item.segments);
  const options = parameters.filter(({ in: place, required }) => place === "query" && !required);
  if (options.length > 3 || options.some(({ name }) => read.has(name))) return true;
  if (isParameter(template.segments.at(-1)) || parameters.some(isRequiredQuery)) return false;
  const isEdited = (["PUT", "PATCH"] as const).some((method) =>
    operations.at(method, item.segments),
  );
  return isEdited || read.has("name") || (read.size === 0 && isParameter(item.segments.at(-1)));
}
