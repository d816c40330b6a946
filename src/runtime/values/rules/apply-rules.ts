import type { Rule, WhenRule } from "../../../definition/rule.js";
import * as rules from "./index.js";
import type { TextRule } from "./text-rule.js";

export type UnconditionalRule = Exclude<Rule, WhenRule>;

const BY_NAME = new Map(
  Object.values(rules).flatMap((rule) => ("canonical" in rule ? [[rule.name, rule] as const] : [])),
);

/** The rules apply in order. The words that a rule names pass the rules before it too. */
export function applyRules(chain: readonly UnconditionalRule[], written: string): string {
  return chain.reduce((text, rule, index) => {
    const respell = (word: string): string => applyRules(chain.slice(0, index), word);
    if (rule.kind === "unset") return text === respell(rule.word) ? "" : text;
    if (rule.kind !== "aliases" || index === 0) return runnable(rule)?.canonical(text) ?? text;
    const words = Object.entries(rule.words).map(
      ([from, to]) => [respell(from), respell(to)] as const,
    );
    return rules.aliases(Object.fromEntries(words)).canonical(text);
  }, written);
}

/** Generated code gives each rule with its function, and a definition that is plain data does not. */
function runnable(rule: UnconditionalRule | TextRule): TextRule | undefined {
  if ("canonical" in rule) return rule;
  if (rule.kind === "aliases") return rules.aliases(rule.words);
  if (rule.kind === "replace") return rules.replace(rule.pattern, rule.with);
  return rule.kind === "plain" ? BY_NAME.get(rule.name) : undefined;
}
