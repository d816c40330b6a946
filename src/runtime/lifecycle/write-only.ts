import type { Attributes } from "../../definition/attribute.js";
import { own, pick } from "../../definition/records.js";
import { secretForms } from "../../definition/secret-forms.js";
import { isSet, member, type ObjectValue, UNKNOWN, type Value } from "../values/value.js";
import type { RelationProblem } from "./relations.js";

/** A secret that is given by its write-only form must stay out of the state. */
export function isKeptOut(
  attributes: Attributes,
  name: string,
  object: Value | undefined,
): boolean {
  const form = secretForms(attributes).get(name);
  return form !== undefined && isSet(object, form.version) && !isSet(object, name);
}

/** When the version of a secret changes, the secret counts as changed too. */
export function withSecretsOf(attributes: Attributes, changed: Iterable<string>): Set<string> {
  return new Set([...changed].flatMap((name) => [name, own(attributes, name)?.versionOf ?? name]));
}

/** A top-level write-only secret is left out if it neither changes nor is needed again. */
export function withoutIdleSecrets(
  attributes: Attributes,
  authored: ObjectValue,
  changed: ReadonlySet<string>,
): ObjectValue {
  return pick(authored, (name) => {
    const { insteadOf, resend } = own(attributes, name) ?? {};
    return insteadOf === undefined || resend || changed.has(insteadOf);
  });
}

/** A secret must be given in just one of its two forms. An unknown may be null. */
export function secretProblems(attributes: Attributes, config: Value): RelationProblem[] {
  return [...secretForms(attributes)].flatMap(([name, { writeOnly, version }]) => {
    const isGiven = (one: string): boolean => isSet(config, one) && member(config, one) !== UNKNOWN;
    if (isGiven(name) && isGiven(writeOnly)) {
      const detail = `Set only one of ${name} and ${writeOnly}. Only ${writeOnly} stays out of the state.`;
      return { name: writeOnly, summary: "Conflicting attributes", detail };
    }
    if (isSet(config, writeOnly)) return [];
    if (isGiven(version)) {
      const detail = `${version} says when to send ${writeOnly}, which is not set. Set it, or remove ${version}.`;
      return { name: version, summary: "Missing write-only value", detail };
    }
    if (own(attributes, name)?.mode !== "required" || isSet(config, name)) return [];
    return { name, summary: "Missing required argument", detail: `Set ${name} or ${writeOnly}.` };
  });
}
