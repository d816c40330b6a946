import { type HclBlock, hclFile } from "../../generator/samples/index.js";
import { kindIn } from "../../runtime/api.js";
import type { ObjectValue } from "../../runtime/values/index.js";
import { concerns, describe, runJob } from "./batch.js";
import type { EngineDiagnostic } from "./engine.js";
import type { TestObject } from "./instance.js";
import type { Run } from "./run.js";
import type { EnginePlanChange, Workspace } from "./workspace.js";

/** `import` plans in a state that has only the parents, and `data` applies in an empty one. */
export type EngineCommand = "create" | "plan" | "apply" | "import" | "data";

/** The result says what one engine run did to one object. */
export interface RoundResult {
  readonly errors: readonly EngineDiagnostic[];
  /** The errors are this parent's. */
  readonly parent?: TestObject;
  readonly warnings: readonly string[];
  /** The action is undefined where nothing was planned. */
  readonly action?: string;
  /** A plan that is not empty gives its values. */
  readonly change?: EnginePlanChange;
  /** A child of this activation has a change of its own, for which that child answers. */
  readonly follows: boolean;
  readonly state: ReadonlyMap<string, ObjectValue>;
}

/** A step ends with this once the run is stopped. */
export class Stopped extends Error {}

interface Request {
  readonly command: EngineCommand;
  readonly blocks: readonly HclBlock[] | undefined;
  readonly resolve: (outcome: RoundResult) => void;
  readonly reject: (error: unknown) => void;
}

const ARGUMENTS: Readonly<Record<EngineCommand, readonly string[]>> = {
  create: ["apply", "-refresh=false"],
  plan: ["plan"],
  apply: ["apply"],
  import: ["plan"],
  data: ["apply"],
};

/** The engine gives this error, which has no code, for a provider that died. */
const PROVIDER_DIED = "Plugin did not respond";

/** A step is written for one object. The engine runs once for all objects that wait for it. */
export class Rounds {
  readonly #waiting = new Map<TestObject, Request>();
  #working = 0;

  constructor(private readonly run: Run) {}

  /** The tasks work side by side. This ends when all have, and then throws the first error. */
  async together(tasks: readonly (() => Promise<void>)[]): Promise<void> {
    this.#working = tasks.length;
    const ends = await Promise.allSettled(
      tasks.map((task) =>
        task().finally(() => {
          this.#pause();
        }),
      ),
    );
    for (const end of ends) if (end.status === "rejected") throw end.reason;
  }

  /** @param blocks These stand in place of the object's resource block. */
  request(
    instance: TestObject,
    command: EngineCommand,
    blocks?: readonly HclBlock[],
  ): Promise<RoundResult> {
    return new Promise((resolve, reject) => {
      this.#waiting.set(instance, { command, blocks, resolve, reject });
      this.#pause();
    });
  }

  /** Plans go last, since an object that applies again will want one too. */
  #pause(): void {
    const all = [...this.#waiting];
    const [, first] = all.find(([, { command }]) => command !== "plan") ?? all[0] ?? [];
    if (--this.#working > 0 || !first) return;
    const requests = new Map(all.filter(([, { command }]) => command === first.command));
    for (const instance of requests.keys()) this.#waiting.delete(instance);
    void this.#round(first.command, requests).then(
      (outcomes) => {
        this.#working += requests.size;
        for (const [instance, { resolve, reject }] of requests) {
          const outcome = outcomes.get(instance);
          if (outcome && !this.run.stop.aborted) resolve(outcome);
          else reject(new Stopped());
        }
      },
      (error: unknown) => {
        this.#working += requests.size;
        for (const { reject } of requests.values()) reject(error);
      },
    );
  }

