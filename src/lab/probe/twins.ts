import { isDeepStrictEqual } from "node:util";
import {
  isScalar,
  isZero,
  type ObjectValue,
  type Value,
  valueAt,
} from "../../runtime/values/index.js";
import type { Candidates } from "./candidates.js";
import type { Change } from "./change-experiment.js";
import { attributesOn, isSettable, type ProbedField, siblingsOf, wireName } from "./fields.js";
import type { FindingsRecorder } from "./findings.js";
import type { Stored } from "./trial-queue.js";
import type { TrialRunner } from "./trial-runner.js";

/**
 * A sibling that took on the same value may be this field under another name. It follows the field
 * if it does so again in a write that holds nothing else.
 */
export async function confirmTwins(
  runner: TrialRunner,
  field: ProbedField,
  { input, outcome }: Change,
  candidates: Candidates,
  notes: FindingsRecorder,
): Promise<void> {
  const [own] = attributesOn(field).slice(-1);
  if (!own || field.type.kind === "bool") return;
  const siblings = siblingsOf(runner.target.attributes, field).filter(
    ([, one]) => isSettable(one) && one.mode === "optional" && !one.follows?.includes(own[0]),
  );
  const twinsIn = ({ objects, stored }: Stored): typeof siblings =>
    siblings.filter(([name, { type }]) => {
      const [before, after] = objects.map((object: ObjectValue): Value | undefined =>
        valueAt(object, [...input.path.slice(0, -1), name]),
      );
      const isCopy = isDeepStrictEqual(after, stored) || isSameText(after, stored);
      return isCopy && !isZero(type, after, undefined) && !isDeepStrictEqual(before, after);
    });
  if (twinsIn(outcome).length === 0) return;
  const other = outcome.wasAlone ? undefined : candidates.other(input, outcome.stored);
  const alone = other ? await runner.attempt({ ...other, isAlone: true }, "update") : outcome;
  if (alone.kind !== "stored" || !alone.wasAlone) return;
  for (const twin of twinsIn(alone)) {
    const wire = [...field.wire.split(".").slice(0, -1), wireName(twin)].join(".");
    const evidence = `An update of ${wireName(own)} alone gave this field the same value.`;
    notes.at(wire).propose("follows", [wireName(own)], [evidence]);
  }
}

function isSameText(left: Value | undefined, right: Value | undefined): boolean {
  return isScalar(left) && isScalar(right) && String(left) === String(right);
}
