import { isDeepStrictEqual } from "node:util";
import { isWritable } from "../../../definition/attribute-facts.js";
import { own } from "../../../definition/records.js";
import type { HclObject } from "../../../generator/samples/hcl.js";
import { entriesOf, isObject, isZero, member, type Value } from "../../../runtime/values/index.js";
import { type Field, valueOf, withValue } from "../../sandbox/fields.js";
import { StepFailure, type StepContext } from "../subject.js";

/**
 * No configuration has the second of two twins, so it is written from outside, with the value that
 * `other` has for the first. If only the first then shows that value, the second must be read there.
 */
export async function expectTwinsRead(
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
