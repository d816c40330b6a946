import type { ListType, NumberType, ScalarType, StringType } from "../../definition/attribute.js";
import { Decimal } from "./decimal.js";
import { canonicalText, isBlank, sameScalar, type RuleScope } from "./equality.js";
import { tryParseJson } from "./json.js";
import { matchesPattern } from "./pattern.js";
import type { Scalar } from "./value.js";

function brokenText(type: StringType, text: string): string | undefined {
  const { pattern, minLength, maxLength } = type;
  const length = (minLength ?? maxLength) === undefined ? 0 : Array.from(text).length;
  if (length < (minLength ?? 0)) return `must have at least ${String(minLength)} characters`;
  if (length > (maxLength ?? Infinity)) return `must have at most ${String(maxLength)} characters`;
  if (pattern !== undefined && !matchesPattern(pattern, text)) return `must match ${pattern}`;
  return undefined;
}

function brokenNumber(type: NumberType, value: Decimal): string | undefined {
  if (type.integer && !value.isInteger) return "must be a whole number";
  // A bound such as 9.223372036854776e18 is a rounded one, so the value is rounded alike.
  const compare = (bound: number | string): number =>
    typeof bound === "number" && Math.abs(bound) > Number.MAX_SAFE_INTEGER
      ? Math.sign(value.toNumber() - bound)
      : value.compare(Decimal.from(bound));
  const bounds = [
    [type.minimum, "at least", (order: number) => order >= 0],
    [type.maximum, "at most", (order: number) => order <= 0],
    [type.exclusiveMinimum, "more than", (order: number) => order > 0],
    [type.exclusiveMaximum, "less than", (order: number) => order < 0],
  ] as const;
  const broken = bounds.find(([bound, , holds]) => bound !== undefined && !holds(compare(bound)));
  return broken && `must be ${broken[1]} ${String(broken[0])}`;
}

/** The result says, as "must …", what the value lacks. A spelling passes if an equal one does. */
export function brokenConstraint(
  type: ScalarType,
  value: Scalar,
  scope: RuleScope,
): string | undefined {
  if (type.kind === "bool" || isBlank(type, value, scope)) return undefined;
  if (type.kind === "json") {
    const isJson = tryParseJson(String(value)) !== undefined;
    return isJson ? undefined : "must be JSON, as jsonencode() writes it";
  }
  const allowed = type.enum?.map((one) => (typeof one === "number" ? Decimal.from(one) : one));
  if (allowed && !allowed.some((one) => sameScalar(type, value, one, scope))) {
    return `must be one of ${(type.enum ?? []).map((one) => JSON.stringify(one)).join(", ")}`;
  }
  if (type.kind === "number")
    return value instanceof Decimal ? brokenNumber(type, value) : undefined;
  const broken = brokenText(type, String(value));
  return broken && brokenText(type, canonicalText(type, value, scope)) && broken;
}

export function brokenSize({ minItems, maxItems }: ListType, size: number): string | undefined {
  if (size < (minItems ?? 0)) return `must have at least ${String(minItems)} elements`;
  if (size > (maxItems ?? Infinity)) return `must have at most ${String(maxItems)} elements`;
  return undefined;
}
