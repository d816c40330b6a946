import type { DataSourceDefinition } from "../../definition/data-source.js";
import type { ApiClient } from "../../runtime/api.js";
import type { Interrupts } from "../sandbox/index.js";
import { type ScratchRegistry, scratchRegistry } from "../sandbox/scratch-objects.js";
import type { TestObject } from "./instance.js";
import type { Step } from "./result.js";
import type { Workspace } from "./workspace.js";

export type OnProgress = (step: Step, done: number, total: number) => void;

/** The steps of one verification share a run. */
export interface Run extends Interrupts {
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
  /** Every `timeouts` block gets this value. */
  readonly timeout: string | undefined;
  /** The server may have these objects although the state does not. */
  readonly doubtful: Set<TestObject>;
  /** The registry knows the objects that the run makes or leaves outside the state. */
  readonly scratch: ScratchRegistry;
  /** Each suffix is as long as a test object's, and lies beyond all of those. */
  readonly nextSuffix: () => string;
}

/** The mock answers at once, so a longer wait is one for something that will not happen. */
const MOCK_TIMEOUT = "60s";

const FIRST_TRIAL = parseInt("a00", 36);

export function startRun(
  suffix: string,
  given: Omit<Run, "timeout" | "doubtful" | "scratch" | "nextSuffix">,
): Run {
  let trials = FIRST_TRIAL;
  return {
    ...given,
    timeout: given.isMock ? MOCK_TIMEOUT : undefined,
    doubtful: new Set(),
    scratch: scratchRegistry(suffix, given),
    nextSuffix: () => suffix + (trials++).toString(36),
  };
}
