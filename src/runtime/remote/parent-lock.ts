import { unlessAborted } from "../base/deadline.js";
import type { Call } from "../base/errors.js";

/** By parent, the end of the last write that has asked for its turn. */
const queues = new Map<string, Promise<unknown>>();

/** Runs a write once the earlier ones to the same parent have ended, whatever their resource. */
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
