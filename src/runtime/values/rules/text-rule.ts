import type { AliasesRule, CustomRule, PlainRule, ReplaceRule } from "../../../definition/rule.js";

/** A text rule comes with the function that respells text. */
export type TextRule<Data = PlainRule | AliasesRule | ReplaceRule | CustomRule> = Data & {
  /**
   * The canonical spelling stands for all equal ones, and is itself a valid spelling. Text
   * that the rule cannot parse comes back unchanged. It is pure, and never throws.
   */
  readonly canonical: (text: string) => string;
};

type Respell = (text: string) => string | undefined;

/** Where `respell` gives undefined or throws, the text stays as it is. */
export function withFunction<Data extends object>(rule: Data, respell: Respell): TextRule<Data> {
  const canonical = (text: string): string => {
    try {
      return respell(text) ?? text;
    } catch {
      return text;
    }
  };
  return { ...rule, canonical };
}

export function textRule(name: PlainRule["name"], respell: Respell): TextRule<PlainRule> {
  return withFunction({ kind: "plain", name } as const, respell);
}
