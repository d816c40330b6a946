import { isWritable, type NamedAttribute } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, ListType, MapType, Type } from "../../definition/attribute.js";
import type { Literal } from "../../definition/json.js";
import { own } from "../../definition/records.js";
import { mayRefer, UNIQUE_FIELD } from "../../definition/words.js";
import { type HclObject, type HclValue, isHclObject, valueOf } from "./hcl.js";
import { sampleScalar } from "./scalars.js";
import type { SamplePosition } from "./position.js";
import { compatibleNames } from "../../definition/relations.js";

export interface SampleOptions {
  /**
   * `required` by default. `full` adds what is optional and not deprecated, with secrets in their
   * ordinary form. `reply` adds computed and carried attributes too, as a server would hold them.
   */
  readonly fill?: "required" | "full" | "reply";
  /** A `required` sample also gets the optional attributes that pass this test. */
  readonly include?: (attribute: Attribute, path: readonly string[]) => boolean;
  /** The sample also has what the spec's example of a whole request has, with those values. */
  readonly followsRequest?: boolean;
  /** Each number gives other values, where a type has several. Keys of list elements stay. */
  readonly variation?: number;
  /** The variation leaves alone what no update can change. */
  readonly inPlace?: boolean;
  /** The number picks an alternative of each union, from 0. */
  readonly alternative?: number;
  /** A collection has this size, where its limits and keys allow. The default is 1 for `required`, else 2. */
  readonly elements?: number;
  /**
   * Lower-case letters and digits that make top-level names unique to a run against a server.
   * With it, invented hosts end in `.test`, no example that names a host is used, and a
   * field that may refer to an object gets a value that none has.
   */
  readonly suffix?: string;
  /** Given values win. An object is merged with the sample, all else replaces it, and null removes it. */
  readonly given?: HclObject;
  /** The callback gets the dotted path of each value for which nothing valid was found. */
  readonly onUnmet?: (path: string) => void;
}

/** A `minItems` is not met where it, times those of the lists around it, is beyond this. */
const MAX_ELEMENTS = 1000;

/**
 * Valid values as a configuration holds them: by attribute name, JSON as its text, and a list
 * that is shown as a map as an object. The same arguments always give the same values.
 */
export function sampleAttributes(attributes: Attributes, options: SampleOptions = {}): HclObject {
  return new Sampler(options).object(attributes, rootPosition(options), options.given);
}

/** The name says what sort of text suits the value. */
export function sampleValue(type: Type, name: string, options: SampleOptions = {}): HclValue {
  const suffix = UNIQUE_FIELD.test(name) || mayRefer(name) ? options.suffix : undefined;
  return new Sampler(options).value(type, { ...rootPosition(options), path: [name], suffix });
}

function rootPosition({ variation = 0, suffix }: SampleOptions): SamplePosition {
  const live = suffix !== undefined;
  return { path: [], index: 0, variation, examples: [], sensitive: false, keys: [], live };
}

function isFixed(
  [name, { forceNew, writeOnly, sentOn }]: NamedAttribute,
  siblings: Attributes,
): boolean {
  const digest = writeOnly
    ? Object.values(siblings).find((one) => one.digestOf === name)
    : undefined;
  return (forceNew ?? digest?.forceNew) === true || sentOn === "create" || sentOn === "never";
}

/** The server may fill a list although the spec lets it be set: the id is in `links[0].id`. */
function holdsServerValue(
  [name, { type, wire, readFrom }]: NamedAttribute,
  siblings: Attributes,
): boolean {
  const isReadFromIt = (one: Attribute): boolean =>
    one.mode === "computed" && one.readFrom?.[0] === (wire ?? name);
  return type.kind === "list" && !readFrom && Object.values(siblings).some(isReadFromIt);
}

/** The definition does not hold the shape of such JSON, so an invented document would be refused. */
function isBeyondInvention(type: Type): boolean {
  return "element" in type ? isBeyondInvention(type.element) : type.hints?.shaped === true;
}

