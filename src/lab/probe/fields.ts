import { isWritable } from "../../definition/attribute-facts.js";
import type { Attribute, Type } from "../../definition/attribute.js";
import { specNameOf } from "../../generator/infer/attribute-edits.js";
import { isIdName } from "../../generator/samples/index.js";
import type { Target } from "./targets.js";

/** Which request carries a value to the server. */
export type Channel = "create" | "update";

/** A step from a value to a part of it: an attribute, or any element of a list or a map. */
export type Step = Attribute | "list" | "map";

/** A place in an object's schema. */
export interface Field {
  readonly steps: readonly Step[];
  readonly type: Type;
  /** The dotted wire path, as an overlay names it. */
  readonly wire: string;
  /** Undefined where the author cannot write it. */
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
  readonly attribute: Attribute;
  /** How many steps lead to the object that has it. */
  readonly depth: number;
}

const SELECTOR = /(^|_)(type|kind)$/;

export function isWritable(attribute: Attribute): boolean {
  const { options } = attribute;
  const isTerraformOnly = options.wire === false || options.sentOn === "never";
  return isWritable(attribute) && !isTerraformOnly;
}

/** A made-up value for it might name an object that exists. */
export function isReference({ name, options }: Attribute): boolean {
  return !options.variant && isIdName(name);
}

export function attributesOn({ steps }: Pick<Field, "steps">): Attribute[] {
  return steps.filter((step) => typeof step !== "string");
}

export function wireName(attribute: Attribute): string {
  return attribute.options.wirePath?.join(".") ?? specNameOf(attribute);
}

export function isCreateOnly({ options }: Attribute): boolean {
  return options.forceNew === true || options.sentOn === "create";
}

/** Every field at any depth, except those that say in which parent the object lies. */
export function fieldsOf(target: Target, address: readonly string[]): Field[] {
  const { create, update, writes = {} } = target.operations;
  const parents = [...(create?.request.path ?? "").matchAll(/\{([^{}]+)\}(?=\/.)/g)];
  const fixed = [...target.linked, ...parents.map(([, name]) => name)];

  const fieldAt = (steps: Step[], type: Type, selector: Selector | undefined): Field => {
    const attributes = attributesOn({ steps });
    const named = attributes.filter(({ options }) => !(options.inline ?? options.variant));
    const isAddress = address.includes(dottedName(steps));
    const hasOwnWrite = Object.hasOwn(writes, attributes[0]?.name ?? "");
    const isUpdated = hasOwnWrite || (update && !isAddress && !attributes.some(isCreateOnly));
    return {
      steps,
      type,
      wire: [target.kind ?? [], ...named.map(wireName)].flat().join("."),
      channel: !attributes.every(isWritable) ? undefined : isUpdated ? "update" : "create",
      sensitive: attributes.some(({ options }) => options.sensitive ?? options.writeOnly),
      isAddress,
      selector,
      hasRules: [type, attributes.at(-1)?.type].some((one) => one?.normalize?.length),
    };
  };
  const inObject = (all: readonly Attribute[], steps: Step[], outer?: Selector): Field[] =>
    all.flatMap((attribute) => {
      const below = [...steps, attribute];
      const isHidden = attribute.mode === "carried" || attribute.options.wire === false;
      if (isHidden || fixed.includes(dottedName(below))) return [];
      const sibling = all.find((one) => isSelector(one) && one !== attribute);
      const selector = sibling ? { attribute: sibling, depth: steps.length } : outer;
      return within(attribute.type, below, selector);
    });
  const within = (type: Type, steps: Step[], selector: Selector | undefined): Field[] => {
    const field = fieldAt(steps, type, selector);
    if (type.kind === "object") return inObject(type.attributes, steps, selector);
    if (type.kind !== "list" && type.kind !== "map") return [field];
    return [field, ...within(type.element, [...steps, type.kind], selector)];
  };
  return inObject(target.attributes, []);
}

function isSelector(attribute: Attribute): boolean {
  const { type, mode, name } = attribute;
  if (type.kind !== "string" || !isWritable(attribute) || !SELECTOR.test(name)) return false;
  return mode === "required" || (type.enum?.length ?? 0) > 1;
}

function dottedName(steps: readonly Step[]): string {
  return steps.map((step) => (typeof step === "string" ? "*" : step.name)).join(".");
}
