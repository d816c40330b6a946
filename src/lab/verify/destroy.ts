import type { ObjectValue } from "../../runtime/values/index.js";
import { isSingleton, type Leftover } from "../sandbox/index.js";
import { quietCall } from "../sandbox/object-calls.js";
import { describe, type EngineJob, runJob } from "./batch.js";
import type { TestObject } from "./instance.js";
import type { Run } from "./run.js";
import { ServerObject } from "./server-object.js";
import { messageOf, stateShaped } from "./subject.js";
import type { Workspace } from "./workspace.js";

/** A singleton's delete only resets it. */
function vanishes({ chosen: { resource } }: TestObject): boolean {
  return resource.operations.delete !== undefined && !isSingleton(resource);
}

/**
 * The destroyer deletes all that the run made, whatever became of it, and checks that the subjects
 * are gone.
 */
export class Destroyer {
  readonly #state: ReadonlyMap<string, ObjectValue>;
  /** Each object that is not known to be gone has the reason why it may still be there. */
  readonly #left = new Map<TestObject, string>();
  /** By this copy of the state from before, the objects can still be read. */
  readonly #before: Workspace;

  constructor(private readonly run: Run) {
    this.#state = run.workspace.state();
    this.#before = run.workspace.fork("destroyed", () => true);
    for (const one of run.instances) {
      if (this.#state.has(one.address)) this.#left.set(one, "it was not deleted");
    }
  }

  /** Subjects go first, or a parent's deletion could hide that theirs does nothing. */
  async all(): Promise<void> {
    const existing = [...this.#left.keys()];
    const subjects = existing.filter(({ role }) => role === "subject");
    const deleted = await this.#destroy(subjects);
    for (const one of deleted.filter((it) => !vanishes(it))) {
      const { resource } = one.chosen;
      one.steps.destroy = resource.operations.delete
        ? { status: "passed" }
        : { status: "empty", message: "It has no delete." };
      this.#left.set(
        one,
        isSingleton(resource) ? "its earlier values are lost" : "it has no delete",
      );
    }
    const isChild = (one: TestObject): boolean => one.chosen.resource.versioning?.role === "child";
    for (const one of deleted.filter(vanishes).filter(isChild)) await this.#expectOutOfDraft(one);
    await this.#expectGone(deleted.filter((one) => vanishes(one) && !isChild(one)));

    const parents = await this.#destroy(existing.filter(({ role }) => role === "parent"));
    for (const one of parents) {
      if (vanishes(one)) this.#left.delete(one);
      else this.#left.set(one, "it has no delete");
    }
    // What could not be deleted by itself has often gone with its parent.
    const orphans = [...this.#left.keys()].filter((one) => one.parents.length > 0);
    if (!this.run.isMock) await this.#read(orphans, () => undefined);
  }

  leftovers(): Leftover[] {
    const stored = [...this.#left].map(([one, reason]) => ({
      resource: one.chosen.name,
      id: one.importId(this.#state.get(one.address) ?? {}) ?? "(no id)",
      reason,
      isExpected: !vanishes(one),
    }));
    const lost = [...this.run.doubtful].map((instance) => ({
      resource: instance.chosen.name,
      id: `(named with ${instance.suffix})`,
      reason: "its create gave no id, so it may exist",
    }));
    return [...stored, ...lost, ...this.run.scratch.leftovers];
  }

  /** The result holds the objects that the provider let go without an error. */
  async #destroy(members: readonly TestObject[]): Promise<TestObject[]> {
    const { workspace } = this.run;
    const refused = new Set<TestObject>();
    const job: EngineJob = {
      ...this.#job(workspace, ["destroy", "-refresh=false"]),
      pending: (one) => !refused.has(one),
      blame: (one, errors) => {
        refused.add(one);
        // In the state it would hold up its parents.
        workspace.forget([one.address]);
        this.#left.set(one, "its delete failed");
        this.#fail(one, errors.map(describe).join("\n\n"));
      },
      onEvent: members[0]?.role === "subject" ? this.#progress(members) : undefined,
    };
    await runJob(job, members);
    const remaining = workspace.state();
    return members.filter((one) => !refused.has(one) && !remaining.has(one.address));
  }

  /** The listener counts the members that the engine has dealt with. */
  #progress(members: readonly TestObject[]): EngineJob["onEvent"] {
    const waiting = new Set(members.map(({ address }) => address));
    this.run.onProgress("destroy", 0, members.length);
    return ({ type, hook }) => {
      if (/_(complete|errored)$/.test(type) && waiting.delete(hook?.resource.addr ?? ""))
        this.run.onProgress("destroy", members.length - waiting.size, members.length);
    };
  }

  /** No destroy puts a version live, so only the draft shows that a child is deleted. */
  async #expectOutOfDraft(one: TestObject): Promise<void> {
    const { resource } = one.chosen;
    const state = stateShaped(resource.attributes, this.#state.get(one.address) ?? {});
    const call = quietCall(this.run.abandon);
    this.#left.set(one, "it is still in an earlier version");
    try {
      const isHeld = await new ServerObject(resource, this.run.client).isInDraft(state, call);
      if (isHeld) this.#fail(one, "After the delete, the draft still has it.");
      else if (isHeld === false) one.steps.destroy = { status: "passed" };
      else one.steps.destroy = { status: "empty", message: "No draft is left to show it." };
    } catch (error) {
      const message = messageOf(error);
      if (message === undefined) throw error;
      this.#fail(one, message);
    }
  }

  async #expectGone(members: readonly TestObject[]): Promise<void> {
    await this.#read(members, (one, problem) => {
      this.#left.set(one, "it was deleted, but is not seen to be gone");
      this.#fail(one, problem);
    });
    for (const one of members) {
      if (!this.#left.has(one)) one.steps.destroy = { status: "passed" };
    }
  }

  /** With no configuration, the plan deletes exactly the objects that a read still finds. */
  async #read(
    members: readonly TestObject[],
    onProblem: (instance: TestObject, problem: string) => void,
  ): Promise<void> {
    const unreadable = new Set<TestObject>();
    const wanted = new Set(members.map(({ address }) => address));
    const workspace = this.#before.fork("read", (address) => wanted.has(address));
    const job: EngineJob = {
      ...this.#job(workspace, ["plan"]),
      pending: (one) => !unreadable.has(one),
      blame(one, errors) {
        unreadable.add(one);
        const reason = errors.map(describe).join("\n\n");
        onProblem(one, `After the delete, a read fails and does not say "gone". ${reason}`);
      },
      finish: (some, { actions }) => {
        for (const one of some) {
          if (actions.has(one.address)) onProblem(one, "After the delete, a read still finds it.");
          else this.#left.delete(one);
        }
      },
    };
    await runJob(job, members);
  }

  /** A parent that stays is a leftover, and no fault of the subjects inside it. */
  #fail(one: TestObject, message: string): void {
    one.steps.destroy = { status: "failed", message };
  }

  #job(workspace: Workspace, args: readonly string[]): Omit<EngineJob, "blame" | "pending"> {
    return { workspace, signal: this.run.abandon, args, config: () => new Map() };
  }
}
