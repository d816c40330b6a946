import type { Path } from "../../definition/json.js";
import {
  elementsOf,
  entriesOf,
  isList,
  isObject,
  isScalar,
  member,
  suggestRule,
  type Value,
} from "../../runtime/values/index.js";

// These functions find what was sent in what came back, before any key or rule is known.

const RESPELT = 0.9;

/** The score, from 0 to 1, is how much of `sent` is in `stored`, ignoring order and omissions. */
export function likeness(sent: Value | undefined, stored: Value | undefined): number {
  if (isScalar(sent) && isScalar(stored)) {
    if (String(sent) === String(stored)) return 1;
    if (typeof sent !== "string" || typeof stored !== "string") return 0;
    const isAlike = core(sent) === core(stored) || suggestRule(sent, stored) !== undefined;
    return isAlike ? RESPELT : 0;
  }
  if (isList(sent) && isList(stored)) {
    return mean(sent.map((one) => Math.max(0, ...stored.map((other) => likeness(one, other)))));
  }
  if (!isObject(sent) || !isObject(stored)) return sent === stored ? 1 : 0;
  const shown = entriesOf(sent).filter(([name]) => member(stored, name) !== undefined);
  return mean(shown.map(([name, value]) => likeness(value, member(stored, name))));
}

function core(text: string): string {
  return text.trim().toLowerCase().replace(/\.$/, "");
}

function mean(numbers: readonly number[]): number {
  return numbers.reduce((sum, one) => sum + one, 0) / Math.max(numbers.length, 1);
}

/** For each stored element, it gives the index of the sent one that it is, if any. */
export function origins(sent: readonly Value[], stored: readonly Value[]): (number | undefined)[] {
  const pairs = sent
    .flatMap((one, from) => stored.map((other, to) => ({ from, to, score: likeness(one, other) })))
    .filter(({ score }) => score >= RESPELT / 2)
    .sort((left, right) => right.score - left.score);
  const found = stored.map((): number | undefined => undefined);
  for (const { from, to } of pairs) {
    if (found[to] === undefined && !found.includes(from)) found[to] = from;
  }
  return found;
}

export const LOST = Symbol("lost");

/**
 * The result is what came back for the part of `sent` at `path`: undefined where the reply leaves
 * out just that field, and `LOST` where it lacks the element or the object that holds it.
 */
export function counterpart(
  sent: Value | undefined,
  stored: Value | undefined,
  [step, ...rest]: Path,
): Value | undefined | typeof LOST {
  if (step === undefined) return stored;
  if (typeof step === "string") {
    return isObject(stored) ? counterpart(member(sent, step), member(stored, step), rest) : LOST;
  }
  const [elements, held] = [elementsOf(sent), elementsOf(stored)];
  const isSole = elements.length === 1 && held.length === 1;
  const element = held[isSole ? 0 : origins(elements, held).indexOf(step)];
  return element === undefined ? LOST : counterpart(elements[step], element, rest);
}

/** These values of one attribute, each from another object, look like the objects' identifiers. */
export function areIdentifiers(values: readonly unknown[]): boolean {
  const isToken = (value: unknown): boolean =>
    typeof value === "string" && /^[\w-]{8,}$/.test(value);
  return values.every(isToken) && new Set(values).size > 1;
}
