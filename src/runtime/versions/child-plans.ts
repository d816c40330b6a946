import { isDeepStrictEqual } from "node:util";
import { type Call, ProviderError } from "../base/errors.js";
import { PollTimer } from "../calls/poll-timer.js";
import type { Notes } from "../lifecycle/notes.js";
import type { VersionRecord } from "../lifecycle/private-state.js";
import type { Instance } from "../lifecycle/types.js";
import { tryParseJson } from "../values/json.js";
import { elementsOf, type ObjectValue } from "../values/value.js";
import { formatName, formatRevision, type Revision, showName } from "./revision.js";

/**
 * After this long without a call for a child, the engine is taken to have no more of them. It never
 * says so, and makes no call at all for a child that was taken out of the state.
 */
const QUIET_MS = 400;

/** A state has this child. A new child with the same key would take its place. */
export interface StoredChild extends Revision {
  readonly key: string | undefined;
}

/**
 * This class holds what the process of a plan has seen of one parent's flat children.
 *
 * Under `create_before_destroy` the engine deletes a child after the activation, and the process of
 * the apply is not told of it before. It plans anew, so only refreshed private state reaches it. The
 * activation's refresh therefore records the deletions, and a plan fails if that has missed one.
 * A new child has no private state, so only a note can tell it that it replaces another.
 */
export class ChildPlans {
  hasChangedChild = false;
  hasIdleActivation = false;

  private readonly reads = new Set<Promise<unknown>>();
  /** These names have been refreshed. */
  private readonly found = new Map<string, StoredChild>();
  /** These names have a plan, or are gone. */
  private readonly settled = new Set<string>();
  private readonly destroyed = new Map<string, StoredChild>();
  /** By name, the children that are configured. */
  private readonly configured = new Map<string, { child: StoredChild; config: ObjectValue }>();
  private readonly replaced: StoredChild[] = [];
  private readonly createdKinds = new Set<string>();
  private taken: Promise<StoredChild[]> | undefined;
  private isMissed: (name: string) => boolean = () => false;

  constructor(private readonly notes: Notes) {}

  async reading(
    current: Instance,
    read: Promise<Instance | null>,
    childIn: (instance: Instance) => StoredChild | undefined,
  ): Promise<Instance | null> {
    this.reads.add(read);
    const result = await read.finally(() => this.reads.delete(read));
    const child = childIn(result ?? current);
    if (child && result) this.found.set(formatName(child), child);
    else if (child) this.settled.add(formatName(child));
    return result;
  }

  keep(child: StoredChild, config: ObjectValue): void {
    this.settled.add(formatName(child));
    this.configured.set(formatName(child), { child, config });
  }

  /** The engine plans a replacement as an update, and then the same configuration as a create. */
  async create(resource: string, config: ObjectValue): Promise<void> {
    this.createdKinds.add(resource);
    for (const one of this.configured.values()) {
      if (one.child.resource === resource && isDeepStrictEqual(one.config, config))
        this.replaced.push(one.child);
    }
    await this.leaving();
  }

  destroy(child: StoredChild): void {
    this.settled.add(formatName(child));
    this.destroyed.set(formatName(child), child);
    this.expectNoneMissed();
  }

  /** The activation's plan comes last, and tells the apply which children a new one may replace. */
  async noteLeaving(components: readonly string[]): Promise<void> {
    await this.leaving();
    const tainted = [...this.found].flatMap(([name, child]) =>
      this.settled.has(name) ? [] : [child],
    );
    const leaving = [...this.destroyed.values(), ...this.replaced, ...tainted].filter(
      (child) =>
        this.createdKinds.has(child.resource) && !components.includes(formatRevision(child)),
    );
    if (leaving.length > 0) await this.notes.write({}, Buffer.from(JSON.stringify(leaving)));
  }

  /**
   * The first process that plans a create takes the note away, so a later plan leaves its own or
   * none. The result is empty where the plan was made in another folder, or without the activation.
   */
  leaving(): Promise<StoredChild[]> {
    return (this.taken ??= this.notes.read({}).then(async (note = new Uint8Array()) => {
      await this.notes.remove({});
      return elementsOf(tryParseJson(Buffer.from(note).toString())) as unknown as StoredChild[];
    }));
  }

  /**
   * The outlook waits for the plans of removed children, which the engine does not order, and sums
   * them up.
   */
  async outlook(
    components: readonly Revision[],
    call: Call,
  ): Promise<Required<Pick<VersionRecord, "doomed" | "staying">>> {
    const isOpen = (name: string): boolean => !this.settled.has(name);
    const progress = (): number => this.found.size + this.settled.size;
    for (let [timer, seen] = [new PollTimer(call.signal), progress()]; ;) {
      while (this.reads.size > 0) await Promise.allSettled(this.reads);
      if (seen !== progress()) [timer, seen] = [new PollTimer(call.signal), progress()];
      const names = [...components.map(formatName), ...this.found.keys()];
      if (!names.some(isOpen) || timer.waitedMs >= QUIET_MS) break;
      await timer.pause("The engine had not planned all the children.");
    }
    // A child is also refreshed without a plan of its own in a mere refresh, and when it is tainted.
    const isPlan = this.hasChangedChild || this.destroyed.size > 0;
    const isForgotten = (child: Revision): boolean =>
      !this.found.has(formatName(child)) || (isPlan && !this.createdKinds.has(child.resource));
    return {
      doomed: [...this.destroyed.values()].map(formatRevision),
      staying: components.filter(isForgotten).map(formatName).filter(isOpen),
    };
  }

  /** From now on the plan fails if it destroys a child whose name `isMissed`. */
  watch(isMissed: (name: string) => boolean): void {
    this.isMissed = isMissed;
    this.expectNoneMissed();
  }

  private expectNoneMissed(): void {
    const [, child] = [...this.destroyed].find(([name]) => this.isMissed(name)) ?? [];
    if (!child) return;
    throw new ProviderError(
      "A deletion would miss the activation",
      `This plan deletes ${showName(child)}, and the activation's refresh has not seen that. Plan again, with a refresh. If that does not help, first apply with -target for that child, and then without.`,
    );
  }
}
