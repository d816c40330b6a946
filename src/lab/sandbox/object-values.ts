import { addressOf, importIdParts } from "../../definition/address.js";
import type { Attributes } from "../../definition/attribute.js";
import type { ResourceDefinition } from "../../definition/provider.js";
import { own } from "../../definition/records.js";
import { kindsOf } from "../../definition/versioning.js";
import { valueOf } from "../../generator/samples/hcl.js";
import {
  type HclObject,
  sampleAttributes,
  type SampleOptions,
} from "../../generator/samples/index.js";
import { type Field, fieldsOf, withoutFields, withoutTwins, withValue } from "./fields.js";
import { goingLive, storedAttributes, withLinkedChildren } from "./kinds.js";
import type { Link } from "./parents.js";
import { capitalised, marked, reversed, reversedWhere } from "./rewrite.js";
import type { GivenValues } from "./values-file.js";
import { holding, merge, uniqueKey } from "./values.js";

/**
 * A server may refuse values that the schema allows, so a field has several sorts. `rich` has
 * capitals, `plain` has none, and `lean` also lacks what is optional inside it. A list of texts is
 * what the server asked for: its own words, or a notation.
 */
export type SampleStyle = "rich" | "plain" | "lean" | "absent" | readonly string[];

export interface ValuesOptions {
  /** A subject starts with all fields, and the others with the required ones. */
  readonly role: "subject" | "parent" | "probed";
  /** The suffix is unique to this object. */
  readonly suffix: string;
  readonly given: GivenValues;
  readonly updates: GivenValues;
}

/** An object's values lack its links to parents. */
export class ObjectValues {
  readonly attributes: Attributes;
  /** These attributes make the import id. */
  readonly address: readonly string[];
  /** The steps test these. What comes from a parent is none of them. */
  readonly fields: readonly Field[];
  styles: ReadonlyMap<Field, SampleStyle>;
  readonly #samples = new Map<string, HclObject>();

  constructor(
    private readonly chosen: {
      resource: ResourceDefinition;
      links: readonly Pick<Link, "attribute">[];
    },
    private readonly options: ValuesOptions,
  ) {
    const { resource, links } = chosen;
    this.attributes = resource.attributes;
    this.address = addressOf(this.attributes, resource.operations.read);
    const isActivation = resource.versioning?.role === "activation";
    const [stored, kinds] = [storedAttributes(resource), kindsOf(resource.versioning)];
    const sample = merge(this.#sample("plain", 0), options.given);
    this.fields = fieldsOf(isActivation ? {} : this.attributes, sample).filter(
      ({ name, path: [top = ""] }) =>
        (own(stored, top) ?? own(kinds, top)) !== undefined &&
        !links.some(({ attribute }) => `${attribute}.`.startsWith(`${name}.`)),
    );
    const first = (field: Field): SampleStyle =>
      options.role === "subject" ? "rich" : this.isNeeded(field) ? "lean" : "absent";
    this.styles = new Map(this.fields.map((one) => [one, first(one)]));
  }

  /** Invented lists are in falling order, so that a server that sorts them is seen to. */
  created(styles = this.styles): HclObject {
    const sample = this.#styled(styles, this.options.role === "parent" ? 2 : 0);
    return merge(reversed(this.attributes, sample), this.options.given);
  }

  /** Each list that can move is now in the other order. */
  updated(): HclObject {
    const { given, updates } = this.options;
    const varied = merge(
      reversedWhere("fixed", this.attributes, this.#styled(this.styles, 1)),
      reversedWhere("movable", this.attributes, given),
    );
    return merge(varied, updates);
  }

  /** Here the attributes that no update can change have other values too. */
  replaced(): HclObject {
    const { given, updates } = this.options;
    return merge(merge(this.#styled(this.styles, 1, false), given), updates);
  }

  isAddress({ name }: Field): boolean {
    const { address, scope } = importIdParts(this.chosen.resource);
    return [...address, ...scope].some((part) => `${part}.`.startsWith(`${name}.`));
  }

  isGiven({ path }: Field): boolean {
    const { given } = this.options;
    const isLeftOut = path.some((_, at) => valueOf(given, path.slice(0, at + 1)) === null);
    return isLeftOut || valueOf(given, path) !== undefined;
  }

  /** No create is tried without such a field. A required one comes and goes with its object. */
  isNeeded(field: Field): boolean {
    const { mode, variant } = field.attribute;
    const { lookup } = this.chosen.resource.operations;
    const keys = [...this.address, ...(lookup ? addressOf(this.attributes, lookup) : [])];
    const isKey = keys.includes(field.name);
    return mode === "required" || variant !== undefined || isKey || this.isGiven(field);
  }

  /** The result says whether no other object can have its address, by the last part of it. */
  hasOwnKey(): boolean {
    const key = this.address.at(-1)?.split(".") ?? [""];
    const value = valueOf(this.created(), key);
    const isInvented = value !== undefined && valueOf(this.options.given, key) === undefined;
    return !isInvented || JSON.stringify(value).toLowerCase().includes(this.options.suffix);
  }

  #styled(styles: ReadonlyMap<Field, SampleStyle>, variation: number, inPlace = true): HclObject {
    let values = this.#sample("plain", variation, inPlace);
    const absent: Field[] = [];
    for (const [field, style] of styles) {
      if (style === "absent") absent.push(field);
      else if (typeof style === "string") {
        const value = valueOf(this.#sample(style, variation, inPlace), field.path);
        const isMarked = value !== undefined && style !== "lean" && !this.isGiven(field);
        const mark = markOf(this.fields.indexOf(field));
        const told = isMarked ? marked(field.attribute.type, value, mark) : value;
        values = withValue(values, field.path, told);
      } else {
        const word = style[(field.isFixed && inPlace ? 0 : variation) % style.length] ?? "";
        values = withValue(values, field.path, holding(field.attribute.type, word));
      }
    }
    const { resource } = this.chosen;
    const kept = withoutFields(values, absent, this.fields, (one) => this.isGiven(one));
    return withLinkedChildren(resource, { ...kept, ...goingLive(resource) });
  }

  #sample(style: "rich" | "plain" | "lean", variation: number, inPlace = true): HclObject {
    const id = `${style} ${variation} ${inPlace}`;
    const known = this.#samples.get(id);
    if (known) return known;
    const { suffix, given, role } = this.options;
    const { resource } = this.chosen;
    const options: SampleOptions = {
      fill: style === "lean" || resource.versioning?.role === "activation" ? "required" : "full",
      include: (_, path) =>
        style === "lean" &&
        this.fields.some(({ name }) => `${name}.`.startsWith(`${path.join(".")}.`)),
      elements: role === "parent" || style === "lean" ? 1 : 2,
      inPlace: inPlace && role === "subject",
      variation,
      suffix,
      given: merge(uniqueKey(resource, suffix), given, true),
    };
    const sample = withoutTwins(this.attributes, sampleAttributes(this.attributes, options));
    const spelt = style === "rich" ? capitalised(this.attributes, sample) : sample;
    this.#samples.set(id, spelt);
    return spelt;
  }
}

/** A mark is two letters, so that none is the start of another. */
function markOf(index: number): string {
  const letter = (at: number): string => String.fromCharCode(97 + (Math.floor(at) % 26));
  return letter(index / 26) + letter(index);
}
