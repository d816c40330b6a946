import type { NumberType, ScalarType } from "../../definition/attribute.js";
import type { Literal } from "../../definition/json.js";
import { mayRefer } from "../../definition/words.js";
import { brokenConstraint, Decimal } from "../../runtime/values/index.js";
import { attemptsFor, type SamplePosition } from "./position.js";
import { inventedText, textCandidates } from "./text.js";

type ScalarLiteral = string | number | boolean;

const MAX_JSON_EXAMPLE = 1000;
/** Up to here a value is found by counting through those before it. */
const MAX_COUNTED = 128;

const USUAL_NUMBERS: readonly (readonly [RegExp, number])[] = [
  [/(^|_)ports?$/, 8080],
  [/(^|_)ttl$/, 3600],
  [/timeout|interval|seconds/, 60],
  [/(^|_)(limit|size|max)(_|$)/, 10],
];

/** The id is below 2^31, and beyond those that a server has handed out. */
const UNUSED_ID = 2_147_400_000;

/** The values start again if they run out. With no valid one, the result is undefined. */
export function sampleScalar(
  type: ScalarType,
  position: SamplePosition,
): ScalarLiteral | undefined {
  const wanted = position.index + position.variation;
  if (wanted >= MAX_COUNTED) {
    const near = { ...position, index: 0, variation: wanted % MAX_COUNTED };
    return farScalar(type, position, wanted) ?? sampleScalar(type, near);
  }
  // Values that differ only in case are one to many servers.
  const found = new Map<string, ScalarLiteral>();
  for (const candidate of candidates(type, position)) {
    const key = String(candidate).toLowerCase();
    if (found.has(key) || !isValid(type, candidate)) continue;
    if (found.size === wanted) return candidate;
    found.set(key, candidate);
  }
  return [...found.values()][wanted % found.size];
}

/** A value from far along is made in one step, where the type allows it. */
function farScalar(
  type: ScalarType,
  position: SamplePosition,
  wanted: number,
): ScalarLiteral | undefined {
  if (type.kind === "bool" || type.kind === "json") return undefined;
  const value = type.kind === "number" ? wanted + 1 : inventedText(type, position, wanted).text;
  return isValid(type, value) ? value : undefined;
}

function isValid(type: ScalarType, value: ScalarLiteral): boolean {
  if (type.kind === "bool" || type.kind === "json") return true;
  const checked = typeof value === "number" ? Decimal.from(value) : value;
  return brokenConstraint({ ...type, normalize: undefined }, checked, undefined) === undefined;
}

function* candidates(type: ScalarType, position: SamplePosition): Generator<ScalarLiteral> {
  switch (type.kind) {
    case "string":
      yield* textCandidates(type, position);
      break;
    case "number":
      yield* numberCandidates(type, position);
      break;
    case "bool":
      return yield* [...position.examples.filter((one) => typeof one === "boolean"), true, false];
    case "json":
      if (!position.live && !position.sensitive) {
        const texts = position.examples.map((one) => JSON.stringify(one));
        yield* texts.filter(({ length }) => length <= MAX_JSON_EXAMPLE);
      }
      for (let n = 1; n <= attemptsFor(position); n++) {
        yield JSON.stringify({ key: n === 1 ? "value" : `value${n}` });
      }
  }
}

function isExact(value: Literal): value is number {
  return typeof value === "number" && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
}

function* numberCandidates(type: NumberType, position: SamplePosition): Generator<number> {
  const unused = position.live && mayRefer(position.path.at(-1) ?? "") ? unusedId(type) : undefined;
  for (let step = 0; unused && step <= attemptsFor(position); step++) yield unused + step;
  yield* position.examples.filter(isExact);
  if (type.enum) return yield* type.enum;
  const low = Math.max(
    ...[type.minimum, type.exclusiveMinimum].map((one) => Number(one ?? -Infinity)),
  );
  const high = Math.min(
    ...[type.maximum, type.exclusiveMaximum].map((one) => Number(one ?? Infinity)),
  );
  const usual = USUAL_NUMBERS.find(([name]) => name.test(position.path.at(-1) ?? ""))?.[1] ?? 1;
  const start = Math.min(Math.max(usual, Math.ceil(low)), Math.floor(high));
  const attempts = attemptsFor(position);
  for (let step = 0; step <= attempts; step++) yield start + step;
  for (let step = 1; step <= attempts; step++) yield start - step;
  if (!Number.isFinite(high - low)) return;
  for (let part = 2; part <= attempts + 1; part++) yield low + (high - low) / part;
}

/** A number with a low maximum is no serial id, so it has none. */
export function unusedId({
  maximum,
  exclusiveMaximum,
  enum: listed,
}: NumberType): number | undefined {
  const high = Number(maximum ?? exclusiveMaximum ?? Infinity);
  return listed || high <= UNUSED_ID ? undefined : UNUSED_ID;
}
