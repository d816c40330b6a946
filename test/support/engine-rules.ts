// What Terraform and OpenTofu demand of a provider. Each check gives the paths that break a rule.
import { mapRecord } from "../../src/definition/records.js";
import { isScalarType, visibleAttributes } from "../../src/definition/attribute-facts.js";
import type { Attribute, Attributes, ListType, Type } from "../../src/definition/attribute.js";
import * as v from "../../src/runtime/values/value.js";
import { UNKNOWN, type Value } from "../../src/runtime/values/value.js";

const at = (value: Value, key: string) =>
  value === UNKNOWN ? UNKNOWN : (v.member(value, key) ?? null);

/** The type of a member of an object or a map. */
export function memberType(type: Type, key: string) {
  return type.kind === "map"
    ? type.element
    : (type as { attributes: Attributes }).attributes[key]!.type;
}

/** The same text for values that an engine cannot tell apart, once it has ordered them. */
export function spelling(value: Value | undefined): string {
  if (v.isList(value)) return `[${value.map(spelling).join()}]`;
  if (!v.isObject(value)) return typeof value === "string" ? `"${value}"` : String(value);
  const members = Object.entries(value).map(([key, one]) => `${key}:${spelling(one)}`);
  return `{${members.sort().join()}}`;
}

function mapKey({ identity }: ListType, element: Value) {
  return spelling(at(element, identity!.keys[0]!));
}

/** A value as it comes back from an engine, which has its own order for sets and maps. */
export function throughEngine<T extends Value>(type: Type, value: T): T;
export function throughEngine(type: Type, value: Value): Value {
  if (v.isObject(value)) {
    return mapRecord(value, (one, key) => throughEngine(memberType(type, key), one));
  }
  if (type.kind !== "list" || !v.isList(value)) return value;
  const elements = value.map((one) => throughEngine(type.element, one));
  const form = type.identity?.as ?? "list";
  if (form === "list") return elements;
  const labelled = elements.map((one, index) => {
    if (form === "map") return [mapKey(type, one), one] as const;
    return [spelling(one) + (v.hasUnknown(one) ? String(index) : ""), one] as const;
  });
  return [...new Map(labelled)].sort(([a], [b]) => (a < b ? 1 : -1)).map(([, one]) => one);
}

/** The members of a collection, by what the engine pairs them by. */
function membersOf(type: Type, value: Value) {
  if (type.kind !== "list") return new Map(v.entriesOf(value));
  const isMap = type.identity?.as === "map";
  return new Map(v.elementsOf(value).map((one, i) => [isMap ? mapKey(type, one) : String(i), one]));
}

interface Versions {
  prior: Value;
  config: Value;
  planned: Value;
}

/** A plan against the configuration and the prior state. */
export function invalidPlan(attributes: Attributes, versions: Versions, path = ""): string[] {
  return visibleAttributes(attributes).flatMap(([name, attribute]) => {
    const { prior, config, planned } = versions;
    const inner = { prior: at(prior, name), config: at(config, name), planned: at(planned, name) };
    return invalidAttribute(attribute, inner, `${path}.${name}`);
  });
}

function invalidAttribute(attribute: Attribute, versions: Versions, path: string): string[] {
  const { type } = attribute;
  const { prior, config, planned } = versions;
  if (attribute.writeOnly) {
    return planned === null || planned === UNKNOWN ? [] : [`${path}: write-only, but planned`];
  }
  // Every optional attribute is also computed.
  if (attribute.mode === "computed" || config === null) return [];
  if (spelling(planned) === spelling(config)) return [];
  if (prior !== null && spelling(planned) === spelling(prior)) return [];

  const element = type.kind === "list" || type.kind === "map" ? type.element : type;
  const isWhole = planned === null || planned === UNKNOWN || config === UNKNOWN;
  if (element.kind !== "object" || isWhole) return [`${path}: neither configured nor prior`];
  if (type.kind === "object") return invalidPlan(type.attributes, versions, path);

  const [priors, configs, plans] = [prior, config, planned].map((one) => membersOf(type, one));
  if (type.kind === "list" && type.identity?.as === "set") {
    // Only the size is checked, and unknown elements may yet turn out to be one.
    const range = (set: Value) =>
      [v.hasUnknown(set) ? 1 : v.elementsOf(set).length, v.elementsOf(set).length] as const;
    const [[least, most], [fewest, largest]] = [range(config), range(planned)];
    return least <= largest && fewest <= most ? [] : [`${path}: another size than configured`];
  }
  if (configs!.size !== plans!.size) return [`${path}: another size than configured`];
  return [...plans!].flatMap(([key, one]) => {
    if (!configs!.has(key)) return [`${path}[${key}]: not configured`];
    const inner = { prior: priors!.get(key) ?? null, config: configs!.get(key)!, planned: one };
    return invalidPlan(element.attributes, inner, `${path}[${key}]`);
  });
}

/** The plan made during apply against the first one, or the new state against that plan. */
export function incompatible(type: Type, planned: Value, actual: Value, path = ""): string[] {
  if (planned === UNKNOWN) return [];
  if (isScalarType(type) || planned === null || actual === null || actual === UNKNOWN) {
    const [was, now] = [spelling(planned), spelling(actual)];
    return was === now ? [] : [`${path}: was ${was}, but now ${now}`];
  }
  if (type.kind === "list" && type.identity?.as === "set") {
    const [plans, actuals] = [v.elementsOf(planned), v.elementsOf(actual)];
    const fits = (a: Value, b: Value) => incompatible(type.element, a, b).length === 0;
    const isCorrelated =
      actuals.length <= plans.length &&
      plans.every((a) => actuals.some((b) => fits(a, b))) &&
      actuals.every((b) => plans.some((a) => fits(a, b)));
    return isCorrelated ? [] : [`${path}: was ${spelling(planned)}, but now ${spelling(actual)}`];
  }
  const [plans, actuals] = [membersOf(type, planned), membersOf(type, actual)];
  return [...new Set([...plans.keys(), ...actuals.keys()])].flatMap((key) => {
    const [was, now] = [plans.get(key), actuals.get(key)];
    if (was === undefined || now === undefined) return [`${path}[${key}]: appeared or vanished`];
    const inner = type.kind === "list" ? type.element : memberType(type, key);
    return incompatible(inner, was, now, `${path}[${key}]`);
  });
}

/** What the engine makes of a plan. A replacement counts only where its path shows a change. */
export function actionOf(prior: Value, planned: Value, requiresReplace: readonly v.Path[]) {
  if (prior === null) return "create";
  const differs = (path: v.Path) =>
    spelling(v.valueAt(prior, path) ?? null) !== spelling(v.valueAt(planned, path) ?? null);
  if (requiresReplace.some(differs)) return "replace";
  return differs([]) ? "update" : "none";
}
