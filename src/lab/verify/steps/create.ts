import { sampleValue } from "../../../generator/samples/index.js";
import { withValue } from "../../sandbox/fields.js";
import { isUndeletable } from "../../sandbox/index.js";
import type { TestObject } from "../instance.js";
import { askLess, learnValues } from "../../sandbox/learn-values.js";
import { unlistedKinds } from "../../../definition/versioning.js";
import { covered, PASSED, type StepResult } from "../result.js";
import { equivalent } from "../../sandbox/rewrite.js";
import type { Run } from "../run.js";
import { failureOf, messageOf, refusalIn, StepFailure, type StepContext } from "../subject.js";
import { allowsTrials, trialCreate } from "../trial-create.js";

/** The apply succeeds. Whether the server holds the values is judged with the plan. */
export async function create(subject: StepContext): Promise<StepResult> {
  const { instance, run, resource } = subject;
  for (;;) {
    const outcome = await subject.engine("create");
    if (outcome.errors.length === 0) break;
    const blamed = outcome.parent ?? instance;
    // The mock takes all that the spec allows.
    const words = run.isMock ? undefined : refusalIn(outcome);
    // A second try replaces what the first one left.
    const wouldPileUp = isUndeletable(blamed.chosen.resource) && outcome.state.has(blamed.address);
    if (words === undefined || wouldPileUp) throw failureOf(outcome);
    // The children of one parent share what is learnt from its refusal.
    const isFirst = blamed.lessons.size === 0;
    const lesson = blamed.lessons.get(blamed.config) ?? learn(blamed, run, words, isFirst);
    blamed.lessons.set(blamed.config, lesson);
    if (!(await lesson)) throw failureOf(outcome);
  }
  await expectKeyChoosable(subject);
  subject.noteRefused("invented values for", instance.refused);
  for (const kind of unlistedKinds(resource)) {
    instance.notes.push(`No operation lists ${kind}, so an import finds none.`);
  }
  subject.fullest = instance.current;
  return subject.fields.length > 0 ? covered(subject.configured, subject.fields) : PASSED;
}

/** The configuration must not offer a key that the server takes neither as plain text nor as a UUID. */
async function expectKeyChoosable({ instance, run }: StepContext): Promise<void> {
  const { values, current, refused, suffix } = instance;
  const key = [...refused.keys()].find(({ name }) => name === values.address.at(-1));
  if (key?.attribute.type.kind !== "string" || !allowsTrials(instance, run)) return;
  const uuid = sampleValue({ kind: "string", hints: { format: "uuid" } }, "id", { suffix });
  if ((await trialCreate(instance, run, withValue(current, key.path, uuid))) === undefined) return;
  throw new StepFailure(
    `The server takes a create only without ${key.name}. If it makes that key itself, the field needs computed: true.`,
  );
}

/** The result says whether the instance has other values now, which are worth a try. */
async function learn(one: TestObject, run: Run, words: string, isFirst: boolean): Promise<boolean> {
  const { values, role } = one;
  const before = JSON.stringify(one.current);
  if (isFirst && allowsTrials(one, run)) {
    const attempt = (styles: typeof values.styles): Promise<string | undefined> =>
      trialCreate(one, run, values.created(styles));
    const refused = await learnValues(values, attempt, role === "subject");
    if (!refused) return false;
    for (const [field, why] of refused) one.refused.set(field, why);
  } else {
    for (const field of askLess(values, words) ?? []) one.refused.set(field, words);
  }
  one.current = values.created();
  return JSON.stringify(one.current) !== before;
}

/** The next plan is empty, and the server holds what is configured. */
export async function plan(subject: StepContext): Promise<StepResult> {
  const { instance, attributes, run } = subject;
  const written = instance.current;
  // If the plan is empty in another spelling, one engine run has answered for two steps.
  instance.current = equivalent(attributes, written);
  subject.respellFailure = await subject.expectEmptyPlan().then(
    () => undefined,
    (error: unknown) => error as Error,
  );
  instance.current = written;
  if (subject.respellFailure !== undefined) await subject.expectEmptyPlan();
  try {
    subject.first = await subject.expectHeld();
  } catch (error) {
    if (!run.hasHooks || messageOf(error) === undefined) throw error;
    subject.isBehindHooks = true;
    instance.notes.push("Hooks change what the server holds, so it was judged by the state.");
  }
  for (const field of subject.configured) subject.tested.add(field);
  return PASSED;
}
