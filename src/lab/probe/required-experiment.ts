import { wireName } from "../../definition/attribute-facts.js";
import { sampleValue } from "../../generator/samples/index.js";
import { valueAt, withValueAt } from "../../runtime/values/index.js";
import { mentions, namedIn } from "../sandbox/index.js";
import { likeness } from "../sandbox/likeness.js";
import { isSettable, type ProbedField, siblingsOf } from "./fields.js";
import type { FindingsRecorder } from "./findings.js";
import type { TrialRunner } from "./trial-runner.js";

/** The experiment finds whether a create needs an optional field that all so far have held. */
export async function probeRequired(
  runner: TrialRunner,
  field: ProbedField,
  notes: FindingsRecorder,
): Promise<void> {
  const { path, attribute: own } = field;
  const isHeld = valueAt(runner.usual, path) !== undefined;
  if (!isHeld || own.mode !== "optional" || own.variant || own.sentOn === "update") return;
  if (field.isAddress || !runner.canRecreate) return;
  const input = { values: {}, path, omitted: [path], isGiven: false };
  let outcome = await runner.attempt(input, "create");
  const isNamed =
    outcome.kind === "refused" && namedIn(outcome.reason, [field], ({ wire }) => [wire]).length > 0;
  if (outcome.kind === "refused" && !isNamed)
    outcome = await runner.attempt({ ...input, isAlone: true }, "create");
  if (outcome.kind === "stored") return;
  const alternative = siblingsOf(runner.target.attributes, field).find(
    (one) =>
      isSettable(one[1]) &&
      mentions(outcome.reason, wireName(one)) &&
      /\b(or|either|one of)\b/i.test(outcome.reason) &&
      valueAt(runner.usual, [...path.slice(0, -1), one[0]]) === undefined,
  );
  const evidence = `A create without it was refused. ${outcome.reason}`;
  // Beside a value that the author gave, no other field was tried in its place.
  const advice = "If no other field can stand in for it, state required: true.";
  if (alternative) notes.unexplained(evidence);
  else if (valueAt(runner.target.given, path) !== undefined)
    notes.at(undefined).unexplained(`A create without ${field.wire} was refused. ${advice}`);
  else notes.propose("required", true, [evidence]);
}

/** The server has made a key that the spec lets a create send. This finds whether one can be chosen. */
export async function probeOptionalKey(
  runner: TrialRunner,
  field: ProbedField,
  notes: FindingsRecorder,
): Promise<void> {
  const { path, attribute } = field;
  if (!field.isAddress || attribute.mode !== "optional" || field.type.kind !== "string") return;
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
