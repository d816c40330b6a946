import type { DeepPartial } from "pbf";
import type { Attribute, Attributes, Type } from "../../../definition/attribute.js";
import type { Path } from "../../../definition/json.js";
import { mapFormOf } from "../../../definition/map-form.js";
import { own } from "../../../definition/records.js";
import { member, type Value, valueAt } from "../../values/value.js";
import type * as wire from "../wire/messages.js";

type PathStep = DeepPartial<wire.AttributePathStep>;

/**
 * The path goes as far as the engine can follow. It stops at a set, whose elements have no address,
 * and at an ordered set shown as a map unless `root` holds the element's key.
 */
export function encodePath(
  path: Path,
  attributes: Attributes,
  root?: Value,
): { steps: PathStep[] } {
  const steps: PathStep[] = [];
  let type: Type = { kind: "object", attributes };
  let value = root;
  let wrappedIn: Attribute["wrappedIn"];
  for (const name of path) {
    if (wrappedIn === "set") break;
    if (wrappedIn) steps.push({ elementKeyInt: 0 });
    value = valueAt(value, [name]);
    const next = descend(type, name, value);
    if (!next) break;
    steps.push(next.step);
    ({ type, wrappedIn } = next);
  }
  return { steps };
}

function descend(
  type: Type,
  name: string | number,
  child: Value | undefined,
): ({ step: PathStep } & Pick<Attribute, "type" | "wrappedIn">) | undefined {
  if (typeof name === "string") {
    if (type.kind === "map") return { step: { elementKeyString: name }, type: type.element };
    const attribute = type.kind === "object" ? own(type.attributes, name) : undefined;
    if (!attribute || attribute.mode === "carried") return undefined;
    return { step: { attributeName: name }, type: attribute.type, wrappedIn: attribute.wrappedIn };
  }
  if (type.kind !== "list" || type.identity?.as === "set") return undefined;
  const form = mapFormOf(type);
  if (!form) return { step: { elementKeyInt: name }, type: type.element };
  const key = member(child, form.key);
  if (typeof key !== "string") return undefined;
  return { step: { elementKeyString: key }, type: form.element };
}
