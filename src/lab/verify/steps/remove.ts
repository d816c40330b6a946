import { isScalarType } from "../../../definition/attribute-facts.js";
import { mapRecord, own } from "../../../definition/records.js";
import { kindsOf } from "../../../definition/versioning.js";
import { type HclObject, isHclObject, valueOf } from "../../../generator/samples/hcl.js";
import { clearingValue } from "../../../runtime/api.js";
import {
  brokenConstraint,
  fingerprint,
  isScalar,
  isZero,
  type ObjectValue,
  valueAt,
} from "../../../runtime/values/index.js";
import {
  type Field,
  isRemovable,
  withFields,
  withoutFields,
  withValue,
} from "../../sandbox/fields.js";
import { narrow } from "../../sandbox/narrowing.js";
import {
  emptiedBetween,
  holds,
  isEquivalent,
  isIdentical,
  isSecret,
  show,
  unlistedFields,
} from "../holds.js";
import { covered, nothingToTest, type StepResult } from "../result.js";
import type { ServerRead } from "../server-object.js";
import { listed, StepFailure, type StepContext } from "../subject.js";
import { allowsTrials, trialObject } from "../trial-create.js";

/** The server no longer holds what the configuration gave up, and the next plan is empty. */
export async function remove(subject: StepContext): Promise<StepResult> {
  const { instance, attributes, run } = subject;
  const optional = subject.configured.filter(
    (one) => isRemovable(one) && !instance.values.isAddress(one),
  );
  // The author's values are taken to be needed. The mock knows no more ways to clear than the spec.
  const removable = optional.filter(
    (one) => !instance.values.isNeeded(one) && (!run.isMock || isClearable(one)),
  );
  if (removable.length === 0) return nothingToTest("It has no attribute that could be removed.");

  const [full, wanted] = [instance.current, subject.asState()];
  const before = await subject.read();
  const { accepted, refused } = await narrow(removable, async (some) => {
    const rest = withoutFields(full, some, subject.fields, (one) => instance.values.isGiven(one));
    const outcome = await subject.tryApply({ ...undeletableKinds(subject), ...rest }, true);
    if (typeof outcome === "string") return outcome;
    if (outcome.action !== "replace") return undefined;
    throw new StepFailure("A removal that should be made in place replaced the object.");
  });
  subject.noteRefused("the removal of", refused);
  const telling = accepted.filter(
    (one) => !subject.isHidden(one, before) && !isAsCleared(one, wanted),
  );
  const keptIn = ({ object }: ServerRead): Field[] =>
    telling.filter(
      (one) =>
        !isZero(one.attribute.type, valueAt(object, one.path), undefined) &&
        holds(attributes, one, wanted, object),
    );
  const after = await subject.read((one) => keptIn(one).length === 0);
  const kept = keptIn(after);
  const ignored = kept.filter((one) => !mayBeDefault(one) && !one.attribute.follows);
  if (ignored.length > 0) {
    const lines = ignored.map((one) => `${one.name}: ${show(one, after.object)}`);
    throw subject.failure(`The server still holds what was removed:${listed(lines)}`);
  }
  if (accepted.length > 0) await subject.expectEmptyPlan();
  await subject.expectHeld();
  await expectDefaults(subject, accepted, after);
  subject.removed = accepted;
  return covered(
    telling.filter((one) => !kept.includes(one)),
    optional,
  );
}

/** A singleton child with no delete stays as it is when it is removed, so it is emptied instead. */
function undeletableKinds({ resource, instance }: StepContext): HclObject {
  return mapRecord(kindsOf(resource.versioning), ({ operations }, name) =>
    !operations.delete && isHclObject(own(instance.current, name)) ? {} : undefined,
  );
}

/** A removal would leave such a value as it is. */
export function isAsCleared({ attribute, path }: Field, object: ObjectValue): boolean {
  const { type } = attribute;
  const value = valueAt(object, path);
  const cleared = clearingValue(attribute, undefined);
  if (attribute.default === undefined) return isZero(type, value, undefined);
  return fingerprint(type, cleared, undefined) === fingerprint(type, value, undefined);
}

/** The provider has a way to clear it that the spec allows. */
function isClearable({ attribute }: Field): boolean {
  const { type, omitToClear } = attribute;
  const cleared = clearingValue(attribute, undefined);
  if (cleared === undefined) return omitToClear === true;
  if (type.kind === "list") return cleared === null || !type.minItems;
  return !(isScalarType(type) && isScalar(cleared) && brokenConstraint(type, cleared, undefined));
}

/** The server chooses what such a field is reset to, and it has few values to choose from. */
function mayBeDefault({ attribute }: Field): boolean {
  const { type } = attribute;
  const isReset = attribute.omitToClear === true || clearingValue(attribute, undefined) === null;
  return isReset && (type.kind === "bool" || "enum" in type);
}

