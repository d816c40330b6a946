import type { PlainRule } from "../../../definition/rule.js";
import type { TextRule } from "./text-rule.js";
import * as rules from "./index.js";

const TEXT_RULES = [rules.trim, rules.unicode, rules.lowercase, rules.whitespace];

/** The narrowest comes first: `version` keeps "6.1" from "6.10", which `number` does not. */
export const CANDIDATES: readonly TextRule<PlainRule>[] = [
  rules.trim,
  rules.unicode,
  rules.timestamp,
  rules.ip,
  rules.url,
  rules.pem,
  rules.version,
  rules.number,
  rules.duration,
  rules.quantity,
  rules.json,
  rules.lowercase,
  rules.whitespace,
  rules.hexColor,
  rules.dnsName,
  rules.base64,
  rules.yaml,
];

/** These rules read almost any text, so they are offered only for text that looks like theirs. */
const LOOKS = new Map<TextRule<PlainRule>, RegExp>([
  [rules.dnsName, /\w\.\w/],
  [rules.base64, /^[\w+/=\r\n-]+$/],
  [rules.yaml, /:\s|^\s*[-[{]/],
]);

/** Where both texts look like this, the rule would drop a real difference between them. */
const MISREAD = new Map<TextRule<PlainRule>, RegExp>([
  [rules.hexColor, /^\d+$/],
  [rules.yaml, /^[^\n]*\s#[^\n]*$/],
]);

/**
 * After `x-normalize:` the result makes two spellings of one value equal. Two different words get
 * no rule, since one look cannot tell an alias from a write that the server ignored.
 */
export function suggestRule(sent: string, stored: string): string | undefined {
  if (sent === stored) return undefined;
  const single = firstThatEquates(sent, stored);
  if (single) return single.name;
  for (const first of TEXT_RULES) {
    const [left, right] = [first.canonical(sent), first.canonical(stored)];
    const second = left === sent && right === stored ? undefined : firstThatEquates(left, right);
    if (second) return `[${first.name}, ${second.name}]`;
  }
  return undefined;
}

function firstThatEquates(left: string, right: string): TextRule<PlainRule> | undefined {
  return CANDIDATES.find((rule) => {
    const look = LOOKS.get(rule);
    if (look && !(look.test(left) && look.test(right))) return false;
    if (MISREAD.get(rule)?.test(left) && MISREAD.get(rule)?.test(right)) return false;
    return rule.canonical(left) === rule.canonical(right);
  });
}
