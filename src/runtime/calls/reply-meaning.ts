import { isReturned } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes } from "../../definition/attribute.js";
import type { Literal } from "../../definition/json.js";
import type { Failure, Gone, Operation } from "../../definition/operation.js";
import { codedError, type ProviderError } from "../base/errors.js";
import { showPath } from "../values/display.js";
import {
  canonicalJson,
  fromLiteral,
  type Json,
  stringifyJson,
  tryParseJson,
} from "../values/json.js";
import { matchesPattern } from "../values/pattern.js";
import {
  entriesOf,
  isList,
  isObject,
  isScalar,
  member,
  type ObjectValue,
} from "../values/value.js";
import { messageIn } from "./usual-fields.js";
import { jsonAt } from "../wire/json-path.js";
import type { ApiReply } from "../http/types.js";
import { isForeign404, isSuccess, MISSING } from "../http/reply.js";

// A reply may say something else of the request or the object than its status suggests.

/** These statuses are about the caller or the moment, and never about the object. */
export const NOT_ABOUT_THE_OBJECT: readonly number[] = [401, 407, 408, 429, 502, 503, 504];

function isOneOf(values: readonly Literal[], json: Json): boolean {
  return values.some((value) => canonicalJson(fromLiteral(value)) === canonicalJson(json));
}

export function isNothing(json: Json | undefined): boolean {
  if (isList(json) || isObject(json)) return Object.keys(json).length === 0;
  return json === undefined || json === null || json === "";
}

/** The reply is marked as a refusal if its body says that it is one. */
export function withRefusal(reply: ApiReply, sign: Failure | undefined): ApiReply {
  if (!sign || !isSuccess(reply)) return reply;
  const json = tryParseJson(reply.text);
  const flag = jsonAt(json, sign.path);
  if (json === undefined || flag === undefined) return reply;
  if (sign.values ? !isOneOf(sign.values, flag) : isNothing(flag) || flag === false) return reply;
  const message = messageIn(json, sign.message && jsonAt(json, sign.message));
  return { ...reply, refusal: message || stringifyJson(flag) };
}

function saysSo({ message }: Gone, { text, status }: ApiReply): boolean {
  if (message === undefined || NOT_ABOUT_THE_OBJECT.includes(status)) return false;
  return matchesPattern(message, text);
}

/** The status, or the message of a refusal, may say that there is no such object. */
export function saysGone(gone: Gone, reply: ApiReply): boolean {
  const { statuses, message } = gone;
  if (statuses && message === undefined) return statuses.includes(reply.status);
  if (MISSING.includes(reply.status) && !isForeign404(reply)) return true;
  const isAmong = statuses?.includes(reply.status) ?? true;
  return isAmong && !isSuccess(reply) && saysSo(gone, reply);
}

/** Such words before or after a key say that nothing has it. */
const ABSENT_BEFORE = /\bno (such [a-z ]{1,30}:?|[a-z ]{1,30} (at|named)) [\\"']*$/i;
const ABSENT_AFTER = /^[\\"']* (was not found|not found|does not exist)\b/i;
const FORBIDDEN = /permi|access|right|allowed|denied/i;

/** A 400 may say in so many words that nothing has this key, as in "No mount at team/a". */
export function saysAbsent({ status, text }: ApiReply, key: string | undefined): boolean {
  if (status !== 400 || !key) return false;
  const parts = text.slice(0, 2000).split(key);
  return parts.slice(1).some((after, at) => {
    const before = parts[at] ?? "";
    if (/\w$/.test(before) || /^\w/.test(after) || FORBIDDEN.test(before + after)) return false;
    return ABSENT_BEFORE.test(before) || ABSENT_AFTER.test(after);
  });
}

/** An object that can still be read may carry the mark of a deleted one. */
export function isMarkedGone({ when }: Gone, json: Json | undefined): boolean {
  const mark = when && jsonAt(json, when.path);
  if (!when || mark === undefined) return false;
  return when.values ? isOneOf(when.values, mark) : mark !== null;
}

/** A successful reply that holds no object may mean that there is none. */
export function meansGone(gone: Gone, reply: ApiReply, json: Json | undefined): boolean {
  const whole = reply.text.trim() === "" ? null : tryParseJson(reply.text);
  const isEmpty = whole !== undefined && isNothing(json === undefined ? whole : json);
  return (gone.empty === true && isEmpty) || saysSo(gone, reply);
}

/**
 * The JSON of a successful reply may be an error or a placeholder, and not the object.
 * @param decoded It holds the attributes that the JSON gives.
 */
export function isTheObject(
  attributes: Attributes,
  address: readonly string[],
  { json, decoded, state }: { json: Json; decoded: ObjectValue; state: ObjectValue },
): boolean {
  const shown = Object.entries(attributes).filter(
    ([, one]) =>
      isReturned(one, attributes) && !one.importId && (one.wire !== false || one.readFrom),
  );
  const isSure = ([name, { mode }]: [string, Attribute]): boolean =>
    mode === "required" || address.some((part) => part.split(".")[0] === name);
  const given = shown.filter(([name]) => member(decoded, name) !== undefined);
  const fields = entriesOf(json).length;
  if (shown.length === 0 || given.some(isSure)) return true;
  if (!shown.some(isSure)) return given.length > 0 || fields === 0;
  // The reply lacks all that every object has, so something else must speak for it.
  const isAsStored = ([name]: [string, Attribute]): boolean => {
    const [now, stored] = [member(decoded, name), member(state, name)];
    return (
      isScalar(now) &&
      isScalar(stored) &&
      typeof now !== "boolean" &&
      String(now) === String(stored)
    );
  };
  return 2 * given.length > fields || given.some(isAsStored);
}

/** The reply is not quoted, as it may hold secrets that we do not know. */
export function notTheObject(
  { envelope = [] }: Operation,
  { label, status, text }: ApiReply,
  json: Json | undefined,
): ProviderError {
  const where = envelope.length > 0 ? ` at ${showPath(envelope)}` : "";
  const fields = entriesOf(json ?? tryParseJson(text)).map(([name]) => showPath([name]));
  const isEmpty = fields.length === 0 && isNothing(json ?? tryParseJson(text));
  const holds = fields.length > 0 ? ` It holds ${fields.slice(0, 10).join(", ")}.` : "";
  const remedy = isEmpty
    ? "If that is how the API says that the object is deleted, the provider's spec needs gone: { empty: true }."
    : "The provider's spec needs another envelope, failure: { field, values } if this is a refusal, or gone: { message } if it says that the object is deleted.";
  const detail = `${label} returned ${String(status)} without the object${where}.${holds} The state is left as it is. ${remedy}`;
  return codedError("bad-reply", "The API's reply is not the object", detail);
}
