import { isScalarType, isWritable } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, ListType, Type } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import { mapRecord, own } from "../../definition/records.js";
import type { SchemaRef } from "../../generator/infer/schema/index.js";
import { jsonAt, merged, withJsonAt } from "../../runtime/api.js";
import {
  canonicalJson,
  coerceScalar,
  fromLiteral,
  isList,
  isObject,
  type Json,
  member,
  type RuleScope,
  unsetWord,
} from "../../runtime/values/index.js";
import type { Contract } from "./contract.js";
import type { Parameters } from "./exchange.js";
import { type MockField, fieldsOf, replacedAt, scopeOf, writtenAt } from "./fields.js";
import { inventScalar, numberFor } from "./invent.js";

/** A `minItems` beyond this is not met, since those of nested lists multiply. */
const MAX_INVENTED_ELEMENTS = 20;

/** A reply is made from its context, and from what was written. */
export interface RenderContext {
  readonly contract: Contract;
  /** These values address the object, by dotted attribute name. */
  readonly parameters: Parameters;
  /** The serial stays the same for one object. */
  readonly serial: number;
  /** The revision grows with each write. */
  readonly revision: number;
  /** The turn grows with each reply. */
  readonly turn: number;
}

interface ReplyPosition {
  /** The attribute names here are dotted. */
  readonly name: string;
  /** The spec may have a schema for this place in the reply. */
  readonly schema: SchemaRef | undefined;
  readonly scope?: RuleScope;
  readonly variation: number;
  /** Nothing here was written: the server makes it all. */
  readonly isInvented: boolean;
}

/** The result is the same elements in another order at each turn. */
function shuffled<Element>(elements: readonly Element[], turn: number): Element[] {
  const cut = turn % Math.max(elements.length, 1);
  return [...elements.slice(cut), ...elements.slice(0, cut)].reverse();
}

/** An object is rendered as a reply holds it. With nothing `written`, all of it is invented. */
export function render(
  attributes: Attributes,
  written: Json | undefined,
  schema: SchemaRef | undefined,
  occasion: RenderContext,
): Json {
  const position = {
    name: "",
    schema,
    variation: occasion.serial,
    isInvented: written === undefined,
  };
  return new Renderer(occasion).object(attributes, written ?? {}, position);
}

class Renderer {
  constructor(private readonly occasion: RenderContext) {}

  object(attributes: Attributes, written: Json, outer: ReplyPosition): Json {
    const fields = fieldsOf(attributes, written);
    const position = { ...outer, scope: scopeOf(outer.scope, attributes, fields) };
    const isWhole = fields.some(({ path }) => path.length === 0);
    const rest = fields.reduce((json, { path }) => replacedAt(json, path, undefined), written);
    const parameters = Object.entries(attributes)
      .filter(([, { wire, readFrom }]) => wire === false && readFrom)
      .map(([name, attribute]) => ({ name, attribute, path: [], value: undefined }));
    const ordered = [...fields, ...parameters].sort((a, b) => rank(a) - rank(b));
    return ordered.reduce(
      (reply, field) => this.#withField(reply, field, position),
      isWhole ? {} : rest,
    );
  }

