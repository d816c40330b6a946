import type { IncomingHttpHeaders } from "node:http";
import type { ExchangeResult } from "./exchange.js";

const GATEWAY_STATUSES = [502, 503, 504];
const MAX_BACK_OFF_MS = 30_000;
/** A server that asks for a longer wait gets no retry. */
export const MAX_RETRY_AFTER_MS = 15 * 60_000;

/** A busy server says that another write is in the way, and when to come back. */
export function isBusy(outcome: ExchangeResult): boolean {
  if (outcome.kind === "failure" || ![409, 423].includes(outcome.status)) return false;
  return outcome.headers["retry-after"] !== undefined;
}

/** After a transient failure the same request may succeed. `stated` adds statuses that say so. */
export function isTransient(outcome: ExchangeResult, stated: readonly number[] = []): boolean {
  if (outcome.kind === "failure") return outcome.transient;
  return [408, 429, ...GATEWAY_STATUSES, ...stated].includes(outcome.status) || isBusy(outcome);
}

/**
 * A failure is uncertain if the server may have carried the request out. Gateways also answer 503
 * when the server breaks off half-way, but then they invite no retry.
 */
export function isUncertain(outcome: ExchangeResult): boolean {
  if (outcome.kind === "failure") return outcome.sent;
  const isInvited = outcome.status === 503 && outcome.headers["retry-after"] !== undefined;
  return outcome.status >= 500 && !isInvited;
}

/** The header holds seconds, or a date on the server's own clock (RFC 9110, 10.2.3). */
export function retryAfterMs(headers: IncomingHttpHeaders): number | undefined {
  const text = headers["retry-after"]?.trim() ?? "";
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text) * 1000;
  const wait = instant(text) - (instant(headers.date ?? "") || Date.now());
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0);
}

/** The oldest form of an HTTP date names no zone, but is in GMT like the others. */
function instant(date: string): number {
  return /^[a-z]{3}/i.test(date) ? Date.parse(date.replace(/( GMT)?$/, " GMT")) : NaN;
}

/** The pause doubles with each retry. Its random half keeps parallel requests apart. */
export function backOffMs(firstMs: number, retries: number, random = Math.random()): number {
  const ceiling = Math.min(firstMs * 2 ** retries, Math.max(firstMs, MAX_BACK_OFF_MS));
  return (ceiling * (1 + random)) / 2;
}
