import { stringify } from "lossless-json";
import type { Literal } from "../../definition/json.js";
import { Decimal } from "./decimal.js";
import type { Scalar } from "./value.js";

/** The numbers in this JSON are exact. */
export type Json = null | Scalar | readonly Json[] | JsonObject;

export interface JsonObject {
  readonly [name: string]: Json;
}

const DECIMALS = [{ test: (value: unknown) => value instanceof Decimal, stringify: String }];

/**
 * Bad text throws a `SyntaxError`. `JSON.parse` would round numbers, so it gets their indexes instead.
 * A parser written in JavaScript takes seconds and a gigabyte for a string of 20 MB.
 */
export function parseJson(text: string): Json {
  const token = /"|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?/gi;
  const numbers: Decimal[] = [];
  let indexed = "";
  let copied = 0;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    if (match[0] === '"') {
      token.lastIndex = endOfString(text, token.lastIndex);
      continue;
    }
    indexed += `${text.slice(copied, match.index)} ${String(numbers.length)} `;
    numbers.push(Decimal.from(match[0]));
    copied = token.lastIndex;
  }
  return JSON.parse(indexed + text.slice(copied), (_key, value: unknown) =>
    typeof value === "number" ? numbers[value] : value,
  ) as Json;
}

/** A string ends just after the first quote that is not escaped. */
function endOfString(text: string, start: number): number {
  for (let quote = text.indexOf('"', start); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - backslashes - 1] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}

/** The result is undefined for text that is not JSON. */
export function tryParseJson(text: string): Json | undefined {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

export function stringifyJson(json: Json): string {
  return stringify(json, null, undefined, DECIMALS) ?? "null";
}

/** Each document has one canonical spelling, with sorted keys and no spaces. */
export function canonicalJson(json: Json): string {
  if (Array.isArray(json)) return `[${json.map(canonicalJson).join(",")}]`;
  if (json === null || typeof json !== "object" || json instanceof Decimal) {
    return stringifyJson(json);
  }
  const members = Object.entries(json as JsonObject)
    .sort(([left], [right]) => (left < right ? -1 : 1))
    .map(([name, value]) => `${JSON.stringify(name)}:${canonicalJson(value)}`);
  return `{${members.join(",")}}`;
}

export function fromLiteral(literal: Literal): Json {
  return parseJson(JSON.stringify(literal));
}

/** The numbers become JavaScript's, and so may be rounded. */
export function toLiteral(json: Json): Literal {
  return JSON.parse(stringifyJson(json)) as Literal;
}
