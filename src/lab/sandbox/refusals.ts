import { ApiError, type ErrorCode, ProviderError } from "../../runtime/api.js";

const FATAL_STATUSES = [401, 407, 429, 502, 503, 504];
const FATAL_CODES: readonly ErrorCode[] = ["no-reply", "interrupted", "timed-out"];

/** An object was written, and is not where it should be. */
export class Vanished extends ProviderError {
  constructor(id: string) {
    super("It is gone", `${id} cannot be read back.`, undefined, { code: "not-found" });
  }
}

/** It says whether the server turned down these values, so that others may fare better. */
export function isRefusal(error: unknown): error is ProviderError {
  if (error instanceof ApiError) return !FATAL_STATUSES.includes(error.reply.status);
  return error instanceof ProviderError && !FATAL_CODES.includes(error.code);
}

export function reasonOf({ detail }: ProviderError): string {
  return detail.replace(/\s+/g, " ");
}

/** It says whether a create that failed in this way may have made an object. */
export function isInDoubt(error: unknown): error is ProviderError {
  return error instanceof ProviderError && error.effect !== "none";
}
