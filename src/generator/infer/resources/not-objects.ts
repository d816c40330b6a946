import { saysCreate } from "../operations/intent.js";
import { isParameter } from "../operations/path-template.js";
import { attributeName } from "../schema/index.js";
import type { Bodies } from "./bodies.js";
import type { ResourceCandidate } from "./candidate.js";
import { type SpecContext, skip, type SkipReason } from "./context.js";
import { nounOf } from "./resource-name.js";
import { unwrapList } from "./envelope.js";
import { isUndescribed, overlap } from "./fields.js";
import { referenceIn } from "./key-field.js";
import type { ObjectFields } from "./object-fields.js";
import { optionsFor } from "./options.js";

// Some operations look like an object's, but do or record something that cannot be taken back.

const MOVES_MONEY =
  /(^|_)(payment|charge|refund|payout|transfer|transaction|withdrawal|deposit|purchase|trade|order|topup|top_up|debit|donation|checkout|payment_intent)$/;
const AMOUNT = /(^|_)(amount|price|total|currency|quantity|items)(_|$)/;
const HAPPENS_ONCE =
  /(^|_)(message|sms|mms|call|fax|run|execution|export|import|search|verification|conversion|login)$/;
const RECORDS_EVENT =
  /(^|_)(event|log|job|task|request|report|session|token|email|notification|invoice|quote|check|scan|test|batch|upload|result|history|activity|action|operation)$/;
const RECIPIENT = /^(to|recipients?)(_|$)/;
const SEARCH_FIELD =
  /^(q|query|search|filters?|where|sort(_by)?|order(_by)?|limit|offset|cursor|page(_size|_token|_number)?|per_page|fields|include|expand)$/;

/** This says why the operations make no resource. An author's entry overrules most such guesses. */
export function whyNoObject(
  context: SpecContext,
  candidate: ResourceCandidate,
  bodies: Bodies,
  object: ObjectFields,
): SkipReason | undefined {
  if (optionsFor(candidate.options, "create").operation !== undefined) return undefined;
  const entry = candidate.create && { create: candidate.create.source };
  const remedy = "If it does store an object, give its create operation in x-terraform.";
  const reason =
    whyOnlyRuns(candidate, object) ??
    (candidate.ref.node === undefined
      ? (whyUnsafe(candidate, object) ?? whyUnknowable(context, candidate, bodies, object))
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
  object: ObjectFields,
): string | undefined {
  if (!create) return undefined;
  const noun = nounOf(item);
  const sent = [...object.created.request.keys()].map(attributeName);
  const searches = sent.filter((name) => SEARCH_FIELD.test(name)).length;
  if (2 * searches > sent.length && overlap(object.created.request, object.read) === 0)
    return `${create.source} seems to search, not to create`;
  const hasAmount = sent.some((name) => AMOUNT.test(name));
  const isPaid =
    !remove && sent.some((name) => /^amount/.test(name)) && /pay/i.test(create.description ?? "");
  if (isPaid || (MOVES_MONEY.test(noun) && (!remove || hasAmount)))
    return "it seems to move money or goods, which a replacement would do again";
  const isRecorded =
    !saysCreate(create) ||
    RECORDS_EVENT.test(noun) ||
    hasAmount ||
    [...object.read.keys()].some((name) => /(^|_)(status|state)$/.test(attributeName(name)));
  if (!update && !remove && (isRecorded || HAPPENS_ONCE.test(noun)))
    return "nothing updates or deletes it, so it records an event that each edit would repeat";
  const isSent = !remove && sent.some((name) => RECIPIENT.test(name));
  if (isSent || (HAPPENS_ONCE.test(noun) && !update && create.method === "POST"))
    return "it seems to be sent or run once, which each edit would repeat";
  return undefined;
}

/** The spec may say too little for the resource to write or to check anything. */
function whyUnknowable(
  { reader, operations }: SpecContext,
  { item, create, read, update }: ResourceCandidate,
  bodies: Bodies,
  object: ObjectFields,
): string | undefined {
  if (object.read.size === 0 && /^download/i.test(read.description ?? ""))
    return `${read.source} downloads a file`;
  if (create?.method !== "POST") return undefined;
  const { request } = object.created;
  if (object.all.size === 0 && create.body && isUndescribed(reader, bodies.create.request.schema))
    return "the spec describes neither what is sent nor what is read";
  if (isParameter(create.template.segments.at(-1))) return undefined;

  const takesNothing =
    !create.body &&
    !update &&
    !create.parameters.some((each) => each.required && each.in === "query");
  const isEdited = (["PUT", "PATCH"] as const).some((method) =>
    operations.at(method, item.segments),
  );
  const takesOptions = create.parameters.some(
    ({ name, in: place }) => place === "query" && object.read.has(name),
  );
  if (
    takesNothing &&
    (isEdited || takesOptions || (object.read.size === 0 && isParameter(item.segments.at(-1))))
  )
    return `the spec gives ${create.source} no body, so nothing could be configured`;
  const isShown = (wire: string): boolean => referenceIn(reader, wire, object.read) !== undefined;
  const showsNothing =
    request.size > 1 &&
    (object.read.size > 2 || unwrapList(reader, read.reply?.schema) !== undefined) &&
    overlap(request, object.read) === 0 &&
    ![...request.keys()].some(isShown);
  return showsNothing ? `${read.source} shows none of the fields that create sends` : undefined;
}
