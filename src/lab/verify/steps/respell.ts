import { isDeepStrictEqual } from "node:util";
import { isIdName } from "../../../definition/words.js";
import { valueOf } from "../../../generator/samples/hcl.js";
import type { HclObject } from "../../../generator/samples/index.js";
import { scalarsIn, valueAt } from "../../../runtime/values/index.js";
import { type Field, namesOf, withFields } from "../../sandbox/fields.js";
import { narrow } from "../../sandbox/narrowing.js";
import { holds, isSecret } from "../holds.js";
import { covered, nothingToTest, type StepResult } from "../result.js";
import { claimedEqual, equivalent, padded } from "../../sandbox/rewrite.js";
import { listed, StepFailure, type StepContext } from "../subject.js";

/** Only this many of a rule's aliases are put to the server. */
const MAX_PAIRS = 4;

/** Another spelling plans nothing, and the server does not keep apart what a rule equates. */
export async function respell(subject: StepContext): Promise<StepResult> {
  const { attributes, instance, configured, respellFailure } = subject;
  if (respellFailure) throw respellFailure;
  const respelt = differing(configured, instance.current, equivalent(attributes, instance.current));
  const lines: string[] = [];
  for (const field of subject.outOfReach ? [] : configured) {
    if (field.isFixed || !subject.isInReach(field) || instance.values.isAddress(field)) continue;
    const pairs = Array.from({ length: MAX_PAIRS }, (_, round) =>
      claimedEqual(attributes, instance.current, round),
    ).filter((pair) => differing([field], ...pair).length > 0);
    const distinct = new Map(pairs.map((pair) => [pairKey(field, pair), pair]));
    for (const pair of distinct.values()) lines.push(...(await keptApart(subject, field, pair)));
    if (distinct.size === 0) continue;
    await subject.writeOutside([field], instance.current);
    if (!respelt.includes(field)) respelt.push(field);
  }
  if (lines.length > 0) {
    throw new StepFailure(
      `A rule equates values that the server keeps apart, so a change between them is never planned:${listed(lines)}\n\nTake the rule out of the field's x-normalize, or narrow it.`,
    );
  }
  await expectSpacesKept(subject);
  if (respelt.length === 0) return nothingToTest("It has no ordered set and no rule.");
  return covered(respelt, respelt);
}

/** An invented text has no spaces around it, so no create shows a server that trims them. */
async function expectSpacesKept(subject: StepContext): Promise<void> {
  const { attributes, instance, run } = subject;
  if (run.isMock || subject.outOfReach !== undefined) return;
  const { current, values } = instance;
  const plain = values.updated();
  const spaced = padded(attributes, plain);
  const texts = differing(differing(subject.configured, plain, spaced), current, plain).filter(
    (one) => {
      const { type } = one.attribute;
      const isText = (type.kind === "list" ? type.element : type).kind === "string";
      const isFree = !one.isFixed && !values.isGiven(one) && !values.isAddress(one);
      // An id is not written by hand.
      return (
        isText && !one.path.some(isIdName) && isFree && !isSecret(one) && subject.isInReach(one)
      );
    },
  );
  const { accepted } = await narrow(texts, (some) =>
    subject.writeOutside(some, withFields(current, some, spaced)),
  );
  if (accepted.length === 0) return;
  const { object } = await subject.read();
  await subject.writeOutside(accepted, current);
  const isHeld = (one: Field, sent: HclObject): boolean =>
    holds(attributes, one, subject.asState(withFields(current, [one], sent)), object);
  const trimmed = accepted.filter((one) => isHeld(one, plain) && !isHeld(one, spaced));
  if (trimmed.length === 0) return;
  throw new StepFailure(
    `The server drops the spaces around a text, so a plan with them is never empty: ${namesOf(trimmed)}.\n\nThe field needs x-normalize: trim.`,
  );
}

function differing(fields: readonly Field[], left: HclObject, right: HclObject): Field[] {
  return fields.filter(({ path }) => !isDeepStrictEqual(valueOf(left, path), valueOf(right, path)));
}

function pairKey({ path }: Field, pair: readonly HclObject[]): string {
  return JSON.stringify(pair.map((values) => valueOf(values, path)));
}

/** The server keeps two texts apart if it gives each back as it was sent. */
async function keptApart(
  subject: StepContext,
  field: Field,
  pair: readonly HclObject[],
): Promise<string[]> {
  const seen: { sent: string[]; stored: string[] }[] = [];
  for (const side of pair) {
    const values = withFields(subject.instance.current, [field], side);
    if ((await subject.writeOutside([field], values)) !== undefined) return [];
    const sent = scalarsIn(valueAt(subject.asState(values), field.path));
    seen.push({ sent, stored: scalarsIn(valueAt((await subject.read()).object, field.path)) });
  }
  const [first, second] = seen;
  if (!first || !second) return [];
  const at = first.sent.findIndex((one, index) => {
    const other = second.sent[index] ?? one;
    const isKept = first.stored.includes(one) && second.stored.includes(other);
    return isKept && !first.stored.includes(other) && !second.stored.includes(one);
  });
  const texts = [first, second].map(({ sent }) => JSON.stringify(sent[at])).join(" and ");
  return at < 0 ? [] : [isSecret(field) ? field.name : `${field.name}: ${texts}`];
}
