import { valueOf } from "../../../generator/samples/hcl.js";
import { narrow } from "../../sandbox/narrowing.js";
import { allowsTrials, trialCreate } from "../trial-create.js";
import { scalarsIn } from "../../../runtime/values/index.js";
import { type Field, namesOf, withFields } from "../../sandbox/fields.js";
import { emptiedBetween, isEquivalent, isIdentical } from "../holds.js";
import { covered, nothingToTest, PASSED, type StepResult } from "../result.js";
import { listed, refusalLines, StepFailure, type StepContext } from "../subject.js";
import { dropLock, takeBackSwitches } from "./dependencies.js";

/** New values are applied in place, the server then holds them, and the next plan is empty. */
export async function update(subject: StepContext): Promise<StepResult> {
  const { instance, attributes, run } = subject;
  if (subject.resource.versioning?.role === "activation") return activate(subject);
  const movable = subject.fields.filter((one) => !one.isFixed && !instance.values.isAddress(one));
  if (movable.length === 0) return nothingToTest("Nothing of it changes in place.");

  const [created, target] = [instance.current, instance.values.updated()];
  const [from, to] = [subject.asState(created), subject.asState(target)];
  const changing = movable.filter(
    (one) => valueOf(target, one.path) !== undefined && !isEquivalent(attributes, one, from, to),
  );
  const before = await subject.read();
  const attempt = async (some: readonly Field[]): Promise<string | undefined> => {
    const outcome = await subject.tryApply(withFields(created, some, target));
    if (typeof outcome === "string") return outcome;
    if (outcome.action !== "replace") return undefined;
    throw new StepFailure("A change that should be made in place replaced the object.");
  };
  const { accepted, refused } = await narrow(changing, attempt);
  // An invented value may be at fault, unless a create takes it.
  const immutable = new Map<Field, string>();
  for (const field of allowsTrials(instance, run) ? [...refused.keys()] : []) {
    const values = withFields(instance.current, [field], target);
    if ((await trialCreate(instance, run, values)) !== undefined) continue;
    const words = await attempt([...accepted, field]);
    refused.delete(field);
    if (words === undefined) accepted.push(field);
    else immutable.set(field, words);
  }
  if (immutable.size > 0 && (await dropLock(subject, immutable, target))) return update(subject);
  if (changing.length > 0 && accepted.length === 0) {
    const all = new Map([...refused, ...immutable]);
    throw new StepFailure(`The server refused every update:${refusalLines(all)}`);
  }
  if (immutable.size > 0) {
    throw new StepFailure(
      `The server refuses in an update what it takes in a create:${refusalLines(immutable)}\n\nIf no update can change it, the field needs forceNew: true. If the value of another attribute forbids the change, give that one in --values.`,
    );
  }
  for (const [field, why] of run.isMock ? [] : await takeBackSwitches(subject, accepted, attempt)) {
    accepted.splice(accepted.indexOf(field), 1);
    refused.set(field, why);
  }
  if (accepted.length > 0) {
    await subject.expectEmptyPlan();
    const after = await subject.expectHeld();
    const unmoved = accepted.filter(
      (one) => !subject.isHidden(one, after) && isIdentical(one, before.object, after.object),
    );
    // The server may have had the new value as its default.
    const ignored = unmoved.filter(({ path }) => valueOf(created, path) !== undefined);
    if (ignored.length > 0) {
      throw subject.failure(`The update changed nothing on the server in ${namesOf(ignored)}.`);
    }
    // An earlier step may have made updates too.
    const emptied = emptiedBetween(attributes, subject.first ?? before, after);
    if (emptied.length > 0) {
      throw subject.failure(`The update changed what is not configured:${listed(emptied)}`);
    }
  }
  await visitEnvironments(subject);
  subject.updated = accepted;
  subject.fullest = instance.current;
  for (const field of accepted) subject.tested.add(field);
  subject.noteRefused("an update of", refused);
  if (accepted.length === 0 || 2 * accepted.length < changing.length) {
    const untested = namesOf(movable.filter((one) => !accepted.includes(one)));
    instance.gaps.push(
      `No update of ${untested} was tested. Give values under updates in --values.`,
    );
  }
  return covered(accepted, movable);
}

/** The activation has gone along with each apply of its children. */
async function activate(subject: StepContext): Promise<StepResult> {
  const isChanged = subject.instance.components.some(({ steps: { update: result }, hasFailed }) => {
    return !hasFailed && result?.status === "passed";
  });
  if (!isChanged) return nothingToTest("None of its children has changed.");
  const { json } = await subject.read((now) => now.json !== subject.first?.json);
  if (json === subject.first?.json && !subject.isBehindHooks) {
    throw subject.failure("Its children changed, but the same version is live.");
  }
  return PASSED;
}

/** The live version goes to each of a parent's environments in turn, and ends in the default one. */
async function visitEnvironments(subject: StepContext): Promise<void> {
  const { versioning } = subject.resource;
  const names = Object.keys(
    versioning?.role === "nested" ? (versioning.versions.environments ?? {}) : {},
  );
  const liveVersion = (): string => scalarsIn(subject.state.active_version).join();
  const version = liveVersion();
  for (const environment of names.length > 1 ? names : []) {
    await subject.tryApply({ ...subject.instance.current, environment }, false);
    await subject.expectHeld();
    if (liveVersion() !== version)
      throw subject.failure(
        `Version ${version} was to go live in ${environment}, and another did.`,
      );
  }
}
