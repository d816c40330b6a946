import { commentText, propertyKey, stringLiteral } from "./escape.js";

/** Source text that the emitter made. Everything else that is printed is data, and is escaped. */
export class Code {
  constructor(readonly text: string) {}
}

/** A property's value, with a comment on the line above the property. */
export class Commented {
  constructor(
    readonly comment: string,
    readonly value: unknown,
  ) {}
}

/** Prints JSON-like data, in which `Code` may stand anywhere, as an expression. */
function print(value: unknown): string {
  if (value instanceof Code) return value.text;
  if (typeof value === "string") return stringLiteral(value);
  if (Array.isArray(value)) return `[${value.map(print).join(", ")}]`;
  if (typeof value === "object" && value !== null) return `{${properties(value).join(", ")}}`;
  return String(value);
}

/** An object literal with one property a line, however short it is. */
export function block(value: object): Code {
  return new Code(`{\n${properties(value).join(",\n")}\n}`);
}

export function call(callee: string, ...args: readonly unknown[]): Code {
  return new Code(`${callee}(${args.map(print).join(", ")})`);
}

/** The argument list for an options object: empty when there is no option. */
export function optionalArgument(options: object): readonly object[] {
  return Object.values(options).some((value) => value !== undefined) ? [options] : [];
}

function properties(object: object): string[] {
  return Object.entries(object)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]: [string, unknown]) =>
      value instanceof Commented
        ? `// ${commentText(value.comment)}\n${propertyKey(name)}: ${print(value.value)}`
        : `${propertyKey(name)}: ${print(value)}`,
    );
}
