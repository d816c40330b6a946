import { distance } from "fastest-levenshtein";

/** The result is the closest of `words`, ignoring case, if it is at most `limit` edits away. */
export function nearestWord(
  word: string,
  words: Iterable<string>,
  limit = Infinity,
): string | undefined {
  let nearest: string | undefined;
  let least = limit + 1;
  for (const candidate of words) {
    const edits = distance(word.toLowerCase(), candidate.toLowerCase());
    if (edits < least) [nearest, least] = [candidate, edits];
  }
  return nearest;
}
