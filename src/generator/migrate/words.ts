import { noCase } from "change-case";
import pluralize from "pluralize";
import { memoize } from "../util/memoize.js";

/** A name's words, each in the singular. */
export const wordsOf = memoize((name): readonly string[] =>
  noCase(name)
    .split(" ")
    .filter(Boolean)
    .map((word) => pluralize.singular(word)),
);

/** One word may be short for the other, as `repo` is for `repository` and `hook` for `webhook`. */
export function isAlike(left: string, right: string): boolean {
  const [short, long] = left.length < right.length ? [left, right] : [right, left];
  return (
    short === long ||
    (short.length >= 3 && long.startsWith(short)) ||
    (short.length >= 4 && long.endsWith(short))
  );
}

export function hasWord(words: readonly string[], word: string): boolean {
  return words.some((one) => isAlike(one, word));
}

/** Two names differ only in letter case, number and the places where words part. */
export function isSameName(left: string, right: string): boolean {
  return wordsOf(left).join("") === wordsOf(right).join("");
}

/** These words say how a value is given, and not what it is. */
const FILLERS = new Set([
  "is",
  "has",
  "enable",
  "enabled",
  "second",
  "sec",
  "in",
  "list",
  "json",
  "id",
  "name",
]);

/** Two names are the same but for fillers and abbreviations. */
export function isSimilarName(left: string, right: string): boolean {
  const [ours = [], theirs = []] = [left, right].map((name) =>
    wordsOf(name).filter((word) => !FILLERS.has(word)),
  );
  return (
    ours.length > 0 && ours.length === theirs.length && ours.every((word) => hasWord(theirs, word))
  );
}
