import type { PlainRule } from "../../definition/rule.js";
import { distance } from "fastest-levenshtein";
import type { Literal } from "../../definition/json.js";
import { rules, type TextRule } from "../../runtime/values/index.js";
import { quoted } from "./findings.js";
import { type Notation, NOTATIONS, notationsOf } from "../sandbox/spellings.js";

/** The server accepted one text, and a read then gave the other. */
export interface Observation {
  readonly sent: string;
  readonly stored: string;
}

export interface RuleExplanation {
  /** These rules go after `x-normalize`. There are none where nothing is shown to be safe. */
  readonly rules: readonly Literal[];
  readonly evidence: readonly string[];
  readonly unexplained: readonly Observation[];
}

/** The rules apply in this order. */
const PLAIN = [rules.trim, rules.unicode, rules.whitespace, rules.lowercase];
const IN_ORDER = [...PLAIN, ...NOTATIONS.map(({ rule }) => rule)];
const STANDARD = new Set<TextRule>(
  NOTATIONS.filter((one) => one.isStandard).map(({ rule }) => rule),
);
const WORD = /^[a-z][\w-]{0,31}$/i;

type Chain = readonly TextRule[];

export function isRespelt({ sent, stored }: Observation): boolean {
  return sent !== stored;
}

export function describe({ sent, stored }: Observation): string {
  return `${quoted(sent)} came back as ${quoted(stored)}`;
}

/**
 * The result is the narrowest rules under which what came back equals what was sent. A rule is
 * never among them if the server kept apart two texts that it equates, or if no real change was
 * seen to stay visible.
 */
export function explain(seen: readonly Observation[]): RuleExplanation {
  const respelt = seen.filter(isRespelt);
  let chain: Chain = [];
  for (const one of respelt) {
    if (explains(chain, one)) continue;
    const options = candidatesFor(one).map((more) => inOrder([...chain, ...more]));
    chain = options.find((each) => explains(each, one) && isSafe(each, seen)) ?? chain;
  }
  chain = withoutNeedless(chain, respelt);
  const words = aliasesIn(chain, seen);
  const whole = words ? [...chain, rules.aliases(words)] : chain;
  const aliased = respelt.filter((one) => explains(whole, one) && !explains(chain, one));
  const shown = [
    ...chain.flatMap((rule) => witnessOf(rule, chain, respelt) ?? []),
    ...Object.keys(words ?? {}).flatMap(
      (word) => aliased.find(({ sent }) => canonical(chain, sent) === word) ?? [],
    ),
  ];
  const checks = shown.map((one) => counterCheck(whole, one, seen));
  if (!checks.every((check) => check !== undefined)) {
    return { rules: [], evidence: [], unexplained: respelt };
  }
  return {
    rules: [...inOrder(chain).map(({ name }) => name), ...(words ? [{ aliases: words }] : [])],
    evidence: [
      ...new Set([
        ...shown.map((one) => `${describe(one)}.`),
        ...checks.slice(0, Math.max(chain.length, 1)),
      ]),
    ],
    unexplained: respelt.filter((one) => !explains(whole, one)),
  };
}

function canonical(chain: Chain, text: string): string {
  return chain.reduce((respelt, rule) => rule.canonical(respelt), text);
}

function explains(chain: Chain, { sent, stored }: Observation): boolean {
  return canonical(chain, sent) === canonical(chain, stored);
}

function inOrder(chain: Chain): TextRule<PlainRule>[] {
  return IN_ORDER.filter((rule) => chain.includes(rule));
}

/**
 * The rule of a notation reads only texts of that notation, so it equates less than `lowercase`.
 * Many texts have dots, and only a final one shows a DNS name.
 */
function candidatesFor({ sent, stored }: Observation): Chain[] {
  const isAbsolute = [sent.trim(), stored].some((text) => text.endsWith("."));
  const mayBeSeconds = /^[\d.]+$/.test(stored) && notationsOf(sent.trim()).some(isDuration);
  const notations = [...notationsOf(stored), ...(mayBeSeconds ? NOTATIONS.filter(isDuration) : [])]
    .map(({ rule }) => rule)
    .filter((rule) => rule !== rules.dnsName || isAbsolute);
  const singles = [rules.trim, rules.unicode, ...inOrder(notations), ...PLAIN];
  const pairs = singles.flatMap((second) => PLAIN.map((first) => [first, second]));
  return [...singles.map((rule) => [rule]), ...pairs];
}

function isDuration({ rule }: Notation): boolean {
  return rule === rules.duration;
}

/** The result says whether all texts that the chain equates were stored alike. */
function isSafe(chain: Chain, seen: readonly Observation[]): boolean {
  const standard = chain.filter((rule) => STANDARD.has(rule));
  const storedFor = new Map<string, string>();
  return seen.every(({ sent, stored }) => {
    const [form, meaning] = [canonical(chain, sent), canonical(standard, stored)];
    if (!storedFor.has(form)) storedFor.set(form, meaning);
    return storedFor.get(form) === meaning;
  });
}

function withoutNeedless(chain: Chain, respelt: readonly Observation[]): Chain {
  return chain.reduceRight<Chain>(
    (kept, rule) => (witnessOf(rule, kept, respelt) ? kept : kept.filter((one) => one !== rule)),
    chain,
  );
}

/** The result is a respelling that the chain explains only with this rule. */
function witnessOf(
  rule: TextRule,
  chain: Chain,
  respelt: readonly Observation[],
): Observation | undefined {
  const others = chain.filter((one) => one !== rule);
  return respelt.find((one) => explains(chain, one) && !explains(others, one));
}

/**
 * One word for another may be a fallback to a default, and so may two words for the same one.
 * It takes two words or more, each with a counterpart of its own.
 */
function aliasesIn(chain: Chain, seen: readonly Observation[]): Record<string, string> | undefined {
  const pairs = seen
    .filter((one) => WORD.test(one.sent) && WORD.test(one.stored) && !explains(chain, one))
    .map(({ sent, stored }) => [canonical(chain, sent), canonical(chain, stored)] as const);
  const words = new Map(pairs);
  const isEdit = pairs.some(([from, to]) => overlap(from.toLowerCase(), to.toLowerCase()));
  if (isEdit || words.size < 2 || new Set(words.values()).size < words.size) return undefined;
  const aliases = Object.fromEntries(words);
  return isSafe([...chain, rules.aliases(aliases)], seen) ? aliases : undefined;
}

/** A server that cuts, pads or recases words does so to all, which no list of aliases covers. */
function overlap(left: string, right: string): boolean {
  return left.includes(right) || right.includes(left);
}

/** Of the other values that stay different under the chain, it describes the one closest to `shown`. */
function counterCheck(
  chain: Chain,
  shown: Observation,
  seen: readonly Observation[],
): string | undefined {
  const form = canonical(chain, shown.stored);
  const gap = ({ stored }: Observation): number => distance(stored, shown.stored);
  const [other] = seen
    .filter((one) => explains(chain, one) && canonical(chain, one.stored) !== form)
    .sort((left, right) => gap(left) - gap(right));
  return (
    other &&
    `A real change stays visible: the rule keeps ${quoted(other.stored)} apart from ${quoted(shown.stored)}, and so did the server.`
  );
}
