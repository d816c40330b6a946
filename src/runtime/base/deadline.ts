import { setMaxListeners } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { codedError, ProviderError, type Call, type Effect } from "./errors.js";

/** A longer timer would fire at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** Calls end with this error at Ctrl-C. */
export function interruption(): ProviderError {
  return codedError("interrupted", "Interrupted", "The engine asked the provider to stop.");
}

/** The error gives the signal's reason, after a sentence that says what was cut short. */
export function abortError(signal: AbortSignal, sentence: string, effect?: Effect): ProviderError {
  const reason = signal.reason instanceof ProviderError ? signal.reason : interruption();
  return reason.withDetail(`${sentence} ${reason.detail}`, effect);
}

/** If the signal aborts first, this throws an `abortError`. */
export async function sleep(
  ms: number,
  signal: AbortSignal,
  sentence = "",
  effect?: Effect,
): Promise<void> {
  await delay(Math.min(ms, MAX_TIMER_MS), undefined, { signal }).catch(() => {
    throw abortError(signal, sentence, effect);
  });
}

/** An abort ends only the wait. The work goes on, because others share it. */
export function unlessAborted<Result>(
  work: Promise<Result>,
  signal: AbortSignal,
  sentence: string,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => {
      reject(abortError(signal, sentence));
    };
    if (signal.aborted) giveUp();
    signal.addEventListener("abort", giveUp);
    void work.then(resolve, reject).finally(() => {
      signal.removeEventListener("abort", giveUp);
    });
  });
}

/** `work` gets a call whose signal follows that of `call`, and aborts with `reason()` after `ms`. */
export async function withTimeLimit<Result>(
  call: Call,
  ms: number,
  reason: () => Error,
  work: (call: Call) => Promise<Result>,
): Promise<Result> {
  const limit = new AbortController();
  const expire = (): void => {
    limit.abort(reason());
  };
  const timer = setTimeout(expire, Math.min(ms, MAX_TIMER_MS));
  const signal = AbortSignal.any([call.signal, limit.signal]);
  setMaxListeners(0, signal);
  try {
    return await work({ signal, report: call.report });
  } finally {
    clearTimeout(timer);
  }
}
