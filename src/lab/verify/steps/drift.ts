import { isDeepStrictEqual } from "node:util";
import { isWritable } from "../../../definition/attribute-facts.js";
import { own } from "../../../definition/records.js";
import { type HclObject, valueOf } from "../../../generator/samples/hcl.js";
import {
  entriesOf,
  isList,
  isObject,
  isScalar,
  isZero,
  member,
  showPath,
  type Value,
  valueAt,
} from "../../../runtime/values/index.js";
import type { Path } from "../../../definition/json.js";
import { namesFor, narrow } from "../../sandbox/narrowing.js";
import { differences } from "../differences.js";
import { type Field, namesOf, withFields, withValue } from "../../sandbox/fields.js";
import { holds, isIdentical } from "../holds.js";
import { covered, nothingToTest, type StepResult } from "../result.js";
import type { ServerRead } from "../server-object.js";
import { listed, StepFailure, type StepContext } from "../subject.js";
import { isAsCleared } from "./remove.js";

/** The plan shows each attribute that was changed outside, and the apply puts it back. */
export async function drift(subject: StepContext): Promise<StepResult> {
  const { instance, attributes, outOfReach } = subject;
  if (outOfReach !== undefined) return nothingToTest(outOfReach);
  const [configured, other] = [instance.current, instance.values.created()];
  const changeable = subject.updated.filter(
    (one) => subject.isInReach(one) && valueOf(other, one.path) !== undefined,
  );
  await expectUnreturned(subject, changeable);
  const inReach = subject.updated.filter((one) => subject.isInReach(one));
  if (inReach.length === 0) return nothingToTest("No update has changed it.");

  const before = await subject.read();
  const visible = inReach.filter((one) => !subject.isHidden(one, before));
  if (visible.length === 0) return nothingToTest("No read gives what an update changes.");
  const tried = visible.filter((one) => changeable.includes(one));
  await expectTwinsRead(subject, tried, other);
  const { accepted, refused } = await narrow(tried, (some) =>
    subject.writeOutside(some, withFields(configured, some, other)),
  );
  subject.noteRefused("a change from outside of", refused);
  const wanted = subject.asState();
  const driftedIn = ({ object }: ServerRead): Field[] =>
    accepted.filter((one) => !holds(attributes, one, wanted, object));
  const drifted = driftedIn(
    await subject.read((one) => accepted.length === 0 || driftedIn(one).length > 0),
  );

  const { action, change } = await subject.succeed("plan");
  if (change && action === "update") subject.identifiers.plannedUpdate(change);
  const shown = (change ? differences(attributes, change) : []).map(({ path }) => path);
  const missed = drifted.filter((one) => !shown.some((path) => isAbout(subject, path, one)));
  if (missed.length > 0) {
    throw new StepFailure(`The plan does not show what changed outside in ${namesOf(missed)}.`);
  }
  // To remove a value that is as good as cleared would prove nothing, so the other one stays.
  const adopted = drifted.filter((one) => isAsCleared(one, wanted));
  subject.fullest = instance.current = withFields(configured, adopted, other);
  await subject.succeed("apply");
  await subject.expectHeld();
  if (drifted.length === 0) {
    instance.gaps.push(
      `No change from outside of ${namesOf(visible)} was tested. Give values under resources and updates in --values.`,
    );
  }
  return covered(drifted, subject.updated);
}

/** A plan shows write-only content by its digest. */
function isAbout({ attributes }: StepContext, path: Path, field: Field): boolean {
  const holder = field.chain.at(-2)?.type;
  const siblings = holder?.kind === "object" ? holder.attributes : attributes;
  const names = path.filter((step) => typeof step === "string");
  const shared = field.path.slice(0, names.length);
  return shared.every((name, at) => {
    const other = names[at] ?? "";
    return other === name || siblings[other]?.digestOf === name;
  });
}

/**
 * A field is returned after all if some part of the reply goes from its old value to its new. One
 * that has no second value is returned if the reply holds it under its own name.
 */
