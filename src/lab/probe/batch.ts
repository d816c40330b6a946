import { isDeepStrictEqual } from "node:util";
import type { Path } from "../../definition/json.js";
import { own } from "../../definition/records.js";
import {
  entriesOf,
  isList,
  isObject,
  type ObjectValue,
  type Value,
  valueAt,
} from "../../runtime/values/index.js";
import { replaced, type TrialInput } from "./trial-input.js";

// Trials of different fields share a write, as long as neither touches what the other looks at.

function startsWith(path: Path, start: Path): boolean {
  return start.every((step, depth) => path[depth] === step);
}

function overlap(left: Path, right: Path): boolean {
  return startsWith(left, right) || startsWith(right, left);
}

/** The path ends at the outermost list on its way. */
export function outsideLists(path: Path): string[] {
  const end = path.findIndex((step) => typeof step === "number");
  return (end < 0 ? path : path.slice(0, end)).map(String);
}

/** The result is undefined if the two values disagree on a part that neither trial varies. */
function joined(left: Value, right: Value, path: Path, varied: readonly Path[]): Value | undefined {
  if (isDeepStrictEqual(left, right)) return left;
  if (varied.some((one) => startsWith(path, one))) return left;
  if (isList(left) && isList(right) && left.length === 1 && right.length === 1) {
    const element = joined(left[0] ?? null, right[0] ?? null, [...path, 0], varied);
    return element === undefined ? undefined : [element];
  }
  if (!isObject(left) || !isObject(right)) return undefined;
  const whole: Record<string, Value> = { ...left };
  for (const [name, part] of entriesOf(right)) {
    const other = valueAt(left, [name]);
    const both = other === undefined ? part : joined(other, part, [...path, name], varied);
    if (both === undefined) return undefined;
    whole[name] = both;
  }
  return whole;
}

/** The values of one write carry all these trials. The result is undefined if they clash. */
export function combined(inputs: readonly TrialInput[]): ObjectValue | undefined {
  const varied = inputs.map(({ path }) => path);
  let whole: Value | undefined = {};
  for (const { values } of inputs) whole = whole && joined(whole, values, [], varied);
  if (whole === undefined) return undefined;
  return inputs.reduce<Value>((values, input) => {
    const part = valueAt(input.values, input.path);
    return part === undefined ? values : replaced(values, input.path, part);
  }, whole) as ObjectValue;
}

export function canShare(left: TrialInput, right: TrialInput): boolean {
  const isOtherVariant = Object.entries(left.variants ?? {}).some(
    ([union, name]) => (own(right.variants, union) ?? name) !== name,
  );
  if (left.isAlone || right.isAlone || isOtherVariant) return false;
  const disturbs = (one: TrialInput, other: TrialInput): boolean =>
    [other.path, ...(other.reserved ?? [])].some((path) => overlap(one.path, path));
  return !disturbs(left, right) && !disturbs(right, left) && combined([left, right]) !== undefined;
}
