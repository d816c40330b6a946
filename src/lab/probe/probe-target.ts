import type { ObjectValue } from "../../runtime/values/index.js";
import { type ObservedChange, ChangeExperiment } from "./change-experiment.js";
import { ClearExperiment } from "./clear-experiment.js";
import { probedFields, isPlainField, type ProbedField, reachOf } from "./fields.js";
import { type Findings, FindingsRecorder } from "./findings.js";
import { probeOptionalKey, probeRequired } from "./required-experiment.js";
import { probeReset } from "./reset-experiment.js";
import { judgeComputed, judgeDefault, judgeMapKeys } from "./server-values.js";
import { probeSpellings } from "./spelling-stage.js";
import { partOf, settingsFor } from "./trial-input.js";
import type { TrialRunner } from "./trial-runner.js";

/** A run knows this of the fields that need no more spelling trials. */
export interface Settled {
  /** The target's own fields are listed by wire path. */
  readonly fields: Set<string>;
  /** The server kept these fields of shared schemas as they were sent, in any resource. */
  readonly shared: Set<string>;
}

/** Each stage ends when this part of the target's share is spent. Confirmations may use it all. */
const BUDGET_PARTS = { changes: 0.35, flags: 0.45, creates: 0.7, clearing: 0.8, spellings: 0.92 };

/**
 * This function runs every experiment on one sort of object, and gives the fields that the budget
 * did not cover. It throws if no such object can be created.
 */
export async function probeTarget(
  runner: TrialRunner,
  findings: Findings,
  settled: Settled,
): Promise<ProbedField[]> {
  const notes = new FindingsRecorder(findings, runner.target.resource);
  await runner.subject();
  const unfinished = runner.target.isInDraft ? [] : await probeStructure(runner, notes);
  const fields = await nearestFirst(runner);
  const rest = await probeSpellings(runner, fields, findings, settled, BUDGET_PARTS.spellings);
  return [...new Map([...unfinished, ...rest].map((one) => [one.wire, one])).values()];
}

/** Fields that a usual object has, or can have without more, come before those deep in options. */
async function nearestFirst(runner: TrialRunner): Promise<ProbedField[]> {
  const { object, initial } = await runner.subject();
  const { target, usual } = runner;
  const keys = [...object.address, ...Object.values(target.operations.lookup?.find ?? {})];
  const reaches = new Map(
    probedFields(target, keys).map((one) => [one, reachOf(one, [usual, initial])]),
  );
  return [...reaches].sort((left, right) => left[1] - right[1]).map(([field]) => field);
}

async function probeStructure(
  runner: TrialRunner,
  notes: FindingsRecorder,
): Promise<ProbedField[]> {
  const { queue } = runner;
  const created: ObjectValue[] = [(await runner.subject()).initial];
  const isNear = (field: ProbedField): boolean =>
    isPlainField(field) && reachOf(field, [runner.usual, ...created]) <= 1;
  const fields = (await nearestFirst(runner)).filter(isNear);
  const writable = fields.filter(({ channel }) => channel !== undefined);
  const required = async (field: ProbedField): Promise<void> => {
    await probeOptionalKey(runner, field, notes.at(field.wire));
    await probeRequired(runner, field, notes.at(field.wire));
  };
  const unfinished = await queue.run(writable, required, BUDGET_PARTS.changes);
  const experiments = writable.flatMap((field) => {
    const settings = settingsFor(runner, field);
    const isTried = settings.length > 0 && mayChange(runner, field);
    return isTried ? new ChangeExperiment(runner, field, settings, notes.at(field.wire)) : [];
  });
  const round = async (
    step: "update" | "create" | "conclude",
    part: number,
    some = experiments,
  ): Promise<void> => {
    const rest = await queue.run(some, (one) => one[step](), part);
    unfinished.push(...rest.map(({ field }) => field));
  };
  const changesSoFar = (): Map<ProbedField, ObservedChange> =>
    new Map(experiments.flatMap(({ field, change }) => (change ? [[field, change]] : [])));
  const flags = experiments.filter(({ field }) => field.type.kind === "bool");

  await round(
    "update",
    BUDGET_PARTS.changes,
    experiments.filter((one) => !flags.includes(one)),
  );
  await runner.relearn();
  await queue.run([notes], () => probeReset(runner, changesSoFar(), notes), 1);
  // A flag may archive or freeze the object, so flags come last, and a new object follows.
  await round("update", BUDGET_PARTS.flags, flags);
  await round("create", BUDGET_PARTS.creates);
  if (runner.canRecreate) await runner.close();
  created.push((await runner.subject()).initial);
  await round("conclude", 1);
  notes.withdrawBelow("forceNew");
  const changes = changesSoFar();
  for (const [{ wire }, { input }] of changes) {
    const [text] = [partOf(input)].flat();
    runner.changed.set(wire, typeof text === "string" ? text : "");
  }

  for (const field of fields) {
    judgeComputed(runner, field, created, notes.at(field.wire));
    judgeDefault(runner, field, created, notes.at(field.wire));
  }
  await runner.relearn();
  const { json } = (await runner.subject()).object;
  for (const { field, stored } of experiments) {
    if (!stored) continue;
    const found = { ...stored, outcome: { previous: json, ...stored.outcome } };
    judgeMapKeys(field, found, created, runner.usual, notes.at(field.wire));
  }
  const byWire = new Map([...changes].map(([{ wire }, found]) => [wire, found]));
  const clearing = new ClearExperiment(runner, created);
  const clear = async (field: ProbedField): Promise<void> => {
    const found = byWire.get(field.wire);
    if (found && field.channel === "update")
      await clearing.probe(field, found, notes.at(field.wire));
  };
  const changed = (await nearestFirst(runner)).filter((one) => isNear(one) && byWire.has(one.wire));
  // What a singleton holds at first says nothing of its defaults.
  const cleared = runner.canRecreate ? changed : [];
  const isFlag = ({ type }: ProbedField): boolean => type.kind === "bool";
  // A flag's default takes no write, so no budget can end before it.
  for (const field of cleared.filter(isFlag)) await clear(field);
  const others = cleared.filter((one) => !isFlag(one));
  unfinished.push(...(await queue.run(others, clear, BUDGET_PARTS.clearing)));
  clearing.conclude(notes);
  return unfinished;
}

/** A singleton's secret, or a value that no read gives, could not be put back. */
function mayChange({ target }: TrialRunner, field: ProbedField): boolean {
  return target.operations.create !== undefined || !(field.sensitive || field.isUnread);
}
