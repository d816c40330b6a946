import { addressOf, importIdParts } from "../../definition/address.js";
import { attributeAt } from "../../definition/attribute-facts.js";
import { kindsOf } from "../../definition/versioning.js";
import { storedAttributes } from "../sandbox/stored-attributes.js";
import { type Field, fieldsOf, valueOf, withValue } from "./fields.js";
import type { Attribute, Attributes } from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import { readRefusal } from "../sandbox/index.js";
import { isHclObject } from "../../generator/samples/hcl.js";
import {
  type HclObject,
  sampleAttributes,
  type SampleOptions,
  sampleValue,
} from "../../generator/samples/index.js";
import type { Chosen, GivenValues } from "../sandbox/index.js";
import { goingLive, unlistedKinds, withLinkedChildren } from "./kinds.js";
import { capitalised, reversed, reversedWhere } from "./rewrite.js";

/** Which optional attributes get values: all, those that any server is likely to take, or none. */
type Breadth = "full" | "modest" | "required";

interface Level {
  readonly breadth: Breadth;
  readonly capitals: boolean;
}

/** A real server may refuse values that the schema allows. Each level asks less of it. */
const SUBJECT_LEVELS: readonly Level[] = [
  { breadth: "full", capitals: true },
  { breadth: "full", capitals: false },
  { breadth: "modest", capitals: true },
  { breadth: "required", capitals: false },
];
const PARENT_LEVELS: readonly Level[] = [
  { breadth: "required", capitals: false },
  { breadth: "full", capitals: false },
];
const MAX_DROPS = 3;
const FREE_TEXT = /(^|_)(description|comments?|notes?|summary|display_name|full_name|colou?r)$/;

export interface ValuesOptions {
  readonly role: "subject" | "parent";
  /** It is unique to this object. */
  readonly suffix: string;
  readonly given: GivenValues;
  readonly updates: GivenValues;
}

function isFreeText(name: string, { type }: Attribute): boolean {
  return type.kind === "string" && FREE_TEXT.test(name);
}

function isModest(name: string, attribute: Attribute): boolean {
  const { type } = attribute;
  const isChoiceList = type.kind === "list" && "enum" in type.element;
  return isFreeText(name, attribute) || isChoiceList;
}

/** The values of one object, without its links to parents. */
export class ObjectValues {
  readonly attributes: Attributes;
  /** The attributes of the import id. */
  readonly address: readonly string[];
  /** The steps test these. What comes from a parent is none of them. */
  readonly fields: readonly Field[];
  readonly #levels: readonly Level[];
  #level = 0;
  #drops = 0;
  readonly #dropped = new Set<string>();
  readonly #offered = new Map<string, readonly string[]>();

  constructor(
    private readonly chosen: Chosen,
    private readonly options: ValuesOptions,
  ) {
    this.attributes = chosen.resource.attributes;
    this.address = addressOf(this.attributes, chosen.resource.operations.read);
    this.#levels = options.role === "parent" ? PARENT_LEVELS : SUBJECT_LEVELS;
    const stored = storedAttributes(chosen.resource);
    const kinds = kindsOf(chosen.resource.versioning);
    const isActivation = chosen.resource.versioning?.role === "activation";
    this.fields = fieldsOf(isActivation ? {} : this.attributes, this.created()).filter(
      ({ name, path: [top = ""] }) =>
        (own(stored, top) ?? own(kinds, top)) !== undefined &&
        !chosen.links.some(({ attribute }) => `${attribute}.`.startsWith(`${name}.`)),
    );
  }

