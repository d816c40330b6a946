import { addressOf } from "../../definition/address.js";
import {
  attributeAt,
  nestedAttributes,
  type NamedAttribute,
} from "../../definition/attribute-facts.js";
import type { Attribute } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import { mapRecord } from "../../definition/records.js";
import { GENERATED_ID } from "../../definition/words.js";
import { isIdName, type SampleOptions } from "../../generator/samples/index.js";
import {
  elementsOf,
  entriesOf,
  isObject,
  type Json,
  member,
  type ObjectValue,
  toLiteral,
  type Value,
  valueAt,
  withoutNulls,
} from "../../runtime/values/index.js";
import { asState, type GivenValues } from "../sandbox/index.js";
import { ObjectValues, type SampleStyle } from "../sandbox/object-values.js";
import { sampleState } from "../sandbox/values.js";
import { isPlainField, type ProbedField, isReference, type FieldStep } from "./fields.js";
import type { ProbeTarget } from "./targets.js";
import type { TrialRunner } from "./trial-runner.js";

/** A trial has values to write, and the place in them that an experiment varies. */
export interface TrialInput {
  /** The keys are top-level attributes. The object's others keep their usual values. */
  readonly values: ObjectValue;
  readonly path: Path;
  /** The author supplied what stands there. */
  readonly isGiven: boolean;
  /** The write leaves these places out. */
  readonly omitted?: readonly Path[];
  /** No other trial of the same write may vary these places. */
  readonly reserved?: readonly Path[];
  /** By the path of each union on the way, this names the alternative that the trial needs. */
  readonly variants?: Readonly<Record<string, string>>;
  /** The trial shares its write with no other trial. */
  readonly isAlone?: boolean;
  /** Its update carries all fields, also where updates otherwise send what changed. */
  readonly isWhole?: boolean;
  /** The trial confirms a finding, so it comes first and may use the budget's reserve. */
  readonly isUrgent?: boolean;
  /** Several reads follow the write. */
  readonly isReread?: boolean;
}

const LIST_SIZE = 3;
const MAX_ALTERNATIVES = 8;

/** `over` wins, object by object. */
export function overlaid(base: Value | undefined, over: ObjectValue): ObjectValue {
  const parts = mapRecord(over, (part, name) =>
    isObject(part) && Object.keys(part).length > 0 ? overlaid(member(base, name), part) : part,
  );
  return { ...(isObject(base) && base), ...parts };
}

/** The least create has what it needs, a key of the run's own, and what the author gave. */
export function leastValues(target: ProbeTarget, suffix: string): ObjectValues {
  const links = target.linked.map((attribute) => ({ attribute }));
  const given = toLiteral(target.given as Json) as GivenValues;
  const options = { role: "probed", suffix, given, updates: {} } as const;
  const values = new ObjectValues({ resource: target, links }, options);
  const key = values.fields.find(({ name }) => name === values.address.at(-1));
  if (key && !isKeyChosen(target)) values.styles = new Map(values.styles).set(key, "absent");
  return values;
}

/** `learnt` gives, by name, the style of each field that the server turned out to need. */
export function usualValues(
  target: ProbeTarget,
  suffix: string,
  learnt: ReadonlyMap<string, SampleStyle>,
): ObjectValue {
  const values = leastValues(target, suffix);
  const styles = [...values.styles].map(
    ([one, own]) => [one, learnt.get(one.name) ?? own] as const,
  );
  const sample = asState(target.attributes, values.created(new Map(styles)));
  // The author's nulls leave an attribute out.
  return withoutNulls(overlaid(sample, target.given)) as ObjectValue;
}

/** The server makes an optional id, if it is left to. */
function isKeyChosen({ attributes, operations }: ProbeTarget): boolean {
  const key = addressOf(attributes, operations.read).at(-1) ?? "";
  return (
    !(isIdName(key) || GENERATED_ID.test(key)) || attributeAt(attributes, key)?.mode === "required"
  );
}

