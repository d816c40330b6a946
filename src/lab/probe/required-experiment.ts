import { valueAt } from "../../runtime/values/index.js";
import { namedIn, readRefusal } from "../sandbox/index.js";
import { attributesOn, isSettable, type ProbedField, siblingsOf, wireName } from "./fields.js";
import type { FindingsRecorder } from "./findings.js";
import type { TrialRunner } from "./trial-runner.js";

/** It finds whether a create needs an optional field that every create so far has held. */
export async function probeRequired(
  runner: TrialRunner,
  field: ProbedField,
  notes: FindingsRecorder,
): Promise<void> {
  const chain = attributesOn(field);
  const [path, own] = [chain.map(([name]) => name), chain.at(-1)?.[1]];
  const isHeld = valueAt(runner.usual, path) !== undefined;
  if (!isHeld || own?.mode !== "optional" || own.variant || own.sentOn === "update") return;
  if (field.isAddress || !runner.canRecreate) return;
  const input = { values: {}, path, omitted: [path], isGiven: false };
  let outcome = await runner.attempt(input, "create");
  const isNamed =
    outcome.kind === "refused" && namedIn(outcome.reason, [field], ({ wire }) => [wire]).length > 0;
  if (outcome.kind === "refused" && !isNamed)
    outcome = await runner.attempt({ ...input, isAlone: true }, "create");
  if (outcome.kind === "stored") return;
  const { mentions } = readRefusal(outcome.reason);
  const alternative = siblingsOf(runner.target.attributes, field).find(
    (one) =>
      isSettable(one[1]) &&
      mentions(wireName(one)) &&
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
