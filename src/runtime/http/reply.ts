import { codedError, ProviderError, type Effect } from "../base/errors.js";
import { stringifyJson, tryParseJson, type Json } from "../values/json.js";
import { redact, withoutSentValues } from "../wire/secrets.js";
import type { ApiReply } from "./types.js";

/** These statuses mean "no such object". */
export const MISSING: readonly number[] = [404, 410];

const MAX_QUOTED = 1000;
/** A long refusal often repeats the request, and gives its reason last. */
const QUOTED_END = 250;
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

function visibleText(page: string): string {
  return page
    .replace(/<(script|style)\b.*?(<\/\1>|$)|<!--.*?(-->|$)|<[^<>]*>/gis, " ")
    .replace(/&(amp|lt|gt|quot|nbsp|#39);/g, (_, name: string) => ENTITIES[name] ?? "");
}

export function isPage({ headers, text }: ApiReply): boolean {
  return Boolean(headers["content-type"]?.includes("html")) || /^\s*<(!doctype )?html/i.test(text);
}

/** The advice leaves out the query, which may hold secrets. */
function redirectAdvice({ status, headers: { location }, url, secrets }: ApiReply): string {
  if (status > 399 || location === undefined || !URL.canParse(location, url.href)) return "";
  const { origin, pathname } = new URL(location, url);
  const reason =
    origin === url.origin ? "" : ", because credentials stay with the endpoint's origin";
  return `The redirect to ${redact(origin + pathname, secrets)} is not followed${reason}. If the API has moved, change endpoint.`;
}

/** A quotation is one short line of the reply's own words, without secrets. */
export function quote(reply: ApiReply): string {
  const { text, secrets, refusal, sent } = reply;
  const json = tryParseJson(text);
  const prose = isPage(reply) ? visibleText(text) : text;
  const words = refusal ?? (json === undefined ? prose : stringifyJson(json));
  return quoteText(withoutSentValues(redact(words, secrets), sent?.()), secrets);
}

/** Any text of the server is cut and redacted as `quote` does for a reply. */
export function quoteText(text: string, secrets: readonly string[]): string {
  const words = redact(text, secrets);
  const line = words.replace(/[\s\p{Cc}]+/gu, " ").trim();
  if (line.length <= MAX_QUOTED) return line;
  return `${line.slice(0, MAX_QUOTED - QUOTED_END)}…${line.slice(-QUOTED_END)}`;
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

/** A proxy or a wrong endpoint answers any path with a 404 or 410 that is a web page. */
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

/** An error does not quote the body, which may hold secrets that the provider does not know. */
export function expectJson(reply: ApiReply): Json {
  const json = tryParseJson(expectSuccess(reply).text);
  if (json !== undefined) return json;
  throw notJson(reply);
}

export function notJson(reply: ApiReply, consequence = "", effect?: Effect): ProviderError {
  const detail = `${reply.label} returned ${reply.status} with ${whatItIs(reply)} ${consequence}`;
  return codedError("bad-reply", "The API's reply is not JSON", detail.trim(), effect);
}

/** A body is garbled if it is an HTML page, or JSON that is cut off. */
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
