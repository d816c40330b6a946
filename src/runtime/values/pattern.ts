import { createContext, Script, type Context } from "node:vm";

/** A pattern that backtracks for this long has all but found that the text does not match. */
const TIME_LIMIT_MS = 1000;
/** For the other texts of a pattern that has shown itself to be slow. */
const LATER_TIME_LIMIT_MS = 100;
/** Without a repeated group, a search of text this short cannot take long. */
const SHORT_TEXT = 32;

const compiled = new Map<string, RegExp>();
/** For each pattern, the texts that it gave up on. */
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

/** Whether a spec's pattern is found in the text. A search that takes too long finds nothing. */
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
