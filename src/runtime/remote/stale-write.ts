import { hasAttribute } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import type { Operation } from "../../definition/operation.js";
import { ApiError } from "../http/reply.js";

const MAX_TRIES = 3;

/** The write then succeeds only if the object is still as it was read (RFC 9110, 13.1.1). */
export function withIfMatch(write: Operation, etag: string | undefined): Operation {
  if (!write.ifMatch || etag === undefined) return write;
  return { ...write, headers: { "If-Match": { value: etag }, ...write.headers } };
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
