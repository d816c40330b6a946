import { namesOf } from "../../sandbox/fields.js";
import type { Step, StepResult } from "../result.js";
import { Rounds, Stopped } from "../rounds.js";
import type { Run } from "../run.js";
import { messageOf, StepContext } from "../subject.js";
import { create, plan } from "./create.js";
import { data } from "./data.js";
import { drift } from "./drift.js";
import { recreate, rename, replace } from "./identity.js";
import { importing } from "./import.js";
import { preserve, remove } from "./remove.js";
import { respell } from "./respell.js";
import { update } from "./update.js";

type StepFunction = (subject: StepContext) => Promise<StepResult>;

const BEFORE_DESTROY: readonly (readonly [Step, StepFunction])[] = [
  ["create", create],
  ["plan", plan],
  ["respell", respell],
  ["update", update],
  ["data", data],
  ["import", importing],
  ["drift", drift],
  ["remove", remove],
  ["preserve", preserve],
  ["rename", rename],
  ["replace", replace],
  ["recreate", recreate],
];

/** After a failure of one of these, the object is still fit for the next steps. */
const HARMLESS: readonly Step[] = ["respell", "data", "import"];

/** Every subject goes through the steps before destroy. */
export async function runSteps(run: Run): Promise<void> {
  const rounds = new Rounds(run);
  const all = run.instances
    .filter(({ role }) => role === "subject")
    .map((instance) => new StepContext(instance, run, rounds));
  const active = new Set(all);
  for (const [step, test] of BEFORE_DESTROY) {
    if (run.stop.aborted || active.size === 0) return;
    const subjects = [...active];
    let done = 0;
    run.onProgress(step, done, subjects.length);
    const task = (subject: StepContext) => async (): Promise<void> => {
      const result = await resultOf(subject, test);
      if (!result) return;
      subject.instance.steps[step] = result;
      if (result.status === "failed" && !HARMLESS.includes(step)) active.delete(subject);
      run.onProgress(step, ++done, subjects.length);
    };
    // An activation is judged once its children have been updated.
    const isLate = ({ instance }: StepContext): boolean =>
      step === "update" && instance.components.length > 0;
    await rounds.together(subjects.filter((one) => !isLate(one)).map(task));
    await rounds.together(subjects.filter(isLate).map(task));
  }
  for (const subject of active) {
    noteUntested(subject);
    judgeIdentifiers(subject);
  }
}

/** Only the later steps show what an update's plan could have known. The mock moves no value. */
function judgeIdentifiers({ identifiers, attributes, instance, run }: StepContext): void {
  const names = identifiers.needlesslyUnknown(attributes, instance.runSuffix);
  if (run.isMock || names.length === 0) return;
  instance.steps.update = {
    status: "failed",
    message: `The plan of an update shows an identifier as unknown, though no update moved it: ${names.join(", ")}. Whatever refers to it gets a false diff.\n\nThe field needs volatile: false, or volatile: true if some update does change it.`,
  };
}

/** A step that was stopped has no result. */
async function resultOf(subject: StepContext, test: StepFunction): Promise<StepResult | undefined> {
  try {
    return await test(subject);
  } catch (error) {
    if (error instanceof Stopped || subject.run.stop.aborted) return undefined;
    const message = messageOf(error);
    if (message === undefined) throw error;
    return { status: "failed", message };
  }
}

function noteUntested({ fields, tested, instance }: StepContext): void {
  const untested = fields.filter((one) => !tested.has(one));
  if (untested.length === 0) return;
  const share = `${untested.length} of its ${fields.length} attributes went untested`;
  const text = `${share}: ${namesOf(untested)}. Give values under resources in --values.`;
  (untested.length > tested.size ? instance.gaps : instance.notes).push(text);
}