/** An update of one attribute leaves alone what others have set in those that are not configured. */
export async function preserve(subject: StepContext): Promise<StepResult> {
  const { instance, attributes, outOfReach, fullest } = subject;
  if (outOfReach !== undefined) return nothingToTest(outOfReach);
  const edited = fieldToEdit(subject);
  if (!edited) return nothingToTest("No update has changed it.");
  const unconfigured = subject.removed.filter((one) => one !== edited && subject.isInReach(one));
  const { accepted } = await narrow(unconfigured, (some) =>
    subject.writeOutside(some, withFields(instance.current, some, fullest)),
  );
  const theirs = subject.asState(fullest);
  const setIn = (reading: ServerRead): Field[] =>
    accepted.filter(
      (one) =>
        !subject.isHidden(one, reading) &&
        !one.attribute.follows &&
        holds(attributes, one, theirs, reading.object),
    );
  const before = await subject.read((one) => accepted.length === 0 || setIn(one).length > 0);
  const [watched, unlisted] = [setIn(before), unlistedFields(attributes, before)];
  if (watched.length + unlisted.length === 0) return nothingToTest("All of it is configured.");

  const [first, second] = [instance.values.created(), instance.values.updated()];
  const isFirst = isEquivalent(attributes, edited, subject.asState(), subject.asState(first));
  const source = isFirst || valueOf(first, edited.path) === undefined ? second : first;
  instance.current = withFields(instance.current, [edited], source);
  await subject.succeed("apply");
  const after = await subject.expectHeld();
  // The twin of the edited field moves with it.
  const lines = watched
    .filter((one) => !holds(attributes, one, theirs, after.object))
    .filter((one) => show(one, after.object) !== show(edited, after.object))
    .map((one) => `${one.name}: ${show(one, before.object)} -> ${show(one, after.object)}`);
  lines.push(...emptiedBetween(attributes, before, after));
  if (lines.length > 0) {
    throw subject.failure(
      `An update of ${edited.name} changed what is not configured:${listed(lines)}`,
    );
  }
  return covered([...watched, ...unlisted], [...unconfigured, ...unlisted]);
}

/** A text is the least likely to bear on other fields, and a configured one leaves more to watch. */
function fieldToEdit(subject: StepContext): Field | undefined {
  const rank = (one: Field): number => {
    const { type } = one.attribute;
    const isText = type.kind === "string" && !type.enum;
    const isNested = one.path.length > 1 && !subject.configured.includes(one);
    return Number(isText) * 2 + Number(subject.configured.includes(one)) - Number(isNested) / 2;
  };
  const candidates = subject.updated.filter((one) => subject.isInReach(one));
  return candidates.sort((left, right) => rank(right) - rank(left))[0];
}

/**
 * A removal must not empty a flag or a text that the server fills in for each new object of the same
 * configuration, if an update can give it that value.
 */
async function expectDefaults(
  subject: StepContext,
  removed: readonly Field[],
  after: ServerRead,
): Promise<void> {
  const { instance, run } = subject;
  const emptied = removed.filter((one) => {
    const { path } = one;
    const { type } = one.attribute;
    // An object that is removed as a whole is cleared as a whole.
    const isAlone = valueOf(instance.current, path.slice(0, -1)) !== undefined;
    const isPlain = type.kind === "bool" || (type.kind === "string" && path.length === 1);
    const isShown =
      subject.updated.includes(one) && !isSecret(one) && !subject.isHidden(one, after);
    return isAlone && isPlain && isShown && isZero(type, valueAt(after.object, path), undefined);
  });
  if (emptied.length === 0 || !allowsTrials(instance, run)) return;
  const fresh = await trialObject(instance, run, instance.current);
  if (typeof fresh === "string") return;
  const filled = emptied.filter(
    (one) => !isZero(one.attribute.type, valueAt(fresh, one.path), undefined),
  );
  const other = filled.length > 0 ? await trialObject(instance, run, instance.current) : "";
  if (typeof other === "string") return;

  const lines: string[] = [];
  for (const field of filled.filter((one) => isIdentical(one, fresh, other))) {
    const value = valueAt(fresh, field.path) as string | boolean;
    await subject.writeOutside([field], withValue(instance.current, field.path, value));
    if (isIdentical(field, fresh, (await subject.read()).object))
      lines.push(`${field.name}: ${show(field, fresh)}`);
  }
  if (lines.length === 0) return;
  throw new StepFailure(
    `A removal emptied what a create fills in:${listed(lines)}\n\nGive the field that value as its serverDefault.`,
  );
}
