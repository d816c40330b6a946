import qs from "qs";
import { delimiterOf, type Style } from "../../definition/style.js";
import type { SchemaReader, SchemaRef } from "../../generator/infer/schema/index.js";
import type { Json } from "../../runtime/values/index.js";
import type { MockRequest } from "./exchange.js";

// These functions read a value that was written in one of OpenAPI's styles. All stays text.

const FORM_LIMITS = { depth: 32, arrayLimit: 10_000, parameterLimit: Infinity };

/** The names are decoded. The values are not, since only a bare comma parts two elements. */
export interface EncodedPairs {
  readonly all: readonly (readonly [name: string, raw: string])[];
  readonly decode: (raw: string) => string;
}

export interface StyledValue {
  readonly name: string;
  readonly style: Style;
  readonly schema: SchemaRef | undefined;
}

export const asItIs = (text: string): string => text;

function decodeForm(text: string): string {
  return new URLSearchParams(`=${text}`).get("") ?? "";
}

export function pairsIn(
  text: string,
  separator: string | RegExp,
  decode = decodeForm,
): EncodedPairs {
  const all = text
    .split(separator)
    .filter((pair) => pair !== "")
    .map((pair) => {
      const [name = "", ...value] = pair.split("=");
      return [decode(name), value.join("=")] as const;
    });
  return { all, decode };
}

export function cookiesIn({ headers }: MockRequest, style?: Style): EncodedPairs {
  return pairsIn(headers.cookie ?? "", /; */, style?.style === "cookie" ? asItIs : decodeForm);
}

/** A name that is repeated or ends in `[]` gives a list, and `a[key]` an object. */
export function readBrackets({ all, decode }: EncodedPairs): Record<string, Json> {
  const query = new URLSearchParams(
    all.map(([name, raw]): [string, string] => [name, decode(raw)]),
  );
  return qs.parse(String(query), FORM_LIMITS) as Record<string, Json>;
}

function shapeOf(reader: SchemaReader, { schema }: StyledValue): "array" | "object" | undefined {
  const flat = schema && reader.flatten(schema);
  if (!flat || flat.type === "array") return flat && "array";
  return flat.type === "object" || reader.allProperties(flat).size > 0 ? "object" : undefined;
}

/** An exploded object has no name of its own: its members are those that its schema lists. */
export function namesOf(reader: SchemaReader, value: StyledValue, pairs: EncodedPairs): string[] {
  if (!value.style.explode || !value.schema || shapeOf(reader, value) !== "object") {
    return [value.name];
  }
  const listed = [...reader.allProperties(reader.flatten(value.schema)).keys()];
  return listed.length > 0 ? listed : pairs.all.map(([name]) => name);
}

/** The result is undefined if the pairs do not hold the value. */
export function readPairs(
  reader: SchemaReader,
  value: StyledValue,
  pairs: EncodedPairs,
): Json | undefined {
  const { name, style } = value;
  const { all, decode } = pairs;
  const deep = all.filter(([key]) => key.startsWith(`${name}[`));
  if (deep.length > 0) return readBrackets({ all: deep, decode })[name];
  const names = namesOf(reader, value, pairs);
  const given = all.filter(([key]) => names.includes(key));
  const [[, first] = []] = given;
  const shape = shapeOf(reader, value);
  if (first === undefined) return undefined;
  if (shape === "object" && style.explode)
    return Object.fromEntries(given.map(([key, raw]) => [key, decode(raw)]));
  if (given.length > 1) return given.map(([, raw]) => decode(raw));
  if (!shape || first === "") return decode(first);
  if (style.explode) return [decode(first)];
  const delimiter = delimiterOf(style);
  const parts = delimiter === "," ? first.split(",").map(decode) : decode(first).split(delimiter);
  if (shape === "array") return parts;
  return Object.fromEntries(
    parts.flatMap((key, at) => (at % 2 ? [] : [[key, parts[at + 1] ?? ""]])),
  );
}

/** The text is a header's value, or a parameter's place in a path. */
export function readText(
  reader: SchemaReader,
  value: StyledValue,
  text: string,
  decode: EncodedPairs["decode"],
): Json | undefined {
  const { style, explode } = value.style;
  if (style === "matrix") return readPairs(reader, value, pairsIn(text, ";", decode));
  if (style === "label" && !text.startsWith(".")) return undefined;
  const [rest, separator] = style === "label" ? [text.slice(1), "."] : [text, ","];
  const shape = explode && shapeOf(reader, value);
  if (shape === "object") return readPairs(reader, value, pairsIn(rest, separator, decode));
  const all = (shape ? rest.split(separator) : [rest]).map((raw) => [value.name, raw] as const);
  return readPairs(reader, value, { all, decode });
}
