import type { KeyPath } from "./pointer.js";

export interface ParsedText {
  /** The data is a tree: no object appears twice. */
  readonly data: unknown;
  readonly hasDuplicateKeys: boolean;
  /** The index is built on the first call. */
  readonly index: () => TextIndex;
  readonly spelling: (path: KeyPath) => string | undefined;
}

export interface TextIndex {
  /** The offset is that of the key or list item at the path, or else of its nearest ancestor. */
  offsetOf(path: KeyPath): number;
  duplicates(): Duplicate[];
}

interface Duplicate {
  readonly key: string;
  readonly earlier: number;
  readonly later: number;
}

export function positionFinder(text: string): (offset: number) => { line: number; column: number } {
  const starts = [0];
  for (const lineEnd = /\r\n?|\n/g; lineEnd.test(text);) starts.push(lineEnd.lastIndex);
  return (offset) => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  };
}

export function repeats(entries: readonly { key: string; start: number }[]): Duplicate[] {
  const starts = new Map<string, number>();
  return entries.flatMap(({ key, start }) => {
    const earlier = starts.get(key);
    starts.set(key, start);
    return earlier === undefined ? [] : [{ key, earlier, later: start }];
  });
}
