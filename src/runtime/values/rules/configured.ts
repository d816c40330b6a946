import type { PlainRule, Rule, UnsetRule, WhenRule } from "../../../definition/rule.js";
import { withFunction, type TextRule } from "./text-rule.js";

/** Null, `""`, `[]` and `{}` are equal. */
export const empty: PlainRule = { kind: "plain", name: "empty" };

export function aliases(words: Readonly<Record<string, string>>): TextRule {
  const next = new Map(Object.entries(words));
  return withFunction({ kind: "aliases", words } as const, (text) => {
    const seen: string[] = [];
    let word = text;
    while (!seen.includes(word)) {
      seen.push(word);
      word = next.get(word) ?? word;
    }
    return seen.slice(seen.indexOf(word)).sort()[0];
  });
}

export function replace(pattern: string, replacement: string): TextRule {
  const expression = new RegExp(pattern, "g");
  return withFunction({ kind: "replace", pattern, with: replacement } as const, (text) =>
    text.replace(expression, replacement),
  );
}

export function unset(word: string): UnsetRule {
  return { kind: "unset", word };
}

export function when(fields: WhenRule["fields"], then: readonly Rule[]): WhenRule {
  return { kind: "when", fields, then };
}

/** Where the function throws or gives no string, the text stays as it is. */
export function custom(name: string, normalize: (text: string) => string): TextRule {
  return withFunction({ kind: "custom", exportName: name } as const, (text) => {
    // The author's file is bundled without a type check.
    const result: unknown = normalize(text);
    return typeof result === "string" ? result : undefined;
  });
}
