export type KeyPath = readonly string[];
export type RawObject = Record<string, unknown>;

export function isContainer(value: unknown): value is RawObject {
  return typeof value === "object" && value !== null;
}

export function isObject(value: unknown): value is RawObject {
  return isContainer(value) && !Array.isArray(value);
}

/** Unlike an assignment, this treats `__proto__` as a key like any other. */
export function setOwn(holder: object, key: string, value: unknown): void {
  Object.defineProperty(holder, key, {
    value,
    writable: true,
    enumerable: true,
    configurable: true,
  });
}

/** A pointer may be written as `#/a/b` or `/a/b`. */
export function parsePointer(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((key) => (key.includes("~") ? key.replaceAll("~1", "/").replaceAll("~0", "~") : key));
}

export function formatPointer(path: KeyPath): string {
  return path.reduce(pointerBelow, "#");
}

export function pointerBelow(pointer: string, key: string): string {
  return `${pointer}/${/[~/]/.test(key) ? key.replaceAll("~", "~0").replaceAll("/", "~1") : key}`;
}

/** A `$ref` is a URI, so a percent sign in a key is escaped. */
export function formatRef(path: KeyPath): string {
  return formatPointer(path).replaceAll("%", "%25");
}

/** Authors write `100%` as often as `100%25`, so text that does not decode stands for itself. */
export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The parsers give an integer that a double cannot hold as a string of digits. */
export function isLongInteger(value: unknown): value is string {
  return typeof value === "string" && /^-?\d+$/.test(value) && !Number.isSafeInteger(Number(value));
}
