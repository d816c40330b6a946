import { own } from "../../definition/records.js";
import { isZero, member } from "../../runtime/values/index.js";
import { likeness } from "../sandbox/likeness.js";
import { combined } from "./batch.js";
import type { ObservedChange } from "./change-experiment.js";
import type { ProbedField } from "./fields.js";
import type { FindingsRecorder } from "./findings.js";
import type { TrialRunner } from "./trial-runner.js";

/** The experiment finds whether an update loses the fields that it leaves out. */
export async function probeReset(
  runner: TrialRunner,
  changes: ReadonlyMap<ProbedField, ObservedChange>,
  notes: FindingsRecorder,
): Promise<void> {
  const { operations } = runner.target;
  if (operations.send !== "changed" || operations.update?.jsonPatch) return;
  const top = [...changes].filter(
    ([, { input }]) => input.path.length === 1 && !own(operations.writes, String(input.path[0])),
  );
  const lost = await lostByUpdates(runner, top);
  if (!lost?.length) return;
  const proposal = notes.propose("send", "all", [
    `An update that left out ${lost.join(", ")} reset ${lost.length > 1 ? "them" : "it"}.`,
    "One that carried all fields lost less.",
  ]);
  await runner.relearn();
  const still = await lostByUpdates(runner, top);
  if (still && still.length < lost.length) return;
  notes.withdraw(proposal);
  await runner.relearn();
}

/** The trial sets all fields, then one. The result is undefined if the server refuses either. */
async function lostByUpdates(
  runner: TrialRunner,
  changes: readonly (readonly [ProbedField, ObservedChange])[],
): Promise<string[] | undefined> {
  const values = combined(changes.map(([, { input }]) => input));
  const { initial } = await runner.subject();
  if (!values || changes.length < 2) return [];
  // Each of two fields is sent alone, so that the other's reset shows too.
  for (const [field, { input }] of changes.slice(0, 2)) {
    const all = await runner.attempt({ ...input, values, isUrgent: true }, "update");
    const outcome =
      all.kind === "stored" ? await runner.attempt({ ...input, isUrgent: true }, "update") : all;
    if (outcome.kind === "refused") return undefined;
    const lost = changes.filter(([other]) => {
      const [name = "", attribute] = other.chain[0] ?? [];
      const [before, after] = outcome.objects.map((object) => member(object, name));
      const isZeroed = isZero(other.type, after, undefined);
      const isReset = isZeroed || likeness(member(initial, name), after) === 1;
      const wasSet = !isZero(other.type, before, undefined) && likeness(before, after) < 0.5;
      return other !== field && isReset && wasSet && !attribute?.follows?.length;
    });
    if (lost.length > 0) return lost.map(([{ wire }]) => wire);
  }
  return [];
}
