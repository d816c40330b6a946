// What a configuration means, worked out by brute force and without the runtime's own equality.
import { isScalarType, isWritable } from "../../../src/definition/attribute-facts.js";
import type { ListType, Type } from "../../../src/definition/attribute.js";
import * as v from "../../../src/runtime/values/value.js";
import type { Value } from "../../../src/runtime/values/value.js";
import { memberType, spelling, throughEngine } from "../engine-rules.js";
import { SCALARS, type Field } from "./schemas.js";
import { synonyms } from "./values.js";

/** The name of the element that the server adds where extras are ignored. */
export const EXTRA = "system";

export const isExtra = (element: Value) => (v.member(element, "name") ?? element) === EXTRA;
export const isSecret = (field: Field) => field.secret !== undefined || field.returned === false;

function meaning(type: Type, value: Value | undefined, parent?: Value) {
  const isBlankable = type === SCALARS.unset || type === SCALARS.empty;
  return spelling(synonyms(type, value ?? (isBlankable ? "" : null), parent)[0]);
}

/** The keys that the author wrote in an element. Undefined where the list has none. */
export function authorsKey({ element, identity }: ListType, value: Value) {
  if (!identity?.keys.length || identity.keys[0] === "id") return undefined;
  const paths = identity.keys.map((key) => key.split("."));
  return paths
    .map((path) => meaning(path.reduce(memberType, element), v.valueAt(value, path)))
    .join();
}

export const ZEROS = ['""', "0", "false", "[]", "{}"];

/** Whether the server holds all that is configured. If `lenient`, no value counts as a zero. */
export function holds(
  type: Type,
  config: Value,
  stored: Value | undefined,
  lenient = false,
  parent?: Value,
): boolean {
  if (config === null) return true;
  if (lenient && (stored ?? null) === null && isAllZero(config)) return true;
  if (isScalarType(type)) return meaning(type, config, parent) === meaning(type, stored, parent);
  if (stored === undefined || stored === null) return false;
  if (type.kind !== "list") {
    const entries = v.entriesOf(config);
    if (type.kind === "map" && entries.length !== v.entriesOf(stored).length) return false;
    return entries.every(([key, one]) =>
      holds(memberType(type, key), one, v.member(stored, key), lenient, config),
    );
  }
  const fit = ([first, ...rest]: readonly Value[], free: readonly Value[]): boolean => {
    if (first === undefined) return free.length === 0 || type.identity?.extra === "ignore";
    return (type.identity ? free : free.slice(0, 1)).some(
      (one, index) =>
        holds(type.element, first, one, lenient) && fit(rest, free.toSpliced(index, 1)),
    );
  };
  return fit(v.elementsOf(config), v.elementsOf(stored));
}

function isAllZero(value: Value): boolean {
  if (v.isObject(value)) return Object.values(value).every(isAllZero);
  return value === null || [...ZEROS, '"none"'].includes(spelling(value));
}

/** Whether the server made two elements of a set the same, so that the engine merges them. */
export function hasTwinsInSet(type: Type, stored: Value | undefined): boolean {
  if (type.kind !== "list") {
    return v.entriesOf(stored).some(([key, one]) => hasTwinsInSet(memberType(type, key), one));
  }
  const elements = v.elementsOf(stored);
  const distinct = new Set(elements.map((one) => spelling(throughEngine(type.element, one))));
  if (type.identity?.as === "set" && distinct.size < elements.length) return true;
  return elements.some((one) => hasTwinsInSet(type.element, one));
}

export interface Spot {
  path: string;
  type: Type;
  field?: Field | undefined;
  values: (Value | undefined)[];
  isCreateOnly?: boolean;
}

/** Walks versions of a value in step, wherever it is beyond doubt which parts belong together. */
export function spotsOf(
  type: Type,
  values: (Value | undefined)[],
  path = "",
  field?: Field,
): Spot[] {
  const spots = spotsAt(type, values, path, field);
  return field?.forceNew ? spots.map((spot) => ({ ...spot, isCreateOnly: true })) : spots;
}

function spotsAt(type: Type, values: Spot["values"], path: string, field?: Field): Spot[] {
  const here = { path, type, field, values };
  if (isScalarType(type) || !values.every((one) => v.isObject(one) || v.isList(one))) return [here];
  if (type.kind !== "list") {
    const inside = v.entriesOf(values[0]).flatMap(([key]) => {
      const inner = type.kind === "object" ? type.attributes[key] : undefined;
      const members = values.map((one) => v.member(one, key));
      return spotsOf(memberType(type, key), members, `${path}.${key}`, inner);
    });
    return [here, ...inside];
  }
  const inside = v.elementsOf(values[0]).flatMap((element) => {
    const key = authorsKey(type, element);
    if (key === undefined) return [];
    const same = values.map((list) =>
      v.elementsOf(list).find((one) => authorsKey(type, one) === key),
    );
    return spotsOf(type.element, same, `${path}[${key}]`);
  });
  return [here, ...inside];
}

/** Whether the server holds what a removed attribute must become. */
export function isCleared(field: Field, stored: Value | undefined) {
  const { type } = field;
  if (!isWritable(field) || field.writeOnly === true || field.variant) return true;
  if (field.default !== undefined) return stored === field.default;
  if (type.kind === "list") return v.elementsOf(stored).every(isExtra);
  if (type.kind === "map") return v.entriesOf(stored).length === 0;
  // These have no empty value, and are the server's again.
  if (type.kind === "object" || type === SCALARS.count || type === SCALARS.choice) return true;
  return [null, "", false, "{}"].includes((stored ?? null) as string);
}
