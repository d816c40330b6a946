export type Path = readonly string[];
export type JsonObject = Record<string, unknown>;

export function isContainer(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null;
}

export function isObject(value: unknown): value is JsonObject {
  return isContainer(value) && !Array.isArray(value);
}

export function own(holder: unknown, key: string): unknown {
  return isContainer(holder) && Object.hasOwn(holder, key) ? holder[key] : undefined;
}

/** Assignment that takes `__proto__` for a key like any other. */
export function setOwn(holder: object, key: string, value: unknown): void {
  Object.defineProperty(holder, key, {
    value,
    writable: true,
    enumerable: true,
    configurable: true,
  });
}

/** Takes `#/a/b` and `/a/b`. */
export function parsePointer(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((key) => (key.includes("~") ? key.replaceAll("~1", "/").replaceAll("~0", "~") : key));
}

export function formatPointer(path: Path): string {
  return path.reduce(pointerBelow, "#");
}

export function pointerBelow(pointer: string, key: string): string {
  return `${pointer}/${/[~/]/.test(key) ? key.replaceAll("~", "~0").replaceAll("/", "~1") : key}`;
}

/** A `$ref` is a URI, so a percent sign in a key is escaped. */
export function formatRef(path: Path): string {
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

/** Whether a value is the digits of an integer that a double cannot hold, as files are read. */
export function isLongInteger(value: unknown): value is string {
  return typeof value === "string" && /^-?\d+$/.test(value) && !Number.isSafeInteger(Number(value));
}
