import { isCreateOnly, isWritable, type NamedAttribute } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, Type } from "../../definition/attribute.js";
import { isIdName } from "../../generator/samples/index.js";
import type { ProbeTarget } from "./targets.js";

/** This says which request carries a value to the server. */
export type Channel = "create" | "update";

/** A step from a value to a part of it: an attribute, or any element of a list or a map. */
export type FieldStep = NamedAttribute | "list" | "map";

/** A place in an object's schema. */
export interface ProbedField {
  readonly steps: readonly FieldStep[];
  readonly type: Type;
  /** The dotted wire path, as an overlay names it. */
  readonly wire: string;
  /** It is undefined where the author cannot write it. */
  readonly channel: Channel | undefined;
  readonly sensitive: boolean;
  /** It finds the object, so a value that is not the run's own may be somebody else's. */
  readonly isAddress: boolean;
  /** The nearest field that says which sort of thing the enclosing object is. */
  readonly selector: Selector | undefined;
  /** The spec gives a rule at its wire path, which an overlay's would replace. */
  readonly hasRules: boolean;
}

export interface Selector {
  readonly attribute: NamedAttribute;
  /** How many steps lead to the object that has it. */
  readonly depth: number;
}

const SELECTOR = /(^|_)(type|kind)$/;

export function isSettable(attribute: Attribute): boolean {
  return isWritable(attribute) && attribute.wire !== false && attribute.sentOn !== "never";
}

/** A made-up value for it might name an object that exists. */
export function isReference([name, { variant }]: NamedAttribute): boolean {
  return !variant && isIdName(name);
}

export function attributesOn({ steps }: Pick<ProbedField, "steps">): NamedAttribute[] {
  return steps.filter((step) => typeof step !== "string");
}

export function wireName([name, { wire, wirePath }]: NamedAttribute): string {
  return wirePath?.join(".") ?? (wire || name);
}

/** Every field at any depth, except those that say in which parent the object lies. */
export function fieldsOf(target: ProbeTarget, address: readonly string[]): ProbedField[] {
  const { create, update, writes = {} } = target.operations;
  const parents = [...(create?.path ?? "").matchAll(/\{([^{}]+)\}(?=\/.)/g)];
  const fixed = [...target.linked, ...parents.map(([, name]) => name)];

  const fieldAt = (steps: FieldStep[], type: Type, selector: Selector | undefined): ProbedField => {
    const attributes = attributesOn({ steps });
    const named = attributes.filter(([, one]) => !(one.inline ?? one.variant));
    const isAddress = address.includes(dottedName(steps));
    const hasOwnWrite = Object.hasOwn(writes, attributes[0]?.[0] ?? "");
    const isUpdated =
      hasOwnWrite || (update && !isAddress && !attributes.some(([, one]) => isCreateOnly(one)));
    return {
      steps,
      type,
      wire: [target.kind ?? [], ...named.map(wireName)].flat().join("."),
      channel: !attributes.every(([, one]) => isSettable(one))
        ? undefined
        : isUpdated
          ? "update"
          : "create",
      sensitive: attributes.some(([, one]) => one.sensitive ?? one.writeOnly),
      isAddress,
      selector,
      hasRules: [type, attributes.at(-1)?.[1].type].some((one) => one?.normalize?.length),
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

function isSelector([name, attribute]: NamedAttribute): boolean {
  const { type, mode } = attribute;
  if (type.kind !== "string" || !isSettable(attribute) || !SELECTOR.test(name)) return false;
  return mode === "required" || (type.enum?.length ?? 0) > 1;
}

function dottedName(steps: readonly FieldStep[]): string {
  return steps.map((step) => (typeof step === "string" ? "*" : step[0])).join(".");
}
