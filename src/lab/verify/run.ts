import type { DataSourceDefinition } from "../../definition/data-source.js";
import { type ApiClient, kindIn } from "../../runtime/api.js";
import type { Interrupts } from "../sandbox/index.js";
import { type ScratchRegistry, scratchRegistry } from "../sandbox/scratch-objects.js";
import { concerns } from "./batch.js";
import type { EngineDiagnostic, EngineEvent } from "./engine.js";
import type { TestObject } from "./instance.js";
import type { Step } from "./result.js";
import type { Workspace } from "./workspace.js";

export type OnProgress = (step: Step, done: number, total: number) => void;

export interface VerifyRunOptions extends Interrupts {
  readonly workspace: Workspace;
  readonly instances: readonly TestObject[];
  readonly isMock: boolean;
  readonly onProgress: OnProgress;
  /** The name is the provider's. */
  readonly provider: string;
  readonly dataSources: Readonly<Record<string, DataSourceDefinition>>;
  /** This client reaches the API without the provider. */
  readonly client: ApiClient;
  readonly hasHooks: boolean;
  readonly suffix: string;
}

/** The mock answers at once, so a longer wait is one for something that will not happen. */
const MOCK_TIMEOUT = "60s";
/** The engine gives this error, which has no code, for a provider that died. */
const PROVIDER_DIED = "Plugin did not respond";

const FIRST_TRIAL = parseInt("a00", 36);

function mayHaveCreated({ summary, detail }: EngineDiagnostic): boolean {
  return summary === PROVIDER_DIED || kindIn(detail).effect !== "none";
}

/** The steps of one verification share a run. */
export class Run {
  readonly workspace: Workspace;
  readonly instances: readonly TestObject[];
  readonly isMock: boolean;
  readonly onProgress: OnProgress;
  readonly provider: string;
  readonly dataSources: Readonly<Record<string, DataSourceDefinition>>;
  readonly client: ApiClient;
  readonly hasHooks: boolean;
  readonly stop: AbortSignal;
  readonly abandon: AbortSignal;
  /** Every `timeouts` block gets this value. */
  readonly timeout: string | undefined;
  /** The server may have these objects although the state does not. */
  readonly doubtful = new Set<TestObject>();

  /** The registry knows the objects that the run makes or leaves outside the state. */
  readonly scratch: ScratchRegistry;
  #trials = 0;

  constructor(options: VerifyRunOptions) {
    const { suffix, stop, abandon } = options;
    this.scratch = scratchRegistry(suffix, { stop, abandon });
    this.onProgress = options.onProgress;
    this.provider = options.provider;
    this.dataSources = options.dataSources;
    this.client = options.client;
    this.hasHooks = options.hasHooks;
    this.workspace = options.workspace;
    this.instances = options.instances;
    this.isMock = options.isMock;
    this.stop = options.stop;
    this.abandon = options.abandon;
    this.timeout = options.isMock ? MOCK_TIMEOUT : undefined;
  }

  /** Each is as long as an instance's suffix, and lies beyond all of those. */
  nextSuffix(): string {
    return this.scratch.suffix + (FIRST_TRIAL + this.#trials++).toString(36);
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
  progress(step: Step, members: readonly TestObject[]): (event: EngineEvent) => void {
    const waiting = new Set(members.map(({ address }) => address));
    const report = (): void => {
      this.onProgress(step, members.length - waiting.size, members.length);
    };
    if (members.length > 0 && !(this.stop.aborted && step !== "destroy")) report();
    return ({ type, hook }) => {
      if (/_(complete|errored)$/.test(type) && waiting.delete(hook?.resource.addr ?? "")) report();
    };
  }
}
