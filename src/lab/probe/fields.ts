import {
  innermost,
  isCreateOnly,
  isWritable,
  nestedAttributes,
  type NamedAttribute,
  wireName,
} from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, Type } from "../../definition/attribute.js";
import { isIdName } from "../../generator/samples/index.js";
import {
  elementsOf,
  entriesOf,
  isList,
  member,
  type ObjectValue,
  type Value,
} from "../../runtime/values/index.js";
import type { ProbeTarget } from "./targets.js";

/** A channel is the request that carries a value to the server. */
export type Channel = "create" | "update";

/** A step leads from a value to a part of it: an attribute, or any element of a list or a map. */
export type FieldStep = NamedAttribute | "list" | "map";

/** A field is a place in an object's schema. */
export interface ProbedField {
  readonly steps: readonly FieldStep[];
  /** These steps are attributes. The last is the field's own, and stands at `depth` in `steps`. */
  readonly chain: readonly NamedAttribute[];
  readonly depth: number;
  /** The chain has these names, and ends in `name` with its `attribute`. */
  readonly path: readonly string[];
  readonly name: string;
  readonly attribute: Attribute;
  readonly type: Type;
  /** The definition says that no read gives the field. */
  readonly isUnread: boolean;
  /** The wire path is dotted, as an overlay names it. */
  readonly wire: string;
  /** The channel is undefined where the author cannot write it. */
  readonly channel: Channel | undefined;
  readonly sensitive: boolean;
  /** The field finds the object, so a value that is not the run's own may be somebody else's. */
  readonly isAddress: boolean;
  /** This nearest field says which sort of thing the enclosing object is. */
  readonly selector: Selector | undefined;
  /** The spec gives a rule at its wire path, which an overlay's would replace. */
  readonly hasRules: boolean;
  /** The ordinal tells a field from the others of its target. */
  readonly ordinal: number;
  /** A field of a nested schema has this name in every resource that shares it. */
  readonly sharedAs: string | undefined;
}

export interface Selector {
  readonly attribute: NamedAttribute;
  /** So many steps lead to the object that has it. */
  readonly depth: number;
}

const SELECTOR = /(^|_)(type|kind)$/;

export function isSettable(attribute: Attribute): boolean {
  return (
    isWritable(attribute) &&
    attribute.wire !== false &&
    attribute.sentOn !== "never" &&
    !attribute.insteadOf &&
    !attribute.versionOf
  );
}

/** A made-up value for it might name an object that exists. */
export function isReference([name, { variant, type }]: NamedAttribute): boolean {
  return !variant && type.kind !== "bool" && isIdName(name);
}

/** Fields of every depth count, except those that say in which parent the object lies. */
export function probedFields(target: ProbeTarget, address: readonly string[]): ProbedField[] {
  const { create, update, writes = {} } = target.operations;
  const parents = [...(create?.path ?? "").matchAll(/\{([^{}]+)\}(?=\/.)/g)];
  const fixed = [...target.linked, ...parents.map(([, name]) => name)];

  let ordinal = 0;
  const fieldAt = (steps: FieldStep[], type: Type, selector: Selector | undefined): ProbedField => {
    const attributes = steps.filter((step) => typeof step !== "string");
    const depth = steps.findLastIndex((step) => typeof step !== "string");
    const [name, attribute] = steps[depth] as NamedAttribute;
    const named = attributes.filter(([, one]) => !(one.inline ?? one.variant));
    const isAddress = address.includes(dottedName(steps));
    const hasOwnWrite = Object.hasOwn(writes, attributes[0]?.[0] ?? "");
    const isUpdated =
      hasOwnWrite || (update && !isAddress && !attributes.some(([, one]) => isCreateOnly(one)));
    return {
      steps,
      chain: attributes,
      depth,
      path: attributes.map(([one]) => one),
      name,
      attribute,
      type,
      isUnread: attributes.some(([, one]) => one.returned === false),
      wire: [target.kind ?? [], ...named.map(wireName)].flat().join("."),
      channel: !attributes.every(([, one]) => isSettable(one) || (isAddress && isWritable(one)))
        ? undefined
        : isUpdated
          ? "update"
          : "create",
      sensitive: attributes.some(([, one]) => one.sensitive ?? one.writeOnly),
      isAddress,
      selector,
      ordinal: ++ordinal,
      sharedAs: sharedName(attributes),
      hasRules: [type, attribute.type].some((one) => one.normalize?.length),
    };
  };
  const inObject = (all: Attributes, steps: FieldStep[], outer?: Selector): ProbedField[] =>
    Object.entries(all).flatMap((step) => {
      const [name, attribute] = step;
      const below = [...steps, step];
      const isHidden = attribute.mode === "carried" || attribute.wire === false;
      if (isHidden || fixed.includes(dottedName(below))) return [];
      const sibling = Object.entries(all).find((one) => isSelector(one) && one[0] !== name);
      const selector = sibling ? { attribute: sibling, depth: steps.length } : outer;
      return within(attribute.type, below, selector);
    });
  const within = (
    type: Type,
    steps: FieldStep[],
    selector: Selector | undefined,
  ): ProbedField[] => {
    const field = fieldAt(steps, type, selector);
    if (type.kind === "object") return inObject(type.attributes, steps, selector);
    if (type.kind !== "list" && type.kind !== "map") return [field];
    return [field, ...within(type.element, [...steps, type.kind], selector)];
  };
  return inObject(target.attributes, []);
}

function sharedName(attributes: readonly NamedAttribute[]): string | undefined {
  const holder = attributes.at(-2)?.[1].type;
  const schema = holder && innermost(holder).hints?.schemaName;
  return schema && `${schema}.${attributes.at(-1)?.[0] ?? ""}`;
}

/** The result says whether the field is a whole attribute, with no list or map on the way to it. */
export function isPlainField({ steps }: ProbedField): boolean {
  return steps.every((step) => typeof step !== "string");
}

export function siblingsOf(top: Attributes, field: ProbedField): NamedAttribute[] {
  const holder = field.chain.at(-2);
  const all = holder ? nestedAttributes(holder[1].type) : top;
  return Object.entries(all).filter(([name]) => name !== field.name);
}

/** This function counts the objects on the way to a field that none of these objects has. */
export function reachOf({ steps, depth }: ProbedField, objects: readonly ObjectValue[]): number {
  let held: readonly Value[] = objects;
  let missing = 0;
  for (const step of steps.slice(0, depth)) {
    held = held.flatMap((value) => {
      if (typeof step !== "string") return [member(value, step[0]) ?? null];
      return step === "list" ? elementsOf(value) : entriesOf(value).map(([, one]) => one);
    });
    if (
      typeof step !== "string" &&
      held.every((value) => value === null || (isList(value) && value.length === 0))
    )
      missing++;
  }
  return missing;
}

function isSelector([name, attribute]: NamedAttribute): boolean {
  const { type, mode } = attribute;
  if (type.kind !== "string" || !isSettable(attribute) || !SELECTOR.test(name)) return false;
  return mode === "required" || (type.enum?.length ?? 0) > 1;
}

function dottedName(steps: readonly FieldStep[]): string {
  return steps.map((step) => (typeof step === "string" ? "*" : step[0])).join(".");
}
