import { abortError, sleep } from "../base/deadline.js";
import { codedError, ProviderError, type Effect } from "../base/errors.js";
import { redact } from "../wire/secrets.js";
import type { Limits } from "./connection.js";
import type { TransportFailure, ExchangeResult, WireReply } from "./exchange.js";
import type { RateLimiter } from "./rate-limiter.js";
import {
  backOffMs,
  isBusy,
  isTransient,
  isUncertain,
  MAX_RETRY_AFTER_MS,
  retryAfterMs,
} from "./retry.js";
import type { RequestContext } from "./transport.js";
import type { ApiReply, ApiRequest } from "./types.js";

export interface Delivery extends RequestContext, Pick<ApiRequest, "wasApplied" | "retry"> {
  readonly attempt: () => Promise<ExchangeResult>;
  readonly limits: Limits;
  readonly rateLimiter: RateLimiter;
  /** A repeat is harmless, harmless because of its idempotency key, or harmful. */
  readonly repeat: "harmless" | "keyed" | "harmful";
  /** This sentence says that a write may have been carried out. It is empty for a read. */
  readonly doubt: string;
}

export type Delivered = WireReply & Pick<ApiReply, "note" | "isIndirect" | "isInDoubt">;

const APPLIED: Delivered = { kind: "reply", status: 200, headers: {}, text: "", isIndirect: true };
/** The engines write ten objects at once, and a busy parent lets one through each time. */
const BUSY_SERVER_RETRIES = 10;

/** A request is repeated for as long as that is safe and may help. Without a reply, it throws. */
export async function deliver(delivery: Delivery): Promise<Delivered> {
  const { label, signal, limits, repeat, wasApplied } = delivery;
  let inDoubt = false;
  let turns = 0;
  const effect = (): Effect => (inDoubt && delivery.doubt !== "" ? "unknown" : "none");
  for (let retries = 0; ; retries++) {
    const outcome = await delivery.attempt().catch((error: unknown) => {
      if (!inDoubt || !(error instanceof ProviderError)) throw error;
      throw error.withDetail(`${error.detail} ${delivery.doubt}`, effect());
    });
    const { status = 0, headers = {} } = (outcome.kind === "reply" ? outcome : outcome.head) ?? {};
    const isSuccess = status >= 200 && status <= 299;
    if (outcome.kind === "reply" && isSuccess) return { ...outcome, isIndirect: inDoubt };

    // After a lost reply, a conflict may be with the first arrival of this very request.
    const isOwnConflict = inDoubt && status === 409 && repeat === "keyed";
    const isTaken = inDoubt && [400, 409, 422].includes(status) && repeat === "harmful";
    if (isTaken && (await wasApplied?.())) return APPLIED;
    // The status says that it was done, and the object can be found without the body.
    const isFindable = wasApplied !== undefined || headers.location !== undefined;
    if (isSuccess && repeat === "harmful" && isFindable)
      return { kind: "reply", status, headers, text: "" };

    inDoubt ||= isUncertain(outcome);
    const asked = retryAfterMs(headers) ?? 0;
    const isTooLong = asked > MAX_RETRY_AFTER_MS;
    const mustLook = repeat === "harmful" && inDoubt;
    const isWorthIt =
      (isTransient(outcome, delivery.retry) || isOwnConflict) && !isTooLong && !signal.aborted;
    if (isBusy(outcome) && limits.maxRetries > 0 && turns < BUSY_SERVER_RETRIES) turns++;
    const doubt = inDoubt ? delivery.doubt : "";
    if (!isWorthIt || retries - turns >= limits.maxRetries || (mustLook && !wasApplied)) {
      const notes = [
        retries > 0 ? `It was tried ${retries + 1} times.` : "",
        isTooLong ? `The server asks for a wait of ${Math.round(asked / 60_000)} minutes.` : "",
        doubt,
      ];
      const note = notes.filter(Boolean).join(" ");
      if (outcome.kind === "reply") return { ...outcome, note, isInDoubt: effect() === "unknown" };
      throw noReply(delivery, outcome, note, effect());
    }

    if (status === 429) delivery.rateLimiter.hold(asked);
    const last = outcome.kind === "reply" ? `returned ${status}` : `failed (${outcome.cause})`;
    const waiting = `${label} ${redact(last, delivery.secrets())} and was to be tried again. ${doubt}`;
    await sleep(
      asked + backOffMs(limits.retryDelayMs, retries - turns),
      signal,
      waiting.trim(),
      effect(),
    );
    if (mustLook && (await wasApplied?.())) return APPLIED;
  }
}

function noReply(
  delivery: Delivery,
  { cause, remedy }: TransportFailure,
  note: string,
  effect: Effect,
): ProviderError {
  const { label, signal } = delivery;
  if (signal.aborted) return abortError(signal, `${label} was cancelled. ${note}`.trim(), effect);
  const sentences = [`${label} failed: ${redact(cause, delivery.secrets())}.`, note, remedy];
  return codedError(
    "no-reply",
    "No reply from the API",
    sentences.filter(Boolean).join(" "),
    effect,
  );
}
