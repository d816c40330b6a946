import { repeats, type TextIndex } from "./parsed-text.js";
import type { KeyPath } from "./pointer.js";

const BLANK = /\s*/y;
const WORD = /[-+.\w]+/y;

function matchEnd(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start + 1;
}

/** The text must be valid JSON. */
export function tokenEnd(text: string, start: number): number {
  const char = text[start] as string;
  if (char !== '"') return ",:{}[]".includes(char) ? start + 1 : matchEnd(WORD, text, start);
  for (let end = text.indexOf('"', start + 1); ; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text[end - backslashes - 1] === "\\") backslashes += 1;
    if (backslashes % 2 === 0) return end + 1;
  }
}

export function tokenStart(text: string, from: number): number {
  return text.charCodeAt(from) > 32 ? from : matchEnd(BLANK, text, from);
}

interface JsonMember {
  readonly key: string;
  readonly start: number;
  readonly value: number;
}

export interface JsonIndex extends TextIndex {
  /** An object or a list gives only its opening bracket. */
  tokenAt(path: KeyPath): string | undefined;
}

/** `ends` has the end of each object and list by its start, so only those asked about are read. */
export function indexJson(text: string, ends: ReadonlyMap<number, number>): JsonIndex {
  const after = (start: number): number =>
    tokenStart(text, ends.get(start) ?? tokenEnd(text, start));

  const entriesAt = (container: number): JsonMember[] => {
    const entries: JsonMember[] = [];
    const last = (ends.get(container) ?? 0) - 1;
    const isList = text[container] === "[";
    for (let start = tokenStart(text, container + 1); start < last;) {
      const key = isList
        ? String(entries.length)
        : (JSON.parse(text.slice(start, tokenEnd(text, start))) as string);
      const value = isList ? start : after(after(start));
      entries.push({ key, start, value });
      start = after(after(value));
    }
    return entries;
  };

  const known = new Map<number, Map<string, JsonMember>>();
  const entriesAlong = (path: KeyPath): JsonMember[] => {
    const found: JsonMember[] = [];
    for (const key of path) {
      const at = found.at(-1)?.value ?? tokenStart(text, 0);
      if (!known.has(at)) known.set(at, new Map(entriesAt(at).map((each) => [each.key, each])));
      const entry = known.get(at)?.get(key);
      if (!entry) break;
      found.push(entry);
    }
    return found;
  };

  return {
    offsetOf: (path) => entriesAlong(path).at(-1)?.start ?? 0,
    tokenAt(path) {
      const start = entriesAlong(path)[path.length - 1]?.value;
      return start === undefined ? undefined : text.slice(start, tokenEnd(text, start));
    },
    duplicates: () => [...ends.keys()].flatMap((container) => repeats(entriesAt(container))),
  };
}
