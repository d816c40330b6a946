import { sampleValue } from "../../generator/samples/index.js";
import { valueAt, withValueAt } from "../../runtime/values/index.js";
import { likeness } from "../sandbox/likeness.js";
import { attributesOn, type ProbedField } from "./fields.js";
import type { FindingsRecorder } from "./findings.js";
import type { TrialRunner } from "./trial-runner.js";

/** The server has made a key that the spec lets a create send. This finds whether one can be chosen. */
export async function probeOptionalKey(
  runner: TrialRunner,
  field: ProbedField,
  notes: FindingsRecorder,
): Promise<void> {
  const path = attributesOn(field).map(([name]) => name);
  const isOptional = attributesOn(field).at(-1)?.[1].mode === "optional";
  if (!field.isAddress || !isOptional || field.type.kind !== "string") return;
  if (!runner.canRecreate || valueAt(runner.usual, path) !== undefined) return;
  for (const type of [field.type, { kind: "string", hints: { format: "uuid" } } as const]) {
    const key = sampleValue(type, "id", { suffix: runner.mark });
    if (typeof key !== "string") return;
    const input = { values: withValueAt({}, path, key), path, isGiven: false, isAlone: true };
    const outcome = await runner.attempt(input, "create");
    if (outcome.kind === "refused") continue;
    if (likeness(key, outcome.stored) > 0) return;
    break;
  }
  notes.propose("computed", true, ["The server makes this key, and takes none from a create."]);
}
