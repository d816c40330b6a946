import { valueOf } from "../../../generator/samples/hcl.js";
import type { HclObject } from "../../../generator/samples/index.js";
import { formatImportId } from "../../../runtime/schemas.js";
import type { ObjectValue } from "../../../runtime/values/index.js";
import { isSingleton } from "../../sandbox/index.js";
import { narrow } from "../../sandbox/narrowing.js";
import { isRefusal } from "../../sandbox/refusals.js";
import { type Field, namesOf, withFields } from "../../sandbox/fields.js";
import { isEquivalent, isIdentical } from "../holds.js";
import { covered, nothingToTest, PASSED, type StepResult } from "../result.js";
import { StepFailure, type StepContext } from "../subject.js";
import { allowsTrials, trialCreate } from "../trial-create.js";

// In these steps the object moves to another address, or another object takes its place.

/** A new key moves the object, and nothing stays at the old one. A new name is held. */
export async function rename(subject: StepContext): Promise<StepResult> {
  const { instance, outOfReach, run } = subject;
  if (outOfReach !== undefined) return nothingToTest(outOfReach);
  const key = keyOf(subject);
  const unique = uniqueFields(subject);
  // What the author gave may repeat a name that cannot change.
  const isTied = unique.some((one) => one.isFixed && one !== key);
  const names = unique.filter((one) => !one.isFixed && (one === key || !isTied));
  if (names.length === 0) return nothingToTest("It has no key or name that changes in place.");
  const [old, renamed] = [subject.state, withNewSuffix(subject, names, instance.current)];
  const outcome = await subject.tryApply(renamed);
  if (typeof outcome === "string") {
    const isValid =
      names.some((one) => one === key) ||
      (allowsTrials(instance, run) && (await trialCreate(instance, run, renamed)) === undefined);
    if (!isValid) return nothingToTest(`The server takes no other ${namesOf(names)}.`);
    const remedy = "If no update can change it, the field needs forceNew: true.";
    throw new StepFailure(
      `The server refused a new ${namesOf(names)}: ${outcome.trim()}\n\n${remedy}`,
    );
  }
  if (outcome.action !== "update") {
    throw new StepFailure(`A new ${namesOf(names)} did not plan an update.`);
  }
  await expectVacated(subject, old, key);
  await subject.expectEmptyPlan();
  await subject.expectHeld();
  return PASSED;
}

/** A change of what no update takes makes a new object, and the old one is gone. */
export async function replace(subject: StepContext): Promise<StepResult> {
  const { instance, attributes } = subject;
  const obstacle = obstacleToDeleting(subject);
  if (obstacle !== undefined) return nothingToTest(obstacle);
  const key = keyOf(subject);
  const forcing = subject.fields.filter(
    (one) => one.replaces && (one === key || !instance.values.isAddress(one)),
  );
  const base = creatable(subject);
  const unique = uniqueFields(subject);
  const target = withFields(
    instance.values.replaced(),
    unique,
    withNewSuffix(subject, unique, base),
  );
  const [from, to] = [subject.asState(base), subject.asState(target)];
  const changing = forcing.filter(
    (one) =>
      valueOf(target, one.path) !== undefined &&
      (one !== key || unique.includes(one)) &&
      !isEquivalent(attributes, one, from, to),
  );
  if (changing.length === 0) return nothingToTest("No new value replaces it.");

  const states = [subject.state];
  const { accepted, refused } = await narrow(changing, async (some) => {
    const along = some.some((one) => unique.includes(one)) ? unique : [];
    const outcome = await subject.tryApply(withFields(base, [...some, ...along], target));
    if (typeof outcome === "string") return outcome;
    states.push(subject.state);
    if (outcome.action !== "update") return undefined;
    throw new StepFailure("A change that should replace the object was planned in place.");
  });
  subject.noteRefused("a new object with another", refused);
  if (accepted.length === 0) {
    // A refused create has followed a delete.
    instance.current = base;
    await subject.succeed("apply");
  }
  await subject.expectHeld();
  for (const old of states) await expectVacated(subject, old, key);
  for (const field of accepted) subject.tested.add(field);
  return covered(accepted, forcing);
}

/** After a delete from outside, the apply creates the object again. */
export async function recreate(subject: StepContext): Promise<StepResult> {
  const obstacle = obstacleToDeleting(subject);
  if (obstacle !== undefined) return nothingToTest(obstacle);
  const { instance, run } = subject;
  try {
    await subject.deleteOutside();
  } catch (error) {
    if (!run.hasHooks || !isRefusal(error)) throw error;
    return nothingToTest("Only its hooks can delete it.");
  }
  instance.current = creatable(subject);
  const { action } = await subject.succeed("apply");
  if (action !== "create") {
    throw new StepFailure(
      "It was deleted outside, and no create was planned. If a deleted object can still be read, the resource needs gone.",
    );
  }
  await subject.expectHeld();
  return PASSED;
}

function obstacleToDeleting({ resource, outOfReach }: StepContext): string | undefined {
  if (isSingleton(resource) || resource.operations.singleton) return "It is a singleton.";
  return resource.operations.delete ? outOfReach : "It has no delete.";
}

/** The key is the last part of the address, if the configuration gives it. */
function keyOf({ configured, instance }: StepContext): Field | undefined {
  return configured.find(({ name }) => name === instance.values.address.at(-1));
}

/** Only a value that holds the run's suffix has a second one which is surely nobody else's. */
function uniqueFields(subject: StepContext): Field[] {
  const { values, current } = subject.instance;
  const key = keyOf(subject);
  return subject.configured.filter((one) => {
    const isName = one === key || (values.isGiven(one) && !values.isAddress(one));
    const text = JSON.stringify(valueOf(current, one.path));
    return isName && !one.attribute.writeOnly && text.includes(subject.run.scratch.suffix);
  });
}

/** The first create took these values, and the key and the names are the present ones. */
function creatable(subject: StepContext): HclObject {
  const { current, values } = subject.instance;
  const key = keyOf(subject);
  return withFields(values.created(), [...(key ? [key] : []), ...uniqueFields(subject)], current);
}

/** The fields get one new suffix, since one may repeat another's name. */
function withNewSuffix(
  { run }: StepContext,
  fields: readonly Field[],
  values: HclObject,
): HclObject {
  const text = JSON.stringify(values).replace(
    new RegExp(`${run.scratch.suffix}\\w{3}`, "g"),
    run.nextSuffix(),
  );
  return withFields(values, fields, JSON.parse(text) as HclObject);
}

/** The old address may lead on to the object. Anything else there is deleted, and fails the step. */
async function expectVacated(subject: StepContext, old: ObjectValue, key?: Field): Promise<void> {
  const { address } = subject.instance.values;
  const id = formatImportId(address, old);
  if (id === formatImportId(address, subject.state)) return;
  const [there, here] = [await subject.readAt(old), await subject.read()];
  const isShown =
    key && there && !subject.isHidden(key, there) && !isIdentical(key, there.object, {});
  if (!there || (isShown && isIdentical(key, there.object, here.object))) return;
  if (!(await subject.deleteOutside(old).catch(() => false))) {
    const { name } = subject.instance.chosen;
    const reason = "it stayed at its old address";
    subject.run.scratch.leftovers.push({ resource: name, id: id ?? "", reason });
  }
  throw subject.failure("The object has a new address, but the server kept one at the old.");
}
