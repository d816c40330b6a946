import { nestedAttributes, visibleAttributes } from "../../definition/attribute-facts.js";
import type { Attribute } from "../../definition/attribute.js";
import { elementsOf, member, type Value } from "../values/value.js";

/**
 * The engine takes a prior attribute whole in place of a configured one, but checks blocks one by
 * one: each needs a prior block at its place, with a value for all that it sets.
 */
export function canStandIn(
  attribute: Attribute,
  config: Value = null,
  prior: Value = null,
): boolean {
  const { type, block, writeOnly } = attribute;
  if (!block) return config === null || prior !== null || writeOnly === true;
  const blocksIn = (value: Value): readonly Value[] =>
    type.kind === "list" || value === null ? elementsOf(value) : [value];
  const [written, held] = [blocksIn(config), blocksIn(prior)];
  if (written.length !== held.length) return false;
  if (type.kind === "list" && type.identity?.as === "set") return true;
  const members = visibleAttributes(nestedAttributes(type));
  return written.every((one, index) =>
    members.every(([name, inner]) =>
      canStandIn(inner, member(one, name), member(held[index], name)),
    ),
  );
}