  #withField(reply: Json, field: MockField, outer: ReplyPosition): Json {
    const { name, attribute } = field;
    if (attribute.returned === false && isWritable(attribute)) return reply;
    const path = attribute.readFrom ?? field.path;
    const position: ReplyPosition = {
      ...outer,
      name: outer.name === "" ? name : `${outer.name}.${name}`,
      schema: this.occasion.contract.below(outer.schema, path),
      variation: outer.variation + (attribute.volatile ? this.occasion.revision : 0),
      isInvented: outer.isInvented || attribute.mode === "computed",
    };
    const value = this.#field(field, position, this.#isPromised(outer.schema, path, attribute));
    if (value === undefined) return reply;
    const { field: tag, values: [word] = [] } = attribute.variant?.discriminator ?? {};
    const isUntagged = tag !== undefined && word !== undefined && member(value, tag) === undefined;
    const tagged = isUntagged && isObject(value) ? { ...value, [tag]: word } : value;
    return this.#placed(reply, path, tagged, outer.schema);
  }

  #field(
    { attribute, value, path }: MockField,
    position: ReplyPosition,
    isPromised: boolean,
  ): Json | undefined {
    const { type, mode } = attribute;
    const { parameters } = this.occasion;
    const address = own(parameters, position.name);
    const hasValue = value !== undefined && value !== null;
    if (!hasValue && address !== undefined && isScalarType(type)) {
      return coerceScalar(type, address) ?? address;
    }
    if (hasValue) return this.#value(type, value, position);
    if (unsetWord(type, position.scope) !== undefined) return "";
    if (value === null && attribute.nullable) return null;
    const stated = attribute.constant ?? attribute.default;
    if (stated !== undefined) return fromLiteral(stated);
    if (attribute.wire === false && path.length === 0) return undefined;
    if (position.isInvented || mode !== "optional" || isPromised)
      return this.#invented(type, position);
    const holdsAddress = Object.keys(parameters).some((key) => key.startsWith(`${position.name}.`));
    if (holdsAddress) return this.#value(type, {}, position);
    if (type.normalize?.some((rule) => rule.kind === "plain" && rule.name === "empty"))
      return emptyOf(type);
    return attribute.nullable ? null : undefined;
  }

  /** A value is promised if the reply's schema requires it, so the server must supply it. */
  #isPromised(schema: SchemaRef | undefined, [step]: Path, { nullable }: Attribute): boolean {
    if (!schema || nullable) return false;
    return this.occasion.contract.reader.flatten(schema).required.has(String(step));
  }

  #value(type: Type, json: Json, position: ReplyPosition): Json {
    if (json === null || isScalarType(type)) return json;
    if (type.kind === "object") return this.object(type.attributes, json, position);
    if (type.kind === "list") return isList(json) ? this.#list(type, json, position) : json;
    if (!isObject(json)) return json;
    return mapRecord(json, (one, key) =>
      this.#value(type.element, one, this.#into(position, key, key)),
    );
  }

  #list(type: ListType, written: readonly Json[], position: ReplyPosition): Json {
    const { element, identity } = type;
    const elements = written.map((one, index) => {
      const label = identity ? identityOf(type, one) : String(index);
      return this.#value(element, one, this.#into(position, 0, label));
    });
    if (!identity) return elements;
    const extras = identity.extra === "ignore" ? this.#extras(type, elements, position) : [];
    return shuffled([...elements, ...extras], this.occasion.turn);
  }

  /** The result is an element that nobody wrote, and that is the same at each read. */
  #extras(type: ListType, elements: readonly Json[], position: ReplyPosition): Json[] {
    const extra = this.#invented(type.element, this.#into(position, 0, "extra"));
    const isTaken = elements.some((one) => identityOf(type, one) === identityOf(type, extra));
    return isTaken || elements.length >= (type.maxItems ?? Infinity) ? [] : [extra];
  }

  #invented(type: Type, position: ReplyPosition): Json {
    if (isScalarType(type)) {
      // The model keeps no enum for a computed attribute.
      const words = position.isInvented ? this.occasion.contract.words(position.schema) : [];
      const word =
        type.kind === "string" && !type.enum ? words[position.variation % words.length] : undefined;
      if (word !== undefined) return fromLiteral(word);
      return inventScalar(type, position.name.replace(/.*\./, ""), position.variation);
    }
    if (type.kind === "object") return this.object(type.attributes, {}, position);
    if (type.kind === "map") return {};
    const length = Math.min(
      type.minItems || Number(position.isInvented),
      type.maxItems ?? Infinity,
      MAX_INVENTED_ELEMENTS,
    );
    return Array.from({ length }, (_, at) =>
      this.#invented(type.element, this.#into(position, 0, String(at))),
    );
  }

  /** What the server adds to an element follows its `label`, wherever the element moves. */
  #into(position: ReplyPosition, step: string | number, label: string): ReplyPosition {
    return {
      ...position,
      name: `${position.name}[]`,
      schema: this.occasion.contract.below(position.schema, [step]),
      variation: numberFor(`${position.variation} ${label}`),
    };
  }

  /** A read finds it again: where the schema has an array, a name applies to each element. */
  #placed(json: Json | undefined, path: Path, value: Json, schema: SchemaRef | undefined): Json {
    const [step, ...rest] = path;
    if (step === undefined) return merged(json, value);
    if (value === null && rest.length > 0) return withJsonAt(json, [step], null);
    const { contract } = this.occasion;
    const items = contract.below(schema, [0]);
    if (typeof step === "string" && items && isList(value)) {
      const template = isList(json) ? json[0] : undefined;
      return value.map((one) => this.#placed(template, path, one, items));
    }
    const held = isList(json) && typeof step === "string" ? undefined : jsonAt(json, [step]);
    return withJsonAt(
      json,
      [step],
      this.#placed(held, rest, value, contract.below(schema, [step])),
    );
  }
}

/** A value that a reply holds inside another is placed after that one. */
function rank({ attribute, path }: MockField): number {
  return (attribute.readFrom ?? path).length * 2 + (attribute.mode === "computed" ? 0 : 1);
}

function emptyOf(type: Type): Json | undefined {
  return type.kind === "list"
    ? []
    : type.kind === "map"
      ? {}
      : type.kind === "string"
        ? ""
        : undefined;
}

/** Two versions of one element give the same text. */
export function identityOf({ element, identity }: ListType, json: Json): string {
  const keys = identity?.keys ?? [];
  if (element.kind !== "object" || keys.length === 0) return canonicalJson(json);
  const values = keys.map((key) => writtenAt(element.attributes, json, key) ?? null);
  return canonicalJson(values.includes(null) ? json : values);
}
