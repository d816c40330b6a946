import { providerUnusable } from "../../generator/diagnostics/lab-codes.js";
import type { EngineDiagnostic, EngineEvent } from "./engine.js";
import type { TestObject } from "./instance.js";
import { type EngineOutcome, PROVIDER_FILE, type Workspace } from "./workspace.js";

/** A job is one engine command over many objects. */
export interface EngineJob {
  readonly workspace: Workspace;
  readonly signal: AbortSignal;
  /** The arguments are the command and its flags. */
  readonly args: readonly string[];
  /** The command covers the whole configuration, and not only the members. */
  readonly isWhole?: boolean;
  /** This callback gives the text of each file by address, for these members. */
  readonly config: (members: readonly TestObject[]) => ReadonlyMap<string, string>;
  /** The callback takes an object's errors. Only one that stays `pending` is in a further run. */
  readonly blame: (instance: TestObject, errors: readonly EngineDiagnostic[]) => void;
  readonly pending: (instance: TestObject) => boolean;
  /** This callback sees every run, also one with errors. */
  readonly observe?: (outcome: EngineOutcome) => void;
  /** This callback takes a run that had no errors. */
  readonly finish?: (
    members: readonly TestObject[],
    outcome: EngineOutcome,
  ) => Promise<void> | void;
  readonly onEvent?: (event: EngineEvent) => void;
}

export function describe({ summary, detail }: EngineDiagnostic): string {
  return detail ? `${summary}: ${detail.trim()}` : summary;
}

/** Each object has a file of its own, so a place in the configuration names one too. */
export function concerns(diagnostic: EngineDiagnostic, { address }: TestObject): boolean {
  const { address: stated, range, detail } = diagnostic;
  if (stated !== undefined || range)
    return stated === address || range?.filename === `${address}.tf`;
  return detail.includes(address);
}

/**
 * One error stops the engine for all, so the command is repeated without those to blame until it
 * succeeds. An error that names nobody is found by halving.
 */
export async function runJob(job: EngineJob, all: readonly TestObject[]): Promise<void> {
  const { workspace, signal } = job;
  const members = all.filter(job.pending);
  if (members.length === 0 || isAborted(signal)) return;
  workspace.configure(job.config(members));
  const targets = job.isWhole ? [] : members.map(({ address }) => `-target=${address}`);
  const outcome = await workspace.run([...job.args, ...targets], signal, job.onEvent);
  job.observe?.(outcome);
  if (isAborted(signal)) return;
  if (outcome.errors.length === 0) return job.finish?.(members, outcome);

  const blamed = [...new Set(members.flatMap((member) => [...member.company()]))]
    .map((one) => [one, outcome.errors.filter((error) => concerns(error, one))] as const)
    .filter(([, errors]) => errors.length > 0);
  for (const [instance, errors] of blamed) job.blame(instance, errors);
  if (members.some((member) => !job.pending(member)) && blamed.length > 0) {
    return runJob(job, members);
  }

  await checkProvider(job, outcome);
  const [first, second] = members;
  if (first && !second) {
    job.blame(first, outcome.errors);
    return runJob(job, members);
  }
  const half = Math.ceil(members.length / 2);
  await runJob(job, members.slice(0, half));
  await runJob(job, members.slice(half));
}

function isAborted(signal: AbortSignal): boolean {
  return signal.aborted;
}

/** The check throws where the fault is no resource's. */
async function checkProvider(
  { workspace, signal }: EngineJob,
  { errors }: EngineOutcome,
): Promise<void> {
  const ofSettings = errors.find(({ range }) => range?.filename === PROVIDER_FILE);
  const reason = ofSettings ? describe(ofSettings) : await workspace.startupError(signal);
  if (reason === undefined || signal.aborted) return;
  throw providerUnusable.asError({ reason });
}
