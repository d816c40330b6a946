import { ApiError } from "../http/reply.js";
import { textsIn } from "../values/parts.js";
import { member, type ObjectValue } from "../values/value.js";
import { childKey, keyTexts, type TypedKind } from "./kinds.js";

/** A job is one write or deletion of a child in a draft. */
export interface ChildJob {
  readonly kind: TypedKind;
  readonly child: ObjectValue;
  readonly isDeletion: boolean;
  run(): Promise<unknown>;
  /** A job cannot be started again once the API has accepted a part of it. */
  canRepeat?(): boolean;
}

export type JobOutcome = { readonly job: ChildJob } & ({ readonly error: unknown } | object);

/** In a refusal, the API turns a request down in a way that a broken reference could explain. */
export function isRefusal(error: unknown): boolean {
  return error instanceof ApiError && [400, 404, 409, 422].includes(error.reply.status);
}

type ChildOfKind = Pick<ChildJob, "kind" | "child">;

/** Only an attribute that is declared as a reference counts, and it must hold the key of `target`. */
export function refersTo({ kind, child }: ChildOfKind, target: ChildOfKind): boolean {
  return Object.entries(kind.references ?? {}).some(
    ([attribute, name]) =>
      name === target.kind.name &&
      textsIn(member(child, attribute)).includes(keyTexts(target.kind, target.child).at(-1) ?? ""),
  );
}

/** Any text of `holder` that is a key of `target` may be a reference. */
export function mentions({ child }: ChildOfKind, target: ChildOfKind): boolean {
  const texts = textsIn(child);
  return keyTexts(target.kind, target.child).some((key) => texts.includes(key));
}

function freesKeyFor(deletion: ChildJob, write: ChildJob): boolean {
  if (deletion.kind.name !== write.kind.name) return false;
  const key = childKey(write.kind, write.child);
  return key !== undefined && key === childKey(deletion.kind, deletion.child);
}

/** A child is written after those that it refers to, and deleted after those that refer to it. */
function follows(job: ChildJob, other: ChildJob): boolean {
  if (job.isDeletion) return other.isDeletion && refersTo(other, job);
  return other.isDeletion ? freesKeyFor(other, job) : refersTo(job, other);
}

/** Writes go by rank, and then deletions in reverse. */
function inTurn(a: ChildJob, b: ChildJob): number {
  if (a.isDeletion !== b.isDeletion) return a.isDeletion ? 1 : -1;
  return (a.kind.rank - b.kind.rank) * (a.isDeletion ? -1 : 1);
}

/** A refused job gives way to others this often at most, which also ends a cycle. */
const MAX_DELAYS = 3;

/** Both layouts queue the jobs for one draft here. */
export class WriteQueue {
  private waiting: ChildJob[] = [];
  /** For each refused job, the jobs that it gave way to each time. */
  private readonly delays = new Map<ChildJob, ChildJob[][]>();

  add(...jobs: readonly ChildJob[]): void {
    this.waiting = [...this.waiting, ...jobs].sort(inTurn);
  }

  /** Jobs run until one has ended. The result is undefined if none waits. */
  async runNext(): Promise<JobOutcome | undefined> {
    for (let job = this.take(); job; job = this.take()) {
      try {
        await job.run();
        return { job };
      } catch (error) {
        if (!isRefusal(error) || !this.delay(job)) return { job, error };
      }
    }
    return undefined;
  }

  private take(): ChildJob | undefined {
    const isReady = (job: ChildJob): boolean => {
      const awaited = this.delays.get(job)?.at(-1) ?? [];
      return !this.waiting.some(
        (one) => one !== job && (awaited.includes(one) || follows(job, one)),
      );
    };
    return this.waiting.splice(Math.max(this.waiting.findIndex(isReady), 0), 1)[0];
  }

  /** A refused job goes after the waiting ones that an undeclared reference may tie it to. */
  private delay(job: ChildJob): boolean {
    const earlier = this.delays.get(job) ?? [];
    const awaited = this.waiting.filter((other) =>
      job.isDeletion
        ? !other.isDeletion || mentions(other, job)
        : !other.isDeletion && mentions(job, other),
    );
    // A sibling that is to go may hold what a write needs, such as a port or a part of its path.
    if (awaited.length === 0 && !job.isDeletion && !earlier.flat().some((one) => one.isDeletion))
      awaited.push(
        ...this.waiting.filter((one) => one.isDeletion && one.kind.name === job.kind.name),
      );
    if (awaited.length === 0 || earlier.length >= MAX_DELAYS || job.canRepeat?.() === false)
      return false;
    this.delays.set(job, [...earlier, awaited]);
    this.add(job);
    return true;
  }
}

/** The first job that fails stops the rest. */
export async function runInOrder(jobs: readonly ChildJob[]): Promise<void> {
  const queue = new WriteQueue();
  queue.add(...jobs);
  for (let ended = await queue.runNext(); ended; ended = await queue.runNext()) {
    if ("error" in ended) throw ended.error;
  }
}