function examplesOf(
  [name, { inline, variant, wire }]: NamedAttribute,
  outer: readonly Literal[],
): Literal[] {
  if (inline ?? variant) return [...outer];
  return outer.flatMap((example) => {
    const field = isHclObject(example) ? own(example, wire || name) : undefined;
    return field === undefined || field === null ? [] : [field as Literal];
  });
}

class Sampler {
  /** @param room How many elements a list may have here. */
  constructor(
    private readonly options: SampleOptions,
    private readonly room = MAX_ELEMENTS,
  ) {}

  object(attributes: Attributes, position: SamplePosition, given: HclObject = {}): HclObject {
    const sampled = this.#chosen(attributes, position, given).map(([name, attribute]) => {
      const { type } = attribute;
      const stated = own(given, name);
      const below = this.#enter([name, attribute], attributes, position);
      if (type.kind === "object" && isHclObject(stated)) {
        return [name, this.object(type.attributes, below, stated)] as const;
      }
      const isOptional = attribute.mode === "optional" && !attribute.variant;
      const value = stated ?? this.value(type, below, attribute.default, isOptional);
      return [name, value] as const;
    });
    const chosen = new Set(sampled.map(([name]) => name));
    const others = Object.entries(given).filter(([name]) => !chosen.has(name));
    return Object.fromEntries([...sampled, ...others].filter(([, value]) => value !== null));
  }

  /** An optional scalar that has no valid value is null. */
  value(type: Type, outer: SamplePosition, fallback?: Literal, isOptional = false): HclValue {
    const defaults = fallback === undefined || fallback === null ? [] : [fallback];
    const requested = outer.requested === undefined ? [] : [outer.requested];
    const examples = [
      ...requested,
      ...(type.hints?.examples ?? []),
      ...outer.examples,
      ...defaults,
    ];
    const position = { ...outer, examples };
    if (type.kind === "object") return this.object(type.attributes, position);
    if (type.kind === "list") return this.#list(type, position);
    if (type.kind === "map") return this.#map(type, position);
    const value = sampleScalar(type, position);
    if (value !== undefined || isOptional) return value ?? null;
    this.options.onUnmet?.(position.path.join("."));
    return type.kind === "number" ? 1 : "example";
  }

  #chosen(attributes: Attributes, position: SamplePosition, given: HclObject): NamedAttribute[] {
    const { fill = "required", include, alternative = 0 } = this.options;
    const isGiven = ([name]: NamedAttribute): boolean => (own(given, name) ?? null) !== null;
    const offered = Object.entries(attributes).filter(
      ([name, one]) =>
        own(given, name) !== null && (fill === "reply" || isWritable(one)) && !one.unsupported,
    );
    const variants = offered.filter(([, { variant }]) => variant);
    const variant = variants.find(isGiven) ?? variants[alternative % variants.length];
    const replaced = new Set(offered.filter(isGiven).map(([, { insteadOf }]) => insteadOf));
    const wanted = offered.filter((named) => {
      const [name, attribute] = named;
      if (isGiven(named)) return true;
      if (attribute.variant) return named === variant;
      if (replaced.has(name) || (attribute.insteadOf ?? attribute.versionOf)) return false;
      if (attribute.mode === "required" || position.keys.some((key) => key.split(".")[0] === name))
        return true;
      if (this.#requested(named, position) !== undefined && !attribute.deprecated) return true;
      if (fill === "required") return include?.(attribute, [...position.path, name]) ?? false;
      if (fill === "reply") return true;
      if (isBeyondInvention(attribute.type)) return false;
      return !(attribute.deprecated ?? holdsServerValue(named, attributes));
    });
    const namesOf = (all: readonly NamedAttribute[]): string[] => all.map(([name]) => name);
    if (fill === "reply") return wanted;
    // A secret that is given in its write-only form counts as set.
    const chosen = compatibleNames(attributes, {
      fixed: [
        ...namesOf(wanted.filter((named) => isGiven(named) || named[1].mode === "required")),
        ...[...replaced].flatMap((name) => name ?? []),
      ],
      wanted: namesOf(wanted),
      available: namesOf(offered),
    });
    return offered.filter(
      (named) => chosen.has(named[0]) && (isGiven(named) || !replaced.has(named[0])),
    );
  }

  #requested(named: NamedAttribute, { requested }: SamplePosition): Literal | undefined {
    if (!this.options.followsRequest) return undefined;
    const [inner] = requested === undefined ? [] : examplesOf(named, [requested]);
    return named[1].type.hints?.requested ?? inner;
  }

  #enter(named: NamedAttribute, siblings: Attributes, position: SamplePosition): SamplePosition {
    const [name, { sensitive }] = named;
    const stays =
      position.keys.includes(name) || (this.options.inPlace && isFixed(named, siblings));
    const isTop = position.path.length === 0;
    return {
      ...position,
      path: [...position.path, name],
      variation: stays ? 0 : position.variation,
      examples: examplesOf(named, position.examples),
      requested: this.#requested(named, position),
      sensitive: position.sensitive || sensitive === true,
      keys: position.keys.flatMap((key) =>
        key.startsWith(`${name}.`) ? [key.slice(name.length + 1)] : [],
      ),
      suffix:
        (isTop && UNIQUE_FIELD.test(name)) || mayRefer(name) ? this.options.suffix : undefined,
    };
  }

  #size(): number {
    const { elements, fill = "required" } = this.options;
    return elements ?? (fill === "required" ? 1 : 2);
  }

  /** Only the outermost collection has several elements, or a sample would double at each level. */
  #inner(size = 1): Sampler {
    const room = Math.max(Math.floor(this.room / Math.max(size, 1)), 1);
    return new Sampler({ ...this.options, elements: Math.min(this.#size(), 1) }, room);
  }

  #list(type: ListType, position: SamplePosition): HclValue {
    const { element, identity, minItems = 0, maxItems = Infinity } = type;
    const requested = Array.isArray(position.requested)
      ? (position.requested as Literal[])
      : undefined;
    const wanted = requested?.length ?? (isBeyondInvention(element) ? 0 : this.#size());
    const size = Math.min(Math.max(wanted, minItems), maxItems, this.room);
    const keys = identity?.keys ?? [];
    const examples = position.examples.flatMap((one) =>
      Array.isArray(one) ? (one as Literal[]) : [],
    );
    const inner = this.#inner(size);
    const made = Array.from({ length: size }, (_, at) =>
      inner.value(element, {
        ...position,
        index: requested?.[at] === undefined ? position.index + at : 0,
        requested: requested?.[at],
        examples,
        keys,
      }),
    );
    const distinct = [...new Map(made.map((one) => [identityOf(one, keys), one])).values()];
    const elements = !identity && distinct.length < minItems ? made : distinct;
    if (elements.length < minItems) this.options.onUnmet?.(position.path.join("."));
    return identity?.as === "map" ? byKey(elements, keys[0] ?? "") : elements;
  }

  #map({ element }: MapType, position: SamplePosition): HclValue {
    const stated = position.examples
      .filter((one) => isHclObject(one))
      .flatMap((one) => Object.entries(one as Record<string, Literal>));
    const names = [...new Set(stated.map(([name]) => name))];
    const entries = Array.from({ length: this.#size() }, (_, at) => {
      const name = names[at] ?? (at === 0 ? "key" : `key${at + 1}`);
      const examples = stated.flatMap(([key, value]) => (key === name ? [value] : []));
      return [
        name,
        this.#inner().value(element, {
          ...position,
          requested: isHclObject(position.requested) ? own(position.requested, name) : undefined,
          examples,
          keys: [],
        }),
      ] as const;
    });
    return Object.fromEntries(entries);
  }
}

/** An element is known by its keys or, where the server makes one of them, by all of it. */
function identityOf(element: HclValue, keys: readonly string[]): string {
  const parts = keys.map((key) => valueOf(element, key.split(".")));
  return JSON.stringify(parts.length > 0 && !parts.includes(undefined) ? parts : element);
}

function byKey(elements: readonly HclValue[], key: string): HclObject {
  return Object.fromEntries(
    elements.filter(isHclObject).map(({ [key]: name, ...rest }) => [name as string, rest]),
  );
}
