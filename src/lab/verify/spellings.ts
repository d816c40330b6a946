import type { ScalarType } from "../../definition/attribute.js";
import { canonicalText, type RuleScope } from "../../runtime/values/index.js";

/** Texts that some rule may take for the same value. The caller keeps those that its rules do. */
export function otherSpellings(text: string, type: ScalarType, scope: RuleScope): string[] {
  return [
    canonicalText(type, text, scope),
    text.toUpperCase(),
    text.toLowerCase(),
    text.replace(/^\w+:/, (scheme) => scheme.toUpperCase()),
    text.replace(/Z$/, "+00:00"),
    `${text}.0`,
    `${text}/32`,
    `${text}\n`,
    ` ${text}`,
    ...(type.kind === "string" ? (type.enum ?? []) : []),
  ];
}
