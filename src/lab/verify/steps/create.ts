import { isUndeletable } from "../../sandbox/index.js";
import { equivalent } from "../rewrite.js";
import type { StepResult } from "../result.js";
import { failureOf, messageOf, refusalIn, type Subject } from "../subject.js";
import { covered, PASSED } from "./results.js";

/** The apply succeeds. Whether the server holds the values is judged with the plan. */
export async function create(subject: Subject): Promise<StepResult> {
  const { instance, run } = subject;
  for (;;) {
    const tried = instance.lineage().map((one) => [one, one.current] as const);
    const outcome = await subject.engine("create");
    if (outcome.errors.length === 0) break;
    const blamed = outcome.parent ?? instance;
    // Another child of the same parent may have learnt from this refusal already.
    if (tried.some(([one, values]) => one.current !== values)) continue;
    const words = run.isMock ? undefined : refusalIn(outcome);
    // A second try replaces what the first one left.
    const wouldPileUp = isUndeletable(blamed.chosen.resource) && outcome.state.has(blamed.address);
    if (words === undefined || wouldPileUp || !blamed.values.easeCreate(words)) {
      throw failureOf(outcome);
    }
    blamed.current = blamed.values.created();
  }
  instance.notes.push(...instance.values.notes());
  subject.fullest = instance.current;
  return subject.fields.length > 0 ? covered(subject.configured, subject.fields) : PASSED;
}

/** The next plan is empty, and the server holds what is configured. */
export async function plan(subject: Subject): Promise<StepResult> {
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
    await subject.expectHeld();
  } catch (error) {
    if (!run.hasHooks || messageOf(error) === undefined) throw error;
    subject.isBehindHooks = true;
    instance.notes.push("Hooks change what the server holds, so it was judged by the state.");
  }
  for (const field of subject.configured) subject.tested.add(field);
  return PASSED;
}
