/** Only own properties count, so a key such as `constructor` is data like any other. */
export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined;
export function own(value: unknown, key: string): unknown;
export function own(value: unknown, key: string): unknown {
  const isHeld = typeof value === "object" && value !== null && Object.hasOwn(value, key);
  return isHeld ? (value as Record<string, unknown>)[key] : undefined;
}

/** Values that become undefined are left out. */
export function mapRecord<From, To>(
  record: Readonly<Record<string, From>>,
  transform: (value: From, key: string) => To | undefined,
): Record<string, To> {
  let mapped: Record<string, To> = {};
  for (const key of Object.keys(record)) {
    const result = transform(record[key] as From, key);
    if (result === undefined) continue;
    // Assigning is much faster than `Object.fromEntries`, but would set the prototype for this key.
    if (key === "__proto__") mapped = { ...mapped, [key]: result };
    else mapped[key] = result;
  }
  return mapped;
}

/** The copy has the entries whose key passes the test. */
export function pick<Value>(
  record: Readonly<Record<string, Value>>,
  test: (key: string, value: Value) => boolean | undefined,
): Record<string, Value> {
  return mapRecord(record, (value, key) => (test(key, value) ? value : undefined));
}

/** `compute` runs once for each object, which must therefore never change. */
export function oncePerObject<Key extends object, Result>(
  compute: (key: Key) => Result,
): (key: Key) => Result {
  const known = new WeakMap<Key, Result>();
  return (key) => {
    let result = known.get(key);
    if (result === undefined) known.set(key, (result = compute(key)));
    return result;
  };
}