  async #round(
    command: EngineCommand,
    requests: ReadonlyMap<TestObject, Request>,
  ): Promise<Map<TestObject, RoundResult>> {
    const { run } = this;
    // A child's change counts only once its activation has put it live.
    const activations = run.instances.filter(
      (one) =>
        command === "apply" && !one.hasFailed && one.components.some((it) => requests.has(it)),
    );
    const members = [...new Set([...requests.keys(), ...activations])];
    const refused = new Set<TestObject>();
    const workspace = this.#workspaceFor(command);
    const ended = new Map<TestObject, Pick<RoundResult, "errors" | "parent" | "change">>();
    const actions = new Map<string, string>();
    const warnings: EngineDiagnostic[] = [];
    const isDone = new Set<string>();
    await runJob(
      {
        workspace,
        signal: run.stop,
        args: ARGUMENTS[command],
        isWhole: command === "data",
        config: (some) => this.#files(command, some, requests, refused),
        // What an apply has finished needs no second run because another object failed.
        pending: (one) => !ended.has(one) && !isDone.has(one.address),
        onEvent({ type, hook }) {
          const isWritten = type === "apply_complete" && hook?.action !== "delete";
          if (hook && isWritten) isDone.add(hook.resource.addr);
        },
        observe(outcome) {
          for (const [address, action] of outcome.actions) {
            if (action !== "import" && !actions.has(address)) actions.set(address, action);
          }
          warnings.push(...outcome.warnings);
          if (command === "create" || command === "apply") noteLostCreates(run, outcome.errors);
        },
        blame(blamed, errors) {
          for (const one of members.filter((it) => it.lineage().includes(blamed))) {
            ended.set(one, { errors, ...(one !== blamed && { parent: blamed }) });
          }
          // The others go live beside the child as it was. If that fails too, nothing can.
          const isAgain = refused.has(blamed) || !requests.has(blamed) || !blamed.applied;
          refused.add(blamed);
          for (const one of members.filter(({ components }) => components.includes(blamed))) {
            if (isAgain) ended.set(one, { errors, parent: blamed });
          }
        },
        async finish(some) {
          const isShown =
            ARGUMENTS[command][0] === "plan" && some.some(({ address }) => actions.has(address));
          const changes = isShown ? await workspace.plannedChanges(run.stop) : undefined;
          for (const one of some) ended.set(one, { errors: [], change: changes?.get(one.address) });
        },
      },
      members,
    );
    const state = workspace.state();
    for (const one of command === "create" || command === "apply" ? members : []) {
      if (!ended.get(one)?.errors.length) one.applied = one.current;
    }
    const outcomeOf = (one: TestObject): RoundResult => ({
      errors: [],
      ...ended.get(one),
      warnings: [...new Set(warnings.filter((it) => concerns(it, one)).map(describe))],
      action: actions.get(one.address),
      follows: one.components.some(({ address }) => actions.has(address)),
      state,
    });
    return new Map(members.map((one) => [one, outcomeOf(one)]));
  }

  #workspaceFor(command: EngineCommand): Workspace {
    const { workspace } = this.run;
    if (command === "data") return workspace.fork(command, () => false);
    if (command !== "import") return workspace;
    return workspace.fork(command, (address) => address.endsWith(".parent"));
  }

  #files(
    command: EngineCommand,
    members: readonly TestObject[],
    requests: ReadonlyMap<TestObject, Request>,
    refused: ReadonlySet<TestObject>,
  ): Map<string, string> {
    const present = command === "data" ? members : members.flatMap((one) => [...one.company()]);
    return new Map(
      [...new Set(present)].map((one) => {
        const blocks = requests.get(one)?.blocks;
        const values = (refused.has(one) ? one.applied : undefined) ?? one.current;
        if (!blocks) one.config = hclFile([one.block(values, this.run.timeout)]);
        return [one.address, blocks ? hclFile(blocks) : one.config];
      }),
    );
  }
}

function noteLostCreates(run: Run, errors: readonly EngineDiagnostic[]): void {
  const doubts = errors.filter(
    ({ summary, detail }) => summary === PROVIDER_DIED || kindIn(detail).effect !== "none",
  );
  const state = run.workspace.state();
  for (const instance of run.instances.filter(({ address }) => !state.has(address))) {
    if (doubts.some((one) => concerns(one, instance))) run.doubtful.add(instance);
  }
}
