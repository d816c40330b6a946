import { codedError, ProviderError, type Effect } from "../base/errors.js";
import { stringifyJson, tryParseJson, type Json } from "../values/json.js";
import { redact, withoutSentValues } from "../wire/secrets.js";
import type { ApiReply } from "./types.js";

/** The statuses that mean "no such object". */
export const MISSING: readonly number[] = [404, 410];

const MAX_QUOTED = 1000;
const STARTS_AS_JSON = /^\s*[[{]/;

const ADVICE: Readonly<Record<number, string>> = {
  401: "Check the credentials in the provider block or its environment variables.",
  403: "Check that the credentials may do this.",
  407: "Check the user and password in the proxy's URL.",
  412: "The object was changed by someone else in the meantime. Plan again.",
  429: "To stay below the API's rate limit, set requests_per_second or lower -parallelism.",
};

const ENTITIES: Readonly<Record<string, string>> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  nbsp: " ",
  "#39": "'",
};

/** What a reader of the page would see. */
function visibleText(page: string): string {
  return page
    .replace(/<(script|style)\b.*?(<\/\1>|$)|<!--.*?(-->|$)|<[^<>]*>/gis, " ")
    .replace(/&(amp|lt|gt|quot|nbsp|#39);/g, (_, name: string) => ENTITIES[name] ?? "");
}

export function isPage({ headers, text }: ApiReply): boolean {
  return Boolean(headers["content-type"]?.includes("html")) || /^\s*<(!doctype )?html/i.test(text);
}

/** Without the query, which may hold secrets. */
function redirectAdvice({ status, headers: { location }, url, secrets }: ApiReply): string {
  if (status > 399 || location === undefined || !URL.canParse(location, url.href)) return "";
  const { origin, pathname } = new URL(location, url);
  const reason =
    origin === url.origin ? "" : ", because credentials stay with the endpoint's origin";
  return `The redirect to ${redact(origin + pathname, secrets)} is not followed${reason}. If the API has moved, change endpoint.`;
}

/** The reply's own words, on one line, short and without secrets. */
export function quote(reply: ApiReply): string {
  const { text, secrets, refusal, sent } = reply;
  const json = tryParseJson(text);
  const prose = isPage(reply) ? visibleText(text) : text;
  const words = refusal ?? (json === undefined ? prose : stringifyJson(json));
  return quoteText(withoutSentValues(redact(words, secrets), sent?.()), secrets);
}

/** A server's words on one line, short and without secrets. */
export function quoteText(text: string, secrets: readonly string[]): string {
  const words = redact(text, secrets);
  const line = words.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return line.length > MAX_QUOTED ? `${line.slice(0, MAX_QUOTED)}…` : line;
}

export class ApiError extends ProviderError {
  constructor(
    readonly reply: ApiReply,
    more = "",
  ) {
    const { label, status, note = "", refusal, isInDoubt } = reply;
    const but = refusal === undefined ? "" : ", and says that it failed";
    const outcome = `${label} returned ${String(status)}${but}. ${note}`.trim();
    const advice = isForeign404(reply) ? foreign404Advice(status) : ADVICE[status];
    const detail = [outcome, quote(reply), advice, redirectAdvice(reply), more].filter(Boolean);
    const kind = { code: "refused", effect: isInDoubt ? "unknown" : "none" } as const;
    super("The API refused the request", detail.join("\n\n"), undefined, kind);
  }
}

/** Whether a 404 or 410 is a web page, as a proxy or a wrong endpoint gives for any path. */
export function isForeign404(reply: ApiReply): boolean {
  return MISSING.includes(reply.status) && isPage(reply) && /^\s*</.test(reply.text);
}

function foreign404Advice(status: number): string {
  return `That is an HTML page and not the API's answer, so it does not show that the object is gone. Check endpoint and any proxy. If the API does answer so, the provider's spec needs gone: { statuses: [${String(status)}] }.`;
}

export function expectSuccess(reply: ApiReply): ApiReply {
  if (!isSuccess(reply)) throw new ApiError(reply);
  return reply;
}

export function isSuccess({ status, refusal }: ApiReply): boolean {
  return status >= 200 && status <= 299 && refusal === undefined;
}

/** The body of a successful read. It is not quoted, as it may hold secrets that we do not know. */
export function expectJson(reply: ApiReply): Json {
  const json = tryParseJson(expectSuccess(reply).text);
  if (json !== undefined) return json;
  throw notJson(reply);
}

export function notJson(reply: ApiReply, consequence = "", effect?: Effect): ProviderError {
  const detail = `${reply.label} returned ${reply.status} with ${whatItIs(reply)} ${consequence}`;
  return codedError("bad-reply", "The API's reply is not JSON", detail.trim(), effect);
}

/** Whether the body is an HTML page, or JSON that is not whole. */
export function isGarbled(reply: ApiReply): boolean {
  if (STARTS_AS_JSON.test(reply.text)) return tryParseJson(reply.text) === undefined;
  return reply.text !== "" && isPage(reply);
}

function whatItIs(reply: ApiReply): string {
  const { text, headers } = reply;
  if (STARTS_AS_JSON.test(text)) {
    return `JSON that is cut off or malformed (${Buffer.byteLength(text)} bytes).`;
  }
  const advice = "Check that endpoint is the API's base URL.";
  if (text === "") return `an empty body. ${advice}`;
  if (!isPage(reply)) return `${headers["content-type"] ?? "a body"} that is not JSON. ${advice}`;
  const title = /<title>([^<]*)/i.exec(text)?.[1];
  const named = title === undefined ? "" : ` ("${quote({ ...reply, text: title })}")`;
  return `an HTML page${named}. ${advice}`;
}
