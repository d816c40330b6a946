/** The limit is enough for the names of the largest spec, and bounds what `--watch` keeps. */
const MAX_REMEMBERED = 50_000;

/** `compute` must be pure. Memoizing pays for a text that a spec repeats many times. */
export function memoize<Result>(compute: (text: string) => Result): (text: string) => Result {
  const known = new Map<string, Result>();
  return (text) => {
    let result = known.get(text);
    if (result === undefined) {
      if (known.size === MAX_REMEMBERED) known.clear();
      known.set(text, (result = compute(text)));
    }
    return result;
  };
}

export function once<T extends object>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}
