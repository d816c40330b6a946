import { createContext, Script, type Context } from "node:vm";

/** A pattern that backtracks for this long has all but found that the text does not match. */
const TIME_LIMIT_MS = 1000;
/** Once a pattern has shown itself to be slow, its other texts get this limit. */
const LATER_TIME_LIMIT_MS = 100;
/** Without a repeated group, a search of text this short cannot take long. */
const SHORT_TEXT = 32;

const compiled = new Map<string, RegExp>();
/** Each pattern maps to the texts on which it ran out of time. */
const timedOutTexts = new Map<string, Set<string>>();
let sandbox: { readonly script: Script; readonly context: Context } | undefined;

/** Specs hold patterns for both dialects: `\p{L}` needs the `u` flag, and `\_` forbids it. */
function compile(pattern: string): RegExp {
  try {
    return new RegExp(pattern, "u");
  } catch {
    return new RegExp(pattern);
  }
}

function isHarmless(pattern: string, text: string): boolean {
  const repetitions = pattern.match(/[*+?{|]/g)?.length ?? 0;
  return text.length <= SHORT_TEXT && repetitions <= 4 && !/\)[*+{]/.test(pattern);
}

/** A spec's pattern may match anywhere in the text. A search that takes too long finds nothing. */
export function matchesPattern(pattern: string, text: string): boolean {
  const expression = compiled.get(pattern) ?? compile(pattern);
  compiled.set(pattern, expression);
  if (isHarmless(pattern, text)) return expression.test(text);
  if (timedOutTexts.get(pattern)?.has(text)) return false;

  // Only a script's time limit can stop a regular expression.
  sandbox ??= { script: new Script("expression.test(text)"), context: createContext() };
  try {
    const context = Object.assign(sandbox.context, { expression, text });
    const timeout = timedOutTexts.has(pattern) ? LATER_TIME_LIMIT_MS : TIME_LIMIT_MS;
    return sandbox.script.runInContext(context, { timeout }) === true;
  } catch {
    timedOutTexts.set(pattern, (timedOutTexts.get(pattern) ?? new Set<string>()).add(text));
    return false;
  }
}