async function expectUnreturned(subject: StepContext, changeable: readonly Field[]): Promise<void> {
  const { current, values } = subject.instance;
  const lines: string[] = [];
  const declared = subject.configured.filter(
    (one) => one.chain.some(({ returned }) => returned === false) && !one.isFixed,
  );
  for (const field of declared) {
    if (!changeable.includes(field)) {
      const [, wire = ""] = namesFor(field);
      const shown = new Map(leavesOf((await subject.read()).json));
      const value = valueOf(current, field.path);
      const isEchoed =
        !values.isAddress(field) && typeof value === "string" && shown.get(wire) === value;
      if (isEchoed) lines.push(`${field.name} shows in the reply at ${wire}`);
      continue;
    }
    const changed = withFields(current, [field], values.created());
    const before = await subject.read();
    if ((await subject.writeOutside([field], changed)) !== undefined) continue;
    const after = await subject.read();
    await subject.writeOutside([field], current);
    // A configured twin shows the change in its place.
    const isShown = subject.configured.some((one) => {
      const wanted = subject.asState();
      return (
        !isIdentical(one, before.object, after.object) &&
        !holds(subject.attributes, one, wanted, after.object)
      );
    });
    const [old = [], fresh = []] = [current, changed].map((one) =>
      leavesOf(valueAt(subject.asState(one), field.path)).map(([, text]) => text.toLowerCase()),
    );
    const earlier = new Map(leavesOf(before.json));
    const [place] =
      leavesOf(after.json).find(([where, text]) => {
        const [was = "", now] = [earlier.get(where)?.toLowerCase(), text.toLowerCase()];
        const isOld = old.includes(was) || ["", "false"].includes(was);
        return was !== now && isOld && fresh.includes(now);
      }) ?? [];
    if (place !== undefined && !isShown) lines.push(`${field.name} shows in the reply at ${place}`);
  }
  if (lines.length === 0) return;
  throw new StepFailure(
    `No plan shows a change from outside, because the provider takes these as never returned:${listed(lines)}\n\nTake returned: false off the field. If the reply has it under another name, say so with readFrom.`,
  );
}

/** Each scalar comes as text, after its place. */
function leavesOf(value: Value | undefined, path: Path = []): [string, string][] {
  if (isScalar(value)) return [[showPath(path), String(value)]];
  const members = isList(value) ? [...value.entries()] : entriesOf(value);
  return members.flatMap(([key, one]) => leavesOf(one, [...path, key]));
}

/**
 * No configuration has the second of two twins, so it is written from outside, with the value that
 * `other` has for the first. If only the first then shows that value, the second must be read there.
 */
async function expectTwinsRead(
  subject: StepContext,
  fields: readonly Field[],
  other: HclObject,
): Promise<void> {
  for (const first of fields.filter((one) => one.path.length === 1 && !one.attribute.readFrom)) {
    for (const name of first.attribute.follows ?? []) {
      const attribute = own(subject.attributes, name);
      if (!attribute?.follows?.includes(first.name) || !isWritable(attribute)) continue;
      const isLeftOut = !attribute.deprecated && !subject.fields.some((one) => one.name === name);
      const isAlike = attribute.type.kind === first.attribute.type.kind;
      if (!isLeftOut || !isAlike || attribute.readFrom) continue;

      const second = { ...first, name, path: [name], attribute, chain: [attribute] };
      const values = withValue(subject.instance.current, [name], valueOf(other, first.path));
      const sent = member(subject.asState(values), name);
      if (isZero(attribute.type, sent, undefined)) continue;
      if ((await subject.writeOutside([second], values)) !== undefined) continue;
      const { object } = await subject.read();
      const isUnread = isZero(attribute.type, member(object, name), undefined);
      if (isUnread && shows(member(object, first.name), sent)) {
        throw new StepFailure(
          `What is sent in ${name} comes back only in ${first.name}, so the provider cannot read ${name}. The field needs readFrom.`,
        );
      }
    }
  }
}

/** A text may come back in base64, and a map with more keys. */
function shows(held: Value | undefined, sent: Value | undefined): boolean {
  if (isObject(sent)) return entriesOf(sent).every(([key, one]) => shows(member(held, key), one));
  const encoded = typeof sent === "string" ? Buffer.from(sent).toString("base64") : sent;
  return [sent, encoded].some((one) => isDeepStrictEqual(held, one));
}
