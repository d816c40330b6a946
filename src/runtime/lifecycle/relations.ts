import type { Attributes } from "../../definition/attribute.js";
import { secretForms } from "../../definition/secret-forms.js";
import { member, UNKNOWN, type Value } from "../values/value.js";

export interface RelationProblem {
  /** The engine shows the line of this attribute. */
  readonly name: string;
  readonly summary: string;
  readonly detail: string;
}

/**
 * The relations say which attributes of one object are set together. An unknown may turn out to be
 * null, so it breaks no rule until the engine validates again.
 */
export function relationProblems(attributes: Attributes, object: Value): RelationProblem[] {
  const valueOf = (name: string): Value =>
    member(object, name) ??
    member(object, secretForms(attributes).get(name)?.writeOnly ?? name) ??
    null;
  const isUnset = (name: string): boolean => valueOf(name) === null;
  const isSet = (name: string): boolean => !isUnset(name) && valueOf(name) !== UNKNOWN;
  // Several attributes may state one rule, and its text is then the same.
  const problems = new Map<string, RelationProblem>();
  const report = (name: string, summary: string, detail: string): void => {
    if (!problems.has(detail)) problems.set(detail, { name, summary, detail });
  };
  const listed = (names: readonly string[], separator = ", "): string =>
    names.toSorted().join(separator);

  for (const [name, attribute] of Object.entries(attributes)) {
    const { conflictsWith = [], requiredWith = [], exactlyOneOf, atLeastOneOf } = attribute;
    for (const other of isSet(name) ? conflictsWith.filter(isSet) : []) {
      const detail = `${listed([name, other], " and ")} cannot both be set. Remove one.`;
      report(name, "Conflicting attributes", detail);
    }
    const missing = isSet(name) ? requiredWith.filter(isUnset) : [];
    if (missing.length > 0) {
      report(name, "Missing attribute", `${name} is set, so ${listed(missing)} must be set too.`);
    }
    if (atLeastOneOf?.every(isUnset)) {
      report(name, "Missing attribute", `Set at least one of ${listed(atLeastOneOf)}.`);
    }
    if (!exactlyOneOf) continue;
    const [rule, set] = [`Set exactly one of ${listed(exactlyOneOf)}.`, exactlyOneOf.filter(isSet)];
    if (exactlyOneOf.every(isUnset)) report(name, "Missing attribute", `${rule} None is set.`);
    if (set.length > 1) {
      report(set[0] ?? name, "Conflicting attributes", `${rule} These are set: ${listed(set)}.`);
    }
  }
  return [...problems.values()];
}