/** The result is a copy with `part` at the path. */
export function replaced(value: Value | undefined, [step, ...rest]: Path, part: Value): Value {
  if (step === undefined) return part;
  if (typeof step === "number") {
    return elementsOf(value).map((one, at) => (at === step ? replaced(one, rest, part) : one));
  }
  return { ...(isObject(value) && value), [step]: replaced(member(value, step), rest, part) };
}

export function withPart(setting: TrialInput, part: Value, path = setting.path): TrialInput {
  return { ...setting, values: replaced(setting.values, path, part) as ObjectValue };
}

export function partOf({ values, path }: TrialInput): Value | undefined {
  return valueAt(values, path);
}

/** A field is reached in the author's values if they hold it, or else in invented ones. */
export function settingsFor(runner: TrialRunner, field: ProbedField): TrialInput[] {
  const { target, mark: suffix } = runner;
  const { chain, path: names } = field;
  const [top = ""] = names;
  const words = field.type.kind === "string" ? runner.learnt.get(top) : undefined;
  // The words that the server itself named for a field count as the author's.
  if (typeof words === "object" && field.steps.length === 1) {
    return words.slice(0, 2).map((one) => ({ values: { [top]: one }, path: [top], isGiven: true }));
  }
  const usual = member(runner.usual, top);
  const second = member(withoutNulls(overlaid({ [top]: usual ?? null }, target.updates)), top);
  const reach = (value: Value | undefined, isGiven: boolean): TrialInput[] =>
    narrowed({ [top]: value ?? null }, field.steps).map((found) => ({
      values: found.value as ObjectValue,
      path: found.path,
      isGiven,
      reserved: reservedFor(field, found.path),
      variants: variantsOn(field, found.path),
    }));
  const holds = (values: ObjectValue): boolean => narrowed(values, field.steps).length > 0;
  const given = [
    ...(holds(target.given) ? reach(usual, true) : []),
    ...(holds(target.updates) ? reach(second, true) : []),
  ];
  if (given.length > 0) return given;
  const isLeftOut = names.some((_, at) => valueAt(target.given, names.slice(0, at + 1)) === null);
  // An invented text holds the run's mark, so it names no object. An invented number might.
  const isMarked = field.type.kind === "string" && isPlainField(field) && !field.isAddress;
  const mayName = !isMarked && chain.some((one) => isReference(one) && one[1].mode !== "required");
  if (isLeftOut || mayName) return [];
  // Beside the author's values, an invented part has the best chance of being accepted.
  const isGrafted = usual !== undefined;
  const way = field.steps.slice(0, field.depth);
  const isLean =
    isPlainField({ ...field, steps: way }) &&
    Object.keys(nestedAttributes(field.type)).length === 0;
  const styles = isLean ? [false] : member(target.given, top) ? [false, true] : [true, false];
  const samples = styles.map((isRich): Value | undefined =>
    isGrafted ? grafted(usual, field, suffix, isRich) : invented(field, suffix, isRich),
  );
  // A list that a create holds has too few elements, and a union perhaps another alternative.
  // An object keeps its usual members, since the key may be among them.
  const isUnion = chain.some(([, { variant }]) => variant);
  if (isGrafted && !member(target.given, top) && (isUnion || !isObject(usual)))
    samples.unshift(invented(field, suffix, !isLean));
  return samples.flatMap((value) => reach(value, false));
}

function variantsOn({ steps }: ProbedField, path: Path): Record<string, string> {
  const entries = steps.flatMap((step, depth) =>
    typeof step !== "string" && step[1].variant
      ? [[path.slice(0, depth).join("."), step[0]] as const]
      : [],
  );
  return Object.fromEntries(entries);
}

/** A field's meaning may depend on its selector, and its value on a sibling that it follows. */
function reservedFor(field: ProbedField, path: Path): Path[] {
  const { selector, depth } = field;
  const { follows = [] } = field.attribute;
  return [
    ...(selector ? [[...path.slice(0, selector.depth), selector.attribute[0]]] : []),
    ...follows.map((name) => [...path.slice(0, depth), name]),
  ];
}

