import type { NumberType, StringType } from "../../../definition/attribute.js";
import { droppedPattern } from "../../diagnostics/schema-codes.js";
import { isLongInteger } from "../../load/pointer.js";
import type { InferredList } from "../inferred-attribute.js";
import type { SchemaContext } from "./context.js";
import { compiles } from "./extensions.js";
import { defined, hasInput, leadOf, type BodySchemas } from "./value-schemas.js";

// Constraints are checked on input only, so a computed value has none.

/** ECMAScript would take other dialects' anchors, classes and delimiters for plain text. */
const FOREIGN_SYNTAX = /(?<!\\)(\\\\)*\\[AZzhQ]|\[:[a-z]+:\]|^\/\^.*\/[a-z]*$/;

export function stringType(context: SchemaContext, sides: BodySchemas): StringType {
  if (!hasInput(sides)) return { kind: "string" };
  return defined({
    kind: "string",
    enum: enumOf(sides, (value) => (typeof value === "string" ? value : asText(value))),
    pattern: patternOf(context, sides),
    minLength: count(sides, "minLength") || undefined,
    maxLength: count(sides, "maxLength"),
    intOrString: leadOf(sides).keywords.get("format") === "int-or-string" || undefined,
  });
}

export function numberType(sides: BodySchemas): NumberType {
  if (!hasInput(sides)) return { kind: "number" };
  return defined({
    kind: "number",
    integer: leadOf(sides).type === "integer" || undefined,
    enum: enumOf(sides, exact),
    minimum: bound(sides, "minimum"),
    maximum: bound(sides, "maximum"),
    exclusiveMinimum: bound(sides, "exclusiveMinimum"),
    exclusiveMaximum: bound(sides, "exclusiveMaximum"),
  });
}

export function itemBounds(sides: BodySchemas): Pick<InferredList, "minItems" | "maxItems"> {
  if (!hasInput(sides)) return {};
  return defined({
    minItems: count(sides, "minItems") || undefined,
    maxItems: count(sides, "maxItems"),
  });
}

/** YAML reads an unquoted `1` or `true` in a list of strings as no string. */
function asText(value: unknown): string | undefined {
  return typeof value === "number" || typeof value === "boolean" ? String(value) : undefined;
}

/** A number that was too large to be read exactly is no use as a choice or a count. */
function exact(value: unknown): number | undefined {
  return typeof value === "number" && Math.abs(value) <= Number.MAX_SAFE_INTEGER
    ? value
    : undefined;
}

function bound(sides: BodySchemas, keyword: string): number | string | undefined {
  const value = leadOf(sides).keywords.get(keyword);
  return isLongInteger(value) || Number.isFinite(value) ? (value as number | string) : undefined;
}

function count(sides: BodySchemas, keyword: string): number | undefined {
  const value = exact(leadOf(sides).keywords.get(keyword));
  return value !== undefined && Number.isInteger(value) && value >= 0 ? value : undefined;
}

/** An update may take values that create does not, such as `closed`. */
function enumOf<Value>(
  sides: BodySchemas,
  convert: (value: unknown) => Value | undefined,
): Value[] | undefined {
  const listed = leadOf(sides).enum ?? [];
  const values = [...new Set([...listed, ...(sides.update?.enum ?? [])].map(convert))];
  return listed.length > 0 && values.every((value) => value !== undefined) ? values : undefined;
}

function patternOf(context: SchemaContext, sides: BodySchemas): string | undefined {
  const { keywords, pointer } = leadOf(sides);
  const pattern = keywords.get("pattern");
  if (typeof pattern !== "string") return undefined;
  // Without the `u` flag, `\p{L}` compiles and means something else.
  const valid = compiles(pattern, "u") || (!/\\p\{/i.test(pattern) && compiles(pattern));
  if (valid && !FOREIGN_SYNTAX.test(pattern)) return pattern;
  context.report(droppedPattern, { pattern }, pointer);
  return undefined;
}
