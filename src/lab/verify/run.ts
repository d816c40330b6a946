import { kindIn } from "../../runtime/api.js";
import type { Interrupts } from "../sandbox/index.js";
import { concerns } from "./batch.js";
import type { EngineDiagnostic, EngineEvent } from "./engine.js";
import type { Instance } from "./instance.js";
import type { Step } from "./result.js";
import type { Workspace } from "./workspace.js";

export type OnProgress = (step: Step, done: number, total: number) => void;

export interface RunOptions extends Interrupts {
  readonly workspace: Workspace;
  readonly instances: readonly Instance[];
  readonly isMock: boolean;
  readonly onProgress: OnProgress;
}

/** The mock answers at once, so a longer wait is one for something that will not happen. */
const MOCK_TIMEOUT = "60s";
/** The engine's own error for a provider that died, which has no code. */
const PROVIDER_DIED = "Plugin did not respond";

function mayHaveCreated({ summary, detail }: EngineDiagnostic): boolean {
  return summary === PROVIDER_DIED || kindIn(detail).effect !== "none";
}

/** This is what the steps of one run share. */
export class Run {
  readonly workspace: Workspace;
  readonly instances: readonly Instance[];
  readonly isMock: boolean;
  readonly stop: AbortSignal;
  readonly abandon: AbortSignal;
  /** Every `timeouts` block gets this value. */
  readonly timeout: string | undefined;
  /** Objects that the server may have although the state does not. */
  readonly doubtful = new Set<Instance>();

  constructor(private readonly options: RunOptions) {
    this.workspace = options.workspace;
    this.instances = options.instances;
    this.isMock = options.isMock;
    this.stop = options.stop;
    this.abandon = options.abandon;
    this.timeout = options.isMock ? MOCK_TIMEOUT : undefined;
  }

  /** A parent's failure is that of every subject inside it. */
  fail(instance: Instance, step: Step, message: string): void {
    const { name } = instance.chosen;
    for (const one of this.instances) {
      if (one !== instance && (one.hasFailed || !one.lineage().includes(instance))) continue;
      const prefix = one === instance ? "" : `Its parent ${name} failed. `;
      if (one.steps[step]?.status === "failed") continue;
      one.steps[step] = { status: "failed", message: prefix + message };
    }
  }

  noteLostCreates(errors: readonly EngineDiagnostic[]): void {
    const doubts = errors.filter(mayHaveCreated);
    const state = this.workspace.state();
    for (const instance of this.instances) {
      if (state.has(instance.address) || !doubts.some((one) => concerns(one, instance))) continue;
      this.doubtful.add(instance);
    }
  }

  /** It counts the members that the engine has dealt with. */
  progress(step: Step, members: readonly Instance[]): (event: EngineEvent) => void {
    const waiting = new Set(members.map(({ address }) => address));
    const report = (): void => {
      this.options.onProgress(step, members.length - waiting.size, members.length);
    };
    if (members.length > 0 && !(this.stop.aborted && step !== "destroy")) report();
    return ({ type, hook }) => {
      if (/_(complete|errored)$/.test(type) && waiting.delete(hook?.resource.addr ?? "")) report();
    };
  }
}