/** The result is the top-level attribute with a sample wherever the way to the field ends early. */
function grafted(
  top: Value | undefined,
  field: ProbedField,
  suffix: string,
  isRich: boolean,
): Value | undefined {
  const graft = (
    value: Value | undefined,
    [step, ...rest]: readonly FieldStep[],
  ): Value | undefined => {
    if (step === undefined || value === undefined) return value;
    if (step === "list") return elementsOf(value).map((one) => graft(one, rest) ?? null);
    if (!isObject(value)) return value;
    if (step === "map") return mapRecord(value, (one) => graft(one, rest));
    const held = member(value, step[0]);
    const part = held === undefined ? sampleOf(step, field, { suffix }, isRich) : graft(held, rest);
    return { ...value, [step[0]]: part ?? null };
  };
  return graft(top, field.steps.slice(1));
}

/** The top-level attribute gets a value in the first alternative of a union with the field. */
function invented(field: ProbedField, suffix: string, isRich: boolean): Value | undefined {
  const [top] = field.chain;
  for (let alternative = 0; top && alternative < MAX_ALTERNATIVES; alternative++) {
    const sample = sampleOf(top, field, { suffix, alternative }, isRich);
    if (pathsTo({ [top[0]]: sample }, field.steps).length > 0) return sample;
  }
  return undefined;
}

/** A rich one also has the optional texts around the field, which a server may in fact require. */
function sampleOf(
  from: NamedAttribute,
  field: ProbedField,
  basis: SampleOptions,
  isRich: boolean,
): Value {
  const { chain } = field;
  const element = field.type.kind === "list" ? field.type.element : undefined;
  const include = (one: Attribute, path: readonly string[]): boolean =>
    chain.some(([, step]) => step === one) ||
    (isRich && one.type.kind === "string" && isPlainScalar([path.at(-1) ?? "", one]));
  const [name] = from;
  const options = { ...basis, include, elements: LIST_SIZE };
  const sample: ObjectValue = { [name]: sampleState(from, options) };
  const last = chain.at(-1);
  if (!element || !last || last === from || field.steps.at(-1) !== last) {
    return sample[name] ?? null;
  }
  // Only the outermost list of a sample has several elements.
  const list = sampleOf(last, field, basis, isRich);
  const paths = pathsTo(sample, field.steps.slice(field.steps.indexOf(from)));
  const filled = paths.reduce<Value>((whole, path) => replaced(whole, path, list), sample);
  return member(filled, name) ?? null;
}

export function isPlainScalar(named: NamedAttribute): boolean {
  const [, { type, sensitive, deprecated, wire }] = named;
  const isSpecial = sensitive ?? deprecated ?? isReference(named);
  return ["string", "number", "bool"].includes(type.kind) && !isSpecial && wire !== false;
}

function pathsTo(value: Value | undefined, [step, ...rest]: readonly FieldStep[]): Path[] {
  if (value === undefined || value === null) return [];
  if (step === undefined) return [[]];
  const parts: [string | number, Value | undefined][] =
    step === "list"
      ? [...elementsOf(value).entries()]
      : step === "map"
        ? entriesOf(value)
        : [[step[0], member(value, step[0])]];
  return parts.flatMap(([key, part]) => pathsTo(part, rest).map((path) => [key, ...path]));
}

/** For each place where the field stands, it gives the value with only that element in each list on the way. */
function narrowed(value: Value, steps: readonly FieldStep[]): { value: Value; path: Path }[] {
  return pathsTo(value, steps).map((whole) => {
    const path = [...whole];
    let cut = value;
    for (const [depth, index] of whole.entries()) {
      const holder = steps[depth - 1];
      const type = typeof holder === "object" ? holder[1].type : undefined;
      if (typeof index !== "number" || (type?.kind === "list" && (type.minItems ?? 0) > 1))
        continue;
      const list = path.slice(0, depth);
      cut = replaced(cut, list, [valueAt(cut, [...list, index]) ?? null]);
      path[depth] = 0;
    }
    return { value: cut, path };
  });
}
