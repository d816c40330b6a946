import { unlessAborted } from "../base/deadline.js";
import type { Call } from "../base/errors.js";

/** Each parent maps to the end of the last write that is queued for it. */
const queues = new Map<string, Promise<unknown>>();

/** A write waits until the earlier ones to the same parent have ended, whatever their resource. */
export async function withParentLock<Result>(
  parent: string | undefined,
  call: Call,
  write: () => Promise<Result>,
): Promise<Result> {
  if (parent === undefined) return write();
  const earlier = queues.get(parent) ?? Promise.resolve();
  const result = unlessAborted(earlier, call.signal, "It was waiting for another write.").then(
    write,
  );
  const ended = Promise.allSettled([earlier, result]);
  queues.set(parent, ended);
  try {
    return await result;
  } finally {
    void ended.then(() => queues.get(parent) === ended && queues.delete(parent));
  }
}
