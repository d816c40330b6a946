import { mapRecord, own } from "../../definition/records.js";
import { member } from "../../runtime/values/index.js";
import type { TrialRunner } from "./trial-runner.js";
import { wireName } from "./fields.js";
import type { FindingsRecorder } from "./findings.js";
import { likeness } from "../sandbox/likeness.js";
import { isRefusal, reasonOf } from "../sandbox/refusals.js";

/** It finds whether an update loses the fields that it leaves out. */
export async function probeReset(runner: TrialRunner, notes: FindingsRecorder): Promise<void> {
  const { attributes, operations } = runner.target;
  const optional = Object.entries(attributes).filter(
    ([name, { mode }]) =>
      mode === "optional" &&
      !runner.guesses.wordsFor(name) &&
      runner.accepted.has(name) &&
      !own(operations.writes, name),
  );
  if (!operations.update || operations.update.jsonPatch || optional.length === 0) return;
  const isOmitted = (name: string): boolean => optional.some(([one]) => one === name);
  const values = Object.fromEntries([...runner.accepted].filter(([name]) => isOmitted(name)));
  const { object, usual } = await runner.subject();
  try {
    const before = await runner.update(values);
    await object.update(mapRecord(usual, (value, name) => (isOmitted(name) ? undefined : value)));
    const after = await object.read();
    const lost = optional.filter(([name]) => {
      const held = member(before, name);
      return likeness(values[name], held) > 0 && likeness(held, member(after, name)) < 0.5;
    });
    if (lost.length === 0) return;
    notes.propose("send", "all", [
      `An update that left out ${lost.map(wireName).join(", ")} reset ${lost.length > 1 ? "them" : "it"}.`,
      "So every update must carry all fields.",
    ]);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    notes.untried(`An update that leaves fields out was refused. ${reasonOf(error)}`);
  }
}
