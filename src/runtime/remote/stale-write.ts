import { hasAttribute } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import type { Operation } from "../../definition/operation.js";
import { ApiError } from "../http/reply.js";

const MAX_TRIES = 3;

/**
 * The write then succeeds only if the object is still as it was read. A weak tag never matches
 * (RFC 9110, 13.1.1), so without a strong one a required header only says that the object exists.
 */
export function withIfMatch(write: Operation, etag: string | undefined): Operation {
  const strong = etag?.startsWith("W/") ? undefined : etag;
  const value = strong ?? (write.ifMatch === "required" ? "*" : undefined);
  if (!write.ifMatch || value === undefined) return write;
  return { ...write, headers: { "If-Match": { value }, ...write.headers } };
}

/** `work` runs again if the object changed under it, and must then start from a new read. */
export async function retryOnStaleWrite<Result>(
  attributes: Attributes,
  { ifMatch, method }: Operation,
  work: (isAgain: boolean) => Promise<Result>,
): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await work(tries > 1);
    } catch (error) {
      const status = error instanceof ApiError ? error.reply.status : 0;
      const sendsLock =
        method !== "DELETE" && hasAttribute({ kind: "object", attributes }, (one) => !!one.lock);
      const hasChanged = status === 412 ? (ifMatch ?? sendsLock) : status === 409 && sendsLock;
      if (!hasChanged || tries === MAX_TRIES) throw error;
    }
  }
}
