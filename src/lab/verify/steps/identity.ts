import type { HclObject } from "../../../generator/samples/index.js";
import { formatImportId } from "../../../runtime/schemas.js";
import type { ObjectValue } from "../../../runtime/values/index.js";
import { isSingleton } from "../../sandbox/index.js";
import { isRefusal } from "../../sandbox/refusals.js";
import { type Field, valueOf, withFields, withValue } from "../../sandbox/fields.js";
import { isEquivalent, isIdentical } from "../holds.js";
import { narrow } from "../../sandbox/narrow-fields.js";
import type { StepResult } from "../result.js";
import { StepFailure, type Subject } from "../subject.js";
import { covered, nothingToTest, PASSED } from "./results.js";

// In these steps the object moves to another address, or another object takes its place.

/** A new key moves the object, and nothing stays at the old one. */
export async function rename(subject: Subject): Promise<StepResult> {
  const { instance, outOfReach } = subject;
  if (outOfReach !== undefined) return nothingToTest(outOfReach);
  const key = keyOf(subject);
  const renamed = key && !key.isFixed && withNewKey(subject, key, instance.current);
  if (!renamed) return nothingToTest("It has no key that changes in place.");
  const old = subject.state;
  const outcome = await subject.tryApply(renamed);
  if (typeof outcome === "string") {
    const remedy = "If no update can change it, the field needs forceNew: true.";
    throw new StepFailure(`The server refused a new ${key.name}: ${outcome.trim()}\n\n${remedy}`);
  }
  if (outcome.action !== "update") {
    throw new StepFailure(`A new ${key.name} did not plan an update.`);
  }
  await expectVacated(subject, old, key);
  await subject.expectEmptyPlan();
  await subject.expectHeld();
  return PASSED;
}

/** A change of what no update takes makes a new object, and the old one is gone. */
export async function replace(subject: Subject): Promise<StepResult> {
  const { instance, attributes } = subject;
  const obstacle = obstacleToDeleting(subject);
  if (obstacle !== undefined) return nothingToTest(obstacle);
  const key = keyOf(subject);
  const forcing = subject.fields.filter(
    (one) => one.replaces && (one === key || !instance.values.isAddress(one)),
  );
  const base = creatable(subject);
  const varied = instance.values.replaced();
  const target =
    (key?.replaces && withNewKey(subject, key, withFields(varied, [key], base))) || varied;
  const [from, to] = [subject.asState(base), subject.asState(target)];
  const changing = forcing.filter(
    (one) =>
      valueOf(target, one.path) !== undefined &&
      (one !== key || target !== varied) &&
      !isEquivalent(attributes, one, from, to),
  );
  if (changing.length === 0) return nothingToTest("No new value replaces it.");

  const states = [subject.state];
  const { accepted, refused } = await narrow(changing, async (some) => {
    const outcome = await subject.tryApply(withFields(base, some, target));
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
export async function recreate(subject: Subject): Promise<StepResult> {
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

function obstacleToDeleting({ resource, outOfReach }: Subject): string | undefined {
  if (isSingleton(resource) || resource.operations.singleton) return "It is a singleton.";
  return resource.operations.delete ? outOfReach : "It has no delete.";
}

/** The key is the last part of the address, if the configuration gives it. */
function keyOf({ configured, instance }: Subject): Field | undefined {
  return configured.find(({ name }) => name === instance.values.address.at(-1));
}

/** The first create took these values, and the key is the present one. */
function creatable(subject: Subject): HclObject {
  const { current, values } = subject.instance;
  const key = keyOf(subject);
  return withFields(values.created(), key ? [key] : [], current);
}

/** Only a key that holds the run's suffix has a second value which is surely nobody else's. */
function withNewKey(
  { instance, run }: Subject,
  { path }: Field,
  values: HclObject,
): HclObject | undefined {
  const { suffix } = instance;
  const key = valueOf(values, path);
  if (typeof key !== "string" || !key.includes(suffix)) return undefined;
  return withValue(values, path, key.replace(suffix, run.nextSuffix()));
}

/** The old address may lead on to the object. Anything else there is deleted, and fails the step. */
async function expectVacated(subject: Subject, old: ObjectValue, key?: Field): Promise<void> {
  const { address } = subject.instance.values;
  const id = formatImportId(address, old);
  if (id === formatImportId(address, subject.state)) return;
  const [there, here] = [await subject.readAt(old), await subject.read()];
  const isShown =
    key && there && !subject.isHidden(key, there) && !isIdentical(key, there.object, {});
  if (!there || (isShown && isIdentical(key, there.object, here.object))) return;
  if (!(await subject.deleteOutside(old).catch(() => false))) {
    const { name } = subject.instance.chosen;
    subject.run.scratch.leftovers.push({
      resource: name,
      id: id ?? "",
      reason: "it stayed at its old address",
    });
  }
  throw subject.failure("The object has a new address, but the server kept one at the old.");
}
