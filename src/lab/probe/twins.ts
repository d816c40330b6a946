import { isDeepStrictEqual } from "node:util";
import type { NamedAttribute } from "../../definition/attribute-facts.js";
import {
  isScalar,
  isZero,
  type ObjectValue,
  type Value,
  valueAt,
} from "../../runtime/values/index.js";
import type { Candidates } from "./candidates.js";
import type { ObservedChange } from "./change-experiment.js";
import { attributesOn, isSettable, type ProbedField, siblingsOf, wireName } from "./fields.js";
import type { FindingsRecorder } from "./findings.js";
import type { StoredTrial } from "./trial-queue.js";
import type { TrialRunner } from "./trial-runner.js";

/**
 * A sibling that took on the same value may be this field under another name. It follows the field
 * if it does so again in a write that holds nothing else.
 */
export async function confirmTwins(
  runner: TrialRunner,
  field: ProbedField,
  { input, outcome }: ObservedChange,
  candidates: Candidates,
  notes: FindingsRecorder,
): Promise<void> {
  if (twinsIn(runner, field, outcome).length === 0) return;
  const other = outcome.wasAlone ? undefined : candidates.other(input, outcome.stored);
  const alone = other ? await runner.attempt({ ...other, isAlone: true }, "update") : outcome;
  if (alone.kind !== "stored" || !alone.wasAlone) return;
  proposeFollows(field, twinsIn(runner, field, alone), "An update of", notes);
}

/** A field that only a create sets is confirmed by comparing with a usual object. */
export async function confirmCopies(
  runner: TrialRunner,
  field: ProbedField,
  { input, outcome }: ObservedChange,
  usual: ObjectValue,
  notes: FindingsRecorder,
): Promise<void> {
  const copiesIn = (made: StoredTrial): NamedAttribute[] =>
    twinsIn(runner, field, { ...made, objects: [usual, made.objects[1]] });
  if (copiesIn(outcome).length === 0) return;
  const alone = outcome.wasAlone
    ? outcome
    : await runner.attempt({ ...input, isAlone: true }, "create");
  if (alone.kind === "stored") proposeFollows(field, copiesIn(alone), "A create with", notes);
}

/** A twin holds the value itself, or a list of only that. */
function twinsIn(
  runner: TrialRunner,
  field: ProbedField,
  { objects, stored, path }: StoredTrial,
): NamedAttribute[] {
  const [own] = attributesOn(field).slice(-1);
  if (!own || field.type.kind === "bool") return [];
  return siblingsOf(runner.target.attributes, field).filter(([name, one]) => {
    if (!isSettable(one) || one.mode !== "optional" || one.follows?.includes(own[0])) return false;
    const [before, after] = objects.map((object: ObjectValue): Value | undefined =>
      valueAt(object, [...path.slice(0, -1), name]),
    );
    const isCopy =
      [stored, [stored]].some((copy) => isDeepStrictEqual(after, copy)) ||
      isSameText(after, stored);
    return isCopy && !isZero(one.type, after, undefined) && !isDeepStrictEqual(before, after);
  });
}

function proposeFollows(
  field: ProbedField,
  twins: readonly NamedAttribute[],
  write: string,
  notes: FindingsRecorder,
): void {
  const [own = ""] = attributesOn(field).slice(-1).map(wireName);
  for (const twin of twins) {
    const wire = [...field.wire.split(".").slice(0, -1), wireName(twin)].join(".");
    notes
      .at(wire)
      .propose("follows", [own], [`${write} ${own} alone gave this field the same value.`]);
  }
}

function isSameText(left: Value | undefined, right: Value | undefined): boolean {
  return isScalar(left) && isScalar(right) && String(left) === String(right);
}
