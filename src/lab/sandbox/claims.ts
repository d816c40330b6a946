import type { ScalarType } from "../../definition/attribute.js";
import type { Rule } from "../../definition/rule.js";
import { spellingsOf } from "./spellings.js";
import { brokenConstraint, canonicalText, type RuleScope } from "../../runtime/values/index.js";

/** Some rule may take these texts for the same value. The caller keeps those that its rules do. */
export function otherSpellings(text: string, type: ScalarType, scope: RuleScope): string[] {
  return [
    canonicalText(type, text, scope),
    ...spellingsOf(text),
    ...(type.kind === "string" ? (type.enum ?? []) : []),
  ];
}

/** These rules are true only if the server says so. Any other reads a notation, such as JSON. */
const CLAIMS = ["lowercase", "trim", "whitespace", "aliases", "replace"];

function flattened(rules: readonly Rule[] = []): Rule[] {
  return rules.flatMap((rule) => (rule.kind === "when" ? flattened(rule.then) : [rule]));
}

/** Each pair of valid texts is equal by the type's rules, and would differ without its claims. */
export function claimedPairs(text: string, type: ScalarType, scope: RuleScope): [string, string][] {
  const rules = flattened(type.normalize);
  const notations = rules.filter(
    (one) => !CLAIMS.includes(one.kind === "plain" ? one.name : one.kind),
  );
  if (notations.length === rules.length || type.kind !== "string") return [];
  const aliases = rules.flatMap((one) => (one.kind === "aliases" ? Object.entries(one.words) : []));
  const spaced = [`${text} a`, `${text}  a`] as [string, string];
  const others = [text.toUpperCase(), text.toLowerCase(), ` ${text}`, `${text}2`, `${text}/`];
  const isEqual = (by: ScalarType, [left, right]: [string, string]): boolean =>
    canonicalText(by, left, scope) === canonicalText(by, right, scope);
  return [...aliases, ...others.map((other): [string, string] => [text, other]), spaced].filter(
    (pair) =>
      isEqual(type, pair) &&
      !isEqual({ ...type, normalize: notations }, pair) &&
      pair.every((one) => brokenConstraint(type, one, scope) === undefined),
  );
}
