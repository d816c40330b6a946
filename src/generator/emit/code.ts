import { own } from "../../definition/records.js";
import { commentText, propertyKey, stringLiteral } from "./escape.js";

/** Only text that the emitter made is `Code`. Everything else that is printed is data, and is escaped. */
export class Code {
  constructor(readonly text: string) {}
}

/** This object literal has one property a line, however short it is. */
export class Multiline {
  constructor(
    readonly properties: Readonly<Record<string, unknown>>,
    /** Each key leads to the lines of comment above its property. */
    readonly comments: ReadonlyMap<string, readonly string[]> = new Map(),
  ) {}

  /** The comment goes above the deepest property on the path that has a line of its own. */
  withComment([key, ...below]: readonly string[], text: string): Multiline | undefined {
    const value = key === undefined ? undefined : own(this.properties, key);
    if (key === undefined || value === undefined) return undefined;
    const inner = value instanceof Multiline ? value.withComment(below, text) : undefined;
    if (inner) return new Multiline({ ...this.properties, [key]: inner }, this.comments);
    const lines = [...(this.comments.get(key) ?? []), text];
    return new Multiline(this.properties, new Map(this.comments).set(key, lines));
  }
}

/** The value is JSON-like data, in which `Code` and `Multiline` may stand anywhere. */
export function print(value: unknown): string {
  if (value instanceof Code) return value.text;
  if (typeof value === "string") return stringLiteral(value);
  if (Array.isArray(value)) return `[${value.map(print).join(", ")}]`;
  if (value instanceof Multiline) return `{\n${properties(value).join(",\n")}\n}`;
  if (typeof value !== "object" || value === null) return String(value);
  return `{${properties(new Multiline({ ...value })).join(", ")}}`;
}

export function call(callee: string, ...args: readonly unknown[]): Code {
  return new Code(`${callee}(${args.map(print).join(", ")})`);
}

/** The argument list is empty where there is no option. */
export function optionalArgument(options: object): readonly object[] {
  return Object.values(options).some((value) => value !== undefined) ? [options] : [];
}

export function commentLines(texts: readonly string[] = []): string {
  return texts.map((text) => `// ${commentText(text)}\n`).join("");
}

function properties({ properties: all, comments }: Multiline): string[] {
  return Object.entries(all)
    .filter(([, value]) => value !== undefined)
    .map(
      ([key, value]) => `${commentLines(comments.get(key))}${propertyKey(key)}: ${print(value)}`,
    );
}
