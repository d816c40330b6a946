import { mapRecord } from "../../definition/records.js";
import type { Versions } from "../../definition/versioning.js";
import { ApiError } from "../http/reply.js";
import { sleep } from "../base/deadline.js";
import type { Call } from "../base/errors.js";
import { textsIn } from "../values/parts.js";
import type { ObjectValue } from "../values/value.js";

/** How long a refused write waits for a sibling that it names. It holds one of the engine's slots. */
const WAIT_MS = 2000;
const PAUSE_MS = 50;
/** The longest chain of references that is put in order. It also ends a cycle. */
const MAX_DELAYS = 3;

/** Whether the API turned a request down in a way that a broken reference could explain. */
export function isRefusal(error: unknown): boolean {
  return error instanceof ApiError && [400, 404, 409, 422].includes(error.reply.status);
}

/** The texts by which siblings can name a flat child: its address below the parent. */
export function keysOf(
  child: ObjectValue,
  address: readonly string[],
  versions: Versions,
): string[] {
  const isKey = (name: string): boolean => address.includes(name) && !(name in versions.parameters);
  return textsIn(mapRecord(child, (value, name) => (isKey(name) ? value : undefined)));
}

/**
 * Repeats a refused write if a sibling that it names is written soon after. Where the name is
 * plain text and no reference, the engine cannot know to start that sibling first.
 * `writtenKeys` grows with each write to the draft.
 */
export async function afterNamedSiblings<Result>(
  child: ObjectValue,
  writtenKeys: readonly string[],
  call: Call,
  write: () => Promise<Result>,
): Promise<Result> {
  const named = new Set(textsIn(child));
  for (;;) {
    try {
      return await write();
    } catch (error) {
      if (!isRefusal(error)) throw error;
      const seen = writtenKeys.length;
      for (
        let waited = 0;
        !writtenKeys.slice(seen).some((key) => named.has(key));
        waited += PAUSE_MS
      ) {
        if (waited >= WAIT_MS) throw error;
        await sleep(PAUSE_MS, call.signal, "A write had been refused.");
      }
    }
  }
}

/** Runs jobs in turn. One that is refused is tried again after the last job that it `awaits`. */
export async function inWorkableOrder<Job>(
  jobs: readonly Job[],
  awaits: (job: Job, later: Job) => boolean,
  run: (job: Job) => Promise<unknown>,
): Promise<void> {
  const queue = [...jobs];
  for (const [at, job] of queue.entries()) {
    try {
      await run(job);
    } catch (error) {
      const last = isRefusal(error) ? queue.findLastIndex((other) => awaits(job, other)) : -1;
      const tries = queue.filter((other) => other === job).length;
      if (last <= at || tries > MAX_DELAYS) throw error;
      queue.splice(last + 1, 0, job);
    }
  }
}
