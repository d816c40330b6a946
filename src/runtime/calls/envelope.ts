import { isDeepStrictEqual } from "node:util";
import { hasInline } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import type { Operation } from "../../definition/operation.js";
import { IDENTITY, WRAPPER } from "../../definition/words.js";
import type { Json } from "../values/json.js";
import {
  entriesOf,
  isObject,
  isScalar,
  member,
  type ObjectValue,
  type Value,
  valueAt,
} from "../values/value.js";

/**
 * The envelope is where a reply holds the object. A spec may leave it out, and it then shows by
 * itself: few fields of the reply are the object's, and more of those inside `data` are.
 */
export function envelopeIn(
  attributes: Attributes,
  { envelope }: Operation,
  reply: Json | undefined,
): Path {
  if (envelope) return envelope;
  if (member(reply, "success") === false || member(reply, "ok") === false) return [];
  const wrappers = entriesOf(reply).filter(([key, part]) => WRAPPER.test(key) && isObject(part));
  const all = Object.entries(attributes);
  if (wrappers.length === 0 || hasInline(attributes)) return [];

  const fields = new Set(
    all
      .filter(([, one]) => !one.importId && (one.wire !== false || one.readFrom))
      .map(([name, one]) => one.readFrom?.[0] ?? one.wirePath?.[0] ?? one.wire ?? name),
  );
  const known = (json: Value | undefined): string[] =>
    entriesOf(json).flatMap(([key]) => (fields.has(key) ? [key] : []));
  const outer = known(reply);
  // Some replies repeat the object at the top, for older clients.
  const [copy] =
    wrappers.find(
      ([key, part]) =>
        !fields.has(key) &&
        outer.length > 1 &&
        outer.every((field) => isDeepStrictEqual(member(part, field), member(reply, field))),
    ) ?? [];
  if (copy !== undefined) return [copy];
  if (outer.some((key) => IDENTITY.test(key)) || 2 * outer.length >= entriesOf(reply).length)
    return [];
  const [key] = wrappers.find(([, part]) => known(part).length > outer.length) ?? [];
  return key === undefined ? [] : [key];
}

/** What a guessed envelope holds is the object only if no part of its address is another. */
export function isAt(address: readonly string[], asked: ObjectValue, shown: ObjectValue): boolean {
  return address.every((name) => {
    const [ours, theirs] = [asked, shown].map((object) => valueAt(object, name));
    return (
      !isScalar(ours) ||
      !isScalar(theirs) ||
      String(ours).toLowerCase() === String(theirs).toLowerCase()
    );
  });
}
