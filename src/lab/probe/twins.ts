import { isDeepStrictEqual } from "node:util";
import {
  type NamedAttribute,
  nestedAttributes,
  wireName,
} from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import {
  isScalar,
  isZero,
  type ObjectValue,
  type Value,
  valueAt,
} from "../../runtime/values/index.js";
import type { ChangedValues } from "./changed-values.js";
import type { ObservedChange } from "./change-experiment.js";
import { isSettable, type ProbedField, siblingsOf } from "./fields.js";
import { demote, type Findings, type FindingsRecorder } from "./findings.js";
import { flow } from "./overlay-text.js";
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
  changedValues: ChangedValues,
  notes: FindingsRecorder,
): Promise<void> {
  if (twinsIn(runner, field, outcome).length === 0) return;
  const other = outcome.wasAlone ? undefined : changedValues.other(input, outcome.stored);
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
  if (field.type.kind === "bool") return [];
  return siblingsOf(runner.target.attributes, field).filter(([name, one]) => {
    if (!isSettable(one) || one.mode !== "optional" || one.follows?.includes(field.name))
      return false;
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
  const own = wireName([field.name, field.attribute]);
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

/** `verify` sets no deprecated attribute, so what ties one to another field is only a remark. */
export function withdrawDeprecatedTwins(
  findings: Findings,
  resource: string,
  attributes: Attributes,
): void {
  const deprecated = new Set(deprecatedWires(attributes));
  for (const proposal of findings.proposals.filter((one) => one.resource === resource)) {
    const { field = "", key, value } = proposal;
    if (key !== "follows" && key !== "readFrom") continue;
    const siblings =
      key === "follows" ? [value].flat().filter((one) => typeof one === "string") : [];
    const tied = siblings.map((one) => [...field.split(".").slice(0, -1), one].join("."));
    const old = [field, ...tied].find((one) => deprecated.has(one));
    if (old === undefined) continue;
    const reason = `Nothing proves ${key}: ${flow(value)}, since ${old} is deprecated. State it if your users set that field.`;
    demote(findings, proposal, "untried", reason);
  }
}

function deprecatedWires(attributes: Attributes): string[] {
  return Object.entries(attributes).flatMap((named) => {
    const [wire, { deprecated, type }] = [wireName(named), named[1]];
    const below = deprecatedWires(nestedAttributes(type)).map((one) => `${wire}.${one}`);
    return deprecated === undefined ? below : [wire, ...below];
  });
}
