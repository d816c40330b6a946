import type { HclObject } from "../../../generator/samples/index.js";
import { isZero, valueAt } from "../../../runtime/values/index.js";
import { type Field, namesOf, withFields } from "../../sandbox/fields.js";
import { namedIn } from "../../sandbox/index.js";
import { namesFor, narrow } from "../../sandbox/narrowing.js";
import { holds } from "../holds.js";
import type { StepContext } from "../subject.js";
import { trialCreate, type TrialUpdate } from "../trial-create.js";

// Invented values may contradict each other, which is no fault of the provider. A field is excused
// only if the server takes the very same value beside another value of a switch.

const MAX_LOCKS_TRIED = 8;

function isSwitch({ attribute: { type } }: Field): boolean {
  return type.kind === "bool" || (type.kind === "string" && type.enum !== undefined);
}

/**
 * A switch may forbid updates, as `locked` does. If an object without it takes all the refused
 * updates, the subject is made anew without it. The result says whether that was done.
 */
export async function dropLock(
  subject: StepContext,
  refused: ReadonlyMap<Field, string>,
  target: HclObject,
): Promise<boolean> {
  const { instance, run } = subject;
  const { values } = instance;
  const switches = subject.configured.filter((one) => isSwitch(one) && !values.isNeeded(one));
  const named = [...refused.values()].flatMap((words) => namedIn(words, switches, namesFor));
  for (const lock of [...new Set([...named, ...switches])].slice(0, MAX_LOCKS_TRIED)) {
    const blocked = [...refused.keys()].filter((one) => one !== lock);
    if (blocked.length === 0) continue;
    const styles = new Map(values.styles).set(lock, "absent");
    const unlocked = values.created(styles);
    const changed = withFields(unlocked, blocked, target);
    // A switch that no update can set either needs forceNew.
    const locking: TrialUpdate = [
      refused.has(lock) ? [lock] : [],
      withFields(changed, [lock], values.created()),
    ];
    if ((await trialCreate(instance, run, unlocked, [[blocked, changed], locking])) !== undefined)
      continue;

    values.styles = styles;
    await subject.deleteOutside();
    instance.current = unlocked;
    await subject.succeed("apply");
    subject.first = await subject.expectHeld();
    instance.notes.push(
      `${lock.name} forbids an update of ${namesOf(blocked)}, so only the create had it.`,
    );
    return true;
  }
  return false;
}

/**
 * A switch may turn off the settings that belong to it, which the server then drops. After an update
 * of `changed`, this takes back the switches that did so, and gives each with the reason.
 */
export async function takeBackSwitches(
  subject: StepContext,
  changed: readonly Field[],
  apply: (some: readonly Field[]) => Promise<string | undefined>,
): Promise<ReadonlyMap<Field, string>> {
  const dropped = async (): Promise<Field[]> => {
    const [reading, wanted] = [await subject.read(), subject.asState()];
    return subject.configured.filter(
      (one) =>
        !subject.isHidden(one, reading) &&
        isZero(one.attribute.type, valueAt(reading.object, one.path), undefined) &&
        !holds(subject.attributes, one, wanted, reading.object),
    );
  };
  const lost = await dropped();
  const switches = changed.filter((one) => isSwitch(one) && !lost.includes(one));
  if (lost.length === 0 || switches.length === 0) return new Map();
  const others = changed.filter((one) => !switches.includes(one));
  const attempt = async (some: readonly Field[]): Promise<string | undefined> => {
    const words = await apply([...others, ...some]);
    const still = words === undefined ? await dropped() : [];
    return still.length > 0 ? `It then drops ${namesOf(still)}.` : words;
  };
  if ((await attempt([])) !== undefined) {
    await apply(changed);
    return new Map();
  }
  const { accepted } = await narrow(switches, attempt);
  if (accepted.length === 0) await attempt([]);
  const held = switches.filter((one) => !accepted.includes(one));
  return new Map(held.map((one) => [one, `It then drops ${namesOf(lost)}.`]));
}