  /** Invented lists are in falling order, so that a server that sorts them is seen to. */
  created(): HclObject {
    const { given } = this.options;
    const sample = reversed(this.attributes, this.#sample(this.options.role === "parent" ? 2 : 0));
    return merge(sample, given);
  }

  /** Each list that can move is now in the other order. */
  updated(): HclObject {
    const { given, updates } = this.options;
    const varied = merge(
      reversedWhere("fixed", this.attributes, this.#sample(1)),
      reversedWhere("movable", this.attributes, given),
    );
    return merge(varied, updates);
  }

  /** Here the attributes that no update can change have other values too. */
  replaced(): HclObject {
    const { given, updates } = this.options;
    return merge(merge(this.#sample(1, false), given), updates);
  }

  isAddress({ name }: Field): boolean {
    const { address, scope } = importIdParts(this.chosen.resource);
    return [...address, ...scope].some((part) => `${part}.`.startsWith(`${name}.`));
  }

  isGiven({ path }: Field): boolean {
    return valueOf(this.options.given, path) !== undefined;
  }

  /** It learns from a refused create, and gives false if there is nothing left to try. */
  easeCreate(refusal: string): boolean {
    const before = JSON.stringify(this.created());
    const { mentions, offered } = readRefusal(refusal);
    const named = this.#inventedOptionals().filter(mentions);
    if (this.#takeOffer(named, offered)) return true;
    if (named.length > 0 && this.#drops++ < MAX_DROPS) {
      for (const name of named) this.#dropped.add(name);
      return true;
    }
    while (this.#level + 1 < this.#levels.length) {
      this.#level++;
      if (JSON.stringify(this.created()) !== before) return true;
    }
    return false;
  }

  notes(): string[] {
    return unlistedKinds(this.chosen.resource).map(
      (kind) => `No operation lists ${kind}, so an import finds none.`,
    );
  }

  /** It says whether no other object can have its address, by the last part of it. */
  hasOwnKey(): boolean {
    const key = this.address.at(-1)?.split(".") ?? [""];
    const value = valueOf(this.created(), key);
    const isInvented = value !== undefined && valueOf(this.options.given, key) === undefined;
    return !isInvented || JSON.stringify(value).toLowerCase().includes(this.options.suffix);
  }

  #sample(variation: number, inPlace = this.options.role === "subject"): HclObject {
    const { breadth, capitals } = this.#levels[this.#level] ?? { breadth: "required" };
    const { suffix, given, role } = this.options;
    // It says what the provider does, and is no value of the object.
    const controls = this.chosen.resource.versioning?.role === "nested" ? ["activate"] : [];
    const nulls = [...this.#dropped, ...controls].map((name) => [name, null] as const);
    const words = [...this.#offered].map(
      ([name, offered]) => [name, offered[variation % offered.length] ?? null] as const,
    );
    const options: SampleOptions = {
      fill: breadth === "full" ? "full" : "required",
      include: (attribute, path) => breadth === "modest" && isModest(path.at(-1) ?? "", attribute),
      elements: role === "parent" ? 1 : 2,
      inPlace,
      variation,
      suffix,
      given: overlaid({ ...this.#uniqueKey(), ...Object.fromEntries([...words, ...nulls]) }, given),
    };
    const { resource } = this.chosen;
    const sample = sampleAttributes(resource.attributes, options);
    const spelt = capitals ? capitalised(this.attributes, sample) : sample;
    return withLinkedChildren(resource, { ...spelt, ...goingLive(resource) });
  }

  /** Where a refusal names one text and the words that it may hold, those are tried once. */
  #takeOffer([name, ...others]: readonly string[], words: readonly string[]): boolean {
    if (name === undefined || others.length > 0 || words.length === 0) return false;
    if (this.#offered.has(name) || own(this.attributes, name)?.type.kind !== "string") return false;
    this.#offered.set(name, words);
    return true;
  }

  /** A key that the author chooses holds the suffix, whatever its name. */
  #uniqueKey(): HclObject {
    const { suffix } = this.options;
    const keyName = this.address.at(-1) ?? "";
    const key = attributeAt(this.attributes, keyName);
    if (key?.type.kind !== "string" || !["required", "optional"].includes(key.mode)) return {};
    const candidates = [keyName, "name"].map((name) => sampleValue(key.type, name, { suffix }));
    const unique = candidates.find((one) => JSON.stringify(one).includes(suffix));
    return unique === undefined ? {} : withValue({}, keyName.split("."), unique);
  }

  #inventedOptionals(): string[] {
    return Object.keys(this.created()).filter(
      (name) =>
        own(this.attributes, name)?.mode === "optional" &&
        own(this.options.given, name) === undefined &&
        !this.address.includes(name),
    );
  }
}

/** This is `merge`, except that a null stays. */
function overlaid(base: HclObject, over: HclObject): HclObject {
  return mapRecord({ ...base, ...over }, (value, name) => {
    const under = own(base, name);
    return isHclObject(value) && isHclObject(under) ? overlaid(under, value) : value;
  });
}

/** Objects are merged, anything else is replaced, and null removes. */
export function merge(base: HclObject, over: HclObject): HclObject {
  return mapRecord({ ...base, ...over }, (value, name) => {
    const under = own(base, name);
    if (isHclObject(value) && isHclObject(under) && value !== under) return merge(under, value);
    return value ?? undefined;
  });
}
