import type { Call } from "../base/errors.js";
import type { Change } from "../lifecycle/remote.js";
import type { ObjectValue } from "../values/value.js";
import { Draft, type OpenDraft } from "./draft.js";
import type { VersionHistory } from "./history.js";
import type { TypedKind } from "./kinds.js";
import { ALL_MISSING } from "./marker.js";
import type { VersionApi } from "./version-api.js";
import type { WriteLock } from "./write-lock.js";
import { type ChildJob, isRefusal, type JobOutcome, WriteQueue } from "./write-queue.js";

/** This process has written the flat child, and knows what its configuration means. */
export interface WrittenChild {
  readonly kind: TypedKind;
  /** The child's state has the id that the child has in the draft. */
  readonly at: ObjectValue;
  readonly change: Change;
}

/** A parent's flat children and their activation share one draft within a process. */
export class FlatDraft {
  /** A write is late once this apply's activation has run. */
  isLate = false;
  /** By name, the children that were written to the draft. */
  readonly written = new Map<string, WrittenChild>();
  /** By name, the children that the activation has deleted, or whose key a new child has taken. */
  readonly deleted = new Set<string>();
  /** By name, the children that their own resources have deleted. */
  readonly removed = new Set<string>();
  /** By name, the components of the activation that has run. */
  activated: readonly string[] = [];
  /** By name, the children that have left the state, and that the activation must delete. */
  postponed: readonly string[] = [];
  /** These writes wait for a sibling which the engine had not started. */
  readonly deferred: ChildJob[] = [];

  private draft: Draft;
  /** The draft is listed and has its marker. */
  private isClaimed = false;
  /** The marker names these deletions, and says whether a listing could show each. */
  private readonly marked = new Map<string, { isListed: boolean }>();
  private isMarkerFull = false;
  private readonly queue = new WriteQueue();
  private readonly outcomes = new Map<ChildJob, JobOutcome>();
  private listing: Promise<VersionHistory | null> | undefined;

  constructor(
    private readonly api: VersionApi,
    private readonly lock: WriteLock,
  ) {
    this.draft = new Draft(api);
  }

  get life(): Draft {
    return this.draft;
  }

  get opened(): OpenDraft | undefined {
    return this.draft.opened;
  }

  /**
   * Versions are listed once for all readers. The result is null if `exists` or the listing says
   * that the parent is gone.
   */
  history(exists: () => Promise<boolean>, call: Call): Promise<VersionHistory | null> {
    const list = async (): Promise<VersionHistory | null> => {
      const history = (await exists()) ? await this.api.history(call) : null;
      // Until then nothing tells whether the children's last writes go live.
      return history?.pending === undefined ? history : this.api.settledHistory(call);
    };
    this.listing ??= list().catch((error: unknown) => {
      this.listing = undefined;
      throw error;
    });
    return this.listing;
  }

  /**
   * The first writer clones the draft. The caller holds the parent's lock. A draft that has failed
   * still takes writes, so that each child reports its own error.
   */
  async open(call: Call): Promise<OpenDraft> {
    const { state } = this.draft;
    if (state.phase === "failed" && !this.isClaimed) throw state.error;
    if (this.opened) return this.opened;
    const history = await this.api.settledHistory(call);
    const opened = await this.draft.open(history, { source: history.source }, call);
    this.isClaimed = true;
    return opened;
  }

  /** A child's job runs in its turn among the siblings that have arrived by then. */
  async run(job: ChildJob, call: Call): Promise<void> {
    // The clone comes first, and the siblings that arrive meanwhile join the queue.
    await this.lock.run(async () => {
      await this.open(call);
      this.queue.add(job);
    });
    while (!this.outcomes.has(job)) {
      await this.lock.run(async () => {
        const ended = this.outcomes.has(job) ? undefined : await this.queue.runNext();
        if (ended) this.outcomes.set(ended.job, ended);
      });
    }
    const outcome = this.outcomes.get(job);
    this.outcomes.delete(job);
    if (outcome && "error" in outcome) throw outcome.error;
  }

  /** The draft's marker records which deletions are left to the activation. */
  async postpone(names: readonly string[], call: Call): Promise<void> {
    const postponed = [...new Set(names)];
    await this.mark(postponed, call);
    this.postponed = postponed;
  }

  /** A deleted child leaves the state, so only the marker can tell a later run of it. */
  async markDeletion(name: string, isListed: boolean, call: Call): Promise<void> {
    this.marked.set(name, { isListed });
    if (!this.isMarkerFull || !isListed) await this.mark(this.postponed, call);
  }

  /** Where the API refuses so many names, one sign stands for those that a listing can show. */
  private async mark(owed: readonly string[], call: Call): Promise<void> {
    const { version, source } = (await this.open(call)).release;
    const write = async (isFull: boolean): Promise<void> => {
      const deleted = [...this.marked].map(([name, { isListed }]) =>
        isListed && isFull ? ALL_MISSING : name,
      );
      const postponed = [...new Set([...owed, ...deleted])];
      await this.api.mark({ draft: version, source, postponed }, call);
      this.isMarkerFull = isFull;
    };
    await write(this.isMarkerFull).catch((error: unknown) => {
      if (this.isMarkerFull || !isRefusal(error)) throw error;
      return write(true);
    });
  }

  /** No child is written or deleted after this. */
  close(components: readonly string[]): void {
    this.activated = components;
    this.draft = new Draft(this.api);
    this.listing = undefined;
    this.postponed = [];
    this.isLate = true;
    this.isClaimed = false;
  }
}
