import type { NamedAttribute } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, Type } from "../../definition/attribute.js";
import type { Literal, Path } from "../../definition/json.js";
import { mapRecord, own } from "../../definition/records.js";
import {
  sampleAttributes,
  type SampleOptions,
  sampleValue,
} from "../../generator/samples/index.js";
import {
  coerceScalar,
  elementsOf,
  entriesOf,
  fromLiteral,
  isList,
  isObject,
  isScalar,
  type Json,
  member,
  type ObjectValue,
  stringifyJson,
  type Value,
  valueAt,
} from "../../runtime/values/index.js";
import { attributesOn, type ProbedField, isReference, type FieldStep } from "./fields.js";
import type { ProbeTarget } from "./targets.js";

/** Values to write, and the place in them that an experiment varies. */
export interface TrialInput {
  /** Top-level attributes. The object's others keep their usual values. */
  readonly values: ObjectValue;
  readonly path: Path;
  /** The author supplied what stands there. */
  readonly isGiven: boolean;
}

const LIST_SIZE = 3;
const MAX_ALTERNATIVES = 8;

/** Values as a configuration holds them, in the shape of a state. */
export function asState(attributes: Attributes, written: object): ObjectValue {
  const state = shaped({ kind: "object", attributes }, fromLiteral(written as Literal));
  return isObject(state) ? state : {};
}

function shaped(type: Type, json: Json): Value {
  if (json === null) return null;
  if (type.kind === "json") return typeof json === "string" ? json : stringifyJson(json);
  if (type.kind === "list") {
    const key = type.identity?.keys[0] ?? "";
    const keyed = entriesOf(json).map(([name, rest]) => ({ ...(rest as object), [key]: name }));
    return (isList(json) ? json : keyed).map((one) => shaped(type.element, one));
  }
  if (type.kind !== "object" && type.kind !== "map") {
    return (isScalar(json) ? coerceScalar({ kind: type.kind }, json) : undefined) ?? json;
  }
  if (!isObject(json)) return json;
  return mapRecord(json, (part, name) => {
    const inner = type.kind === "map" ? type.element : own(type.attributes, name)?.type;
    return inner ? shaped(inner, part) : part;
  });
}

/** `given` wins, object by object, and its nulls leave an attribute out. */
function merged(sample: Value | undefined, given: ObjectValue): ObjectValue {
  const parts = mapRecord(given, (part, name) =>
    isObject(part) ? merged(member(sample, name), part) : part,
  );
  return mapRecord({ ...(isObject(sample) && sample), ...parts }, (part) => part ?? undefined);
}

/** It gives what a create needs, and what the author gave. */
export function usualValues({ attributes, given }: ProbeTarget, suffix: string): ObjectValue {
  // The keys tell the sampler which alternative of a union the author chose.
  const chosen = mapRecord(given, (value) => (isObject(value) ? {} : undefined));
  return merged(
    asState(attributes, sampleAttributes(attributes, { suffix, given: chosen })),
    given,
  );
}

/** A copy with `part` at the path. */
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

/** The ways to reach a field: in the author's values if they hold it, or else in invented ones. */
export function settingsFor(target: ProbeTarget, field: ProbedField, suffix: string): TrialInput[] {
  const chain = attributesOn(field);
  const top = chain[0]?.[0] ?? "";
  const usual = member(usualValues(target, suffix), top);
  const second = merged({ [top]: usual ?? null }, target.updates)[top];
  const reach = (value: Value | undefined, isGiven: boolean): TrialInput[] =>
    narrowed({ [top]: value ?? null }, field.steps).map((found) => ({
      values: found.value as ObjectValue,
      path: found.path,
      isGiven,
    }));
  const holds = (values: ObjectValue): boolean => narrowed(values, field.steps).length > 0;
  const given = [
    ...(holds(target.given) ? reach(usual, true) : []),
    ...(holds(target.updates) ? reach(second, true) : []),
  ];
  if (given.length > 0) return given;
  const names = chain.map(([name]) => name);
  const isLeftOut = names.some((_, at) => valueAt(target.given, names.slice(0, at + 1)) === null);
  if (isLeftOut || chain.some((one) => isReference(one) && one[1].mode !== "required")) return [];
  // Beside the author's values, an invented part has the best chance of being accepted.
  const samples = [true, false].flatMap((isRich): (Value | undefined)[] => [
    member(target.given, top) === undefined ? undefined : grafted(usual, field, suffix, isRich),
    invented(field, suffix, isRich),
  ]);
  return samples.flatMap((value) => reach(value, false));
}

/** The top-level attribute with a sample wherever the way to the field ends early. */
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

/** A value of the top-level attribute, in the first alternative of a union that has the field. */
function invented(field: ProbedField, suffix: string, isRich: boolean): Value | undefined {
  const [top] = attributesOn(field);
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
  const chain = attributesOn(field);
  const element = field.type.kind === "list" ? field.type.element : undefined;
  const include = (one: Attribute, path: readonly string[]): boolean =>
    chain.some(([, step]) => step === one) ||
    (isRich && one.type.kind === "string" && isPlainScalar([path.at(-1) ?? "", one]));
  const [name, attribute] = from;
  const options = { ...basis, include, elements: LIST_SIZE };
  const sample = asState(
    { [name]: attribute },
    { [name]: sampleValue(attribute.type, name, options) },
  );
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

/** For each place where the field stands, the value with only that element in each list on the way. */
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
