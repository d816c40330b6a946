import { type Call, ProviderError } from "../base/errors.js";
import { PollTimer } from "../calls/poll-timer.js";
import type { VersionRecord } from "../lifecycle/private-state.js";
import type { Instance } from "../lifecycle/types.js";
import {
  type ChildName,
  formatName,
  formatRevision,
  type Revision,
  revisionIn,
  showName,
} from "./revision.js";

/** After this long without a call for a child, the engine is taken to have no more of them. */
const QUIET_MS = 400;

/**
 * What the process of a plan has seen of one parent's flat children.
 *
 * Under `create_before_destroy` the engine deletes a child after the activation, and the process of
 * the apply is not told of it before. It plans anew, so only refreshed private state reaches it. The
 * activation's refresh therefore records the deletions, and a plan fails if that has missed one.
 */
export class ChildPlans {
  hasChangedChild = false;
  hasIdleActivation = false;

  private readonly reads = new Set<Promise<unknown>>();
  /** These names have been refreshed. */
  private readonly found = new Set<string>();
  /** These names have a plan, or are gone. */
  private readonly settled = new Set<string>();
  private readonly destroyed = new Map<string, Revision>();
  private readonly createdKinds = new Set<string>();
  private isMissed: (name: string) => boolean = () => false;

  async reading(current: Instance, read: Promise<Instance | null>): Promise<Instance | null> {
    this.reads.add(read);
    const result = await read.finally(() => this.reads.delete(read));
    const child = revisionIn((result ?? current).state);
    if (child) (result ? this.found : this.settled).add(formatName(child));
    return result;
  }

  keep(child: ChildName): void {
    this.settled.add(formatName(child));
  }

  create(resource: string): void {
    this.createdKinds.add(resource);
  }

  destroy(child: Revision): void {
    this.keep(child);
    this.destroyed.set(formatName(child), child);
    this.expectNoneMissed();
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
      const names = [...components.map(formatName), ...this.found];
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
      `This plan deletes ${showName(child)}, and the activation's refresh has not seen that. Plan again, with a refresh. If that does not help, first apply with the child as it was and among the components, and then make this change by itself.`,
    );
  }
}
