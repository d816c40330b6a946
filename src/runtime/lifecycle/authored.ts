import { isAuthored, isScalarType } from "../../definition/attribute-facts.js";
import type { Attributes, Type } from "../../definition/attribute.js";
import { mapRecord } from "../../definition/records.js";
import { enter, sameScalar, type RuleScope } from "../values/equality.js";
import { matchElements } from "../values/matching.js";
import { at } from "../values/pairing.js";
import {
  elementsOf,
  isList,
  isObject,
  isScalar,
  member,
  type ObjectValue,
  UNKNOWN,
  type Value,
} from "../values/value.js";

/**
 * The authored state is the configured part of a plan, in the plan's order and the author's
 * spelling, with its write-only content. Under `ignore_changes` the plan's value counts.
 */
export function authoredState(
  attributes: Attributes,
  config: Value | undefined,
  planned: ObjectValue,
  outer?: RuleScope,
): ObjectValue {
  const scope = enter(outer, attributes, planned);
  const digests = new Map(Object.entries(attributes).map(([name, one]) => [one.digestOf, name]));
  return mapRecord(attributes, (attribute, name) => {
    const configured = member(config, name) ?? null;
    if (configured === null) return undefined;
    if (attribute.writeOnly) {
      const digest = digests.get(name);
      const isPlanned = digest === undefined || member(config, digest) === member(planned, digest);
      return isPlanned ? configured : undefined;
    }
    if (!isAuthored(attribute)) return undefined;
    return authored(attribute.type, configured, member(planned, name) ?? null, scope) ?? undefined;
  });
}

function authored(type: Type, config: Value, planned: Value, scope: RuleScope): Value {
  if (planned === UNKNOWN) return null;
  if (isScalarType(type)) {
    const isSame =
      isScalar(config) && isScalar(planned) && sameScalar(type, config, planned, scope);
    return isSame ? config : planned;
  }
  if (type.kind === "list" && isList(planned)) {
    const configured = elementsOf(config);
    const pairs = type.identity
      ? matchElements(type, configured, planned, { scope, edits: true })
      : [...configured.keys()];
    const origins = new Map(pairs.map((inPlan, inConfig) => [inPlan, inConfig]));
    return planned.map((element, index) =>
      authored(type.element, at(configured, origins.get(index)) ?? element, element, scope),
    );
  }
  if (!isObject(planned)) return null;
  if (type.kind === "object") return authoredState(type.attributes, config, planned, scope);
  return mapRecord(planned, (entry, key) =>
    authored(type.element, member(config, key) ?? entry, entry, scope),
  );
}
