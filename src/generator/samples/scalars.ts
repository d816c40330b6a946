import { type Context, createContext, runInContext } from "node:vm";
import type { NumberType, ScalarType } from "../../definition/attribute.js";
import type { Literal } from "../../definition/json.js";
import { mayRefer } from "../../definition/words.js";
import { brokenConstraint, Decimal } from "../../runtime/values/index.js";
import { unusedId } from "./references.js";
import { attemptsFor, type Site } from "./site.js";
import { inventedText, textCandidates } from "./text.js";

type Scalar = string | number | boolean;

const HARMLESS_LENGTH = 12;
const PATTERN_TIMEOUT_MS = 1000;
const MAX_TIMEOUTS = 3;
const MAX_JSON_EXAMPLE = 1000;
/** Up to here a value is found by counting through those before it. */
const MAX_COUNTED = 128;

let sandbox: Context | undefined;

const USUAL_NUMBERS: readonly (readonly [RegExp, number])[] = [
  [/(^|_)ports?$/, 8080],
  [/(^|_)ttl$/, 3600],
  [/timeout|interval|seconds/, 60],
  [/(^|_)(limit|size|max)(_|$)/, 10],
];

/** The site's pick of the valid values, from the start again if they run out. Undefined with none. */
export function sampleScalar(type: ScalarType, site: Site): Scalar | undefined {
  const wanted = site.index + site.variation;
  if (wanted >= MAX_COUNTED) {
    const near = { ...site, index: 0, variation: wanted % MAX_COUNTED };
    return farScalar(type, site, wanted) ?? sampleScalar(type, near);
  }
  // Values that differ only in case are one to many servers.
  const found = new Map<string, Scalar>();
  let timeouts = 0;
  for (const candidate of candidates(type, site)) {
    const key = String(candidate).toLowerCase();
    const verdict = !found.has(key) && isValidInTime(type, candidate);
    if (verdict === undefined && ++timeouts === MAX_TIMEOUTS) break;
    if (!verdict) continue;
    if (found.size === wanted) return candidate;
    found.set(key, candidate);
  }
  return [...found.values()][wanted % found.size];
}

/** A value from far along, in one step. Undefined where the type does not allow it. */
function farScalar(type: ScalarType, site: Site, wanted: number): Scalar | undefined {
  if (type.kind === "bool" || type.kind === "json") return undefined;
  const value = type.kind === "number" ? wanted + 1 : inventedText(type, site, wanted).text;
  return isValidInTime(type, value) ? value : undefined;
}

/** Undefined where a pattern backtracks without end, as many do on a long text that fails. */
function isValidInTime(type: ScalarType, value: Scalar): boolean | undefined {
  const check = (): boolean => isValid(type, value);
  const repeatsGroup = type.kind === "string" && /\)[*+{]/.test(type.pattern ?? "");
  if (!repeatsGroup || String(value).length <= HARMLESS_LENGTH) return check();
  sandbox ??= createContext();
  sandbox.check = check;
  try {
    return runInContext("check()", sandbox, { timeout: PATTERN_TIMEOUT_MS }) as boolean;
  } catch {
    return undefined;
  }
}

function isValid(type: ScalarType, value: Scalar): boolean {
  if (type.kind === "bool" || type.kind === "json") return true;
  const checked = typeof value === "number" ? Decimal.from(value) : value;
  return brokenConstraint({ ...type, normalize: undefined }, checked, undefined) === undefined;
}

function* candidates(type: ScalarType, site: Site): Generator<Scalar> {
  switch (type.kind) {
    case "string":
      yield* textCandidates(type, site);
      break;
    case "number":
      yield* numberCandidates(type, site);
      break;
    case "bool":
      return yield* [...site.examples.filter((one) => typeof one === "boolean"), true, false];
    case "json":
      if (!site.live && !site.sensitive) {
        const texts = site.examples.map((one) => JSON.stringify(one));
        yield* texts.filter(({ length }) => length <= MAX_JSON_EXAMPLE);
      }
      for (let n = 1; n <= attemptsFor(site); n++) {
        yield JSON.stringify({ key: n === 1 ? "value" : `value${n}` });
      }
  }
}

function isExact(value: Literal): value is number {
  return typeof value === "number" && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
}

function* numberCandidates(type: NumberType, site: Site): Generator<number> {
  const unused = site.live && mayRefer(site.path.at(-1) ?? "") ? unusedId(type) : undefined;
  for (let step = 0; unused && step <= attemptsFor(site); step++) yield unused + step;
  yield* site.examples.filter(isExact);
  if (type.enum) return yield* type.enum;
  const low = Math.max(
    ...[type.minimum, type.exclusiveMinimum].map((one) => Number(one ?? -Infinity)),
  );
  const high = Math.min(
    ...[type.maximum, type.exclusiveMaximum].map((one) => Number(one ?? Infinity)),
  );
  const usual = USUAL_NUMBERS.find(([name]) => name.test(site.path.at(-1) ?? ""))?.[1] ?? 1;
  const start = Math.min(Math.max(usual, Math.ceil(low)), Math.floor(high));
  const attempts = attemptsFor(site);
  for (let step = 0; step <= attempts; step++) yield start + step;
  for (let step = 1; step <= attempts; step++) yield start - step;
  if (!Number.isFinite(high - low)) return;
  for (let part = 2; part <= attempts + 1; part++) yield low + (high - low) / part;
}
