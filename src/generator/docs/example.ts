import type { Attributes, Type } from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import { tryParseJson } from "../../runtime/values/index.js";
import {
  FunctionCall,
  Expression,
  type HclBlock,
  hclFile,
  type HclObject,
  type HclValue,
  isHclList,
  isHclObject,
  mapElements,
} from "../samples/hcl.js";
import { sampleAttributes, sampleValue } from "../samples/sample.js";
import { isUnknowable } from "./unknown-values.js";
import { writtenForm } from "../samples/written-form.js";

export const LABEL = "example";

const TELLING_NAMES = ["name", "display_name", "title", "description"];
const MAX_OPTIONAL = 4;

interface ExamplePosition {
  readonly path: readonly string[];
  readonly sensitive: boolean;
  /** The value is no entry of a map, which takes any text, and no key that the author chooses. */
  readonly isField?: boolean;
}

/** A value is known if all its required parts can be invented. */
function isKnown(name: string, type: Type): boolean {
  if ("element" in type) return isKnown(name, type.element);
  if (type.kind !== "object") return !isUnknowable(name, type, sampleValue(type, name));
  return Object.entries(type.attributes).every(
    ([member, one]) => one.mode !== "required" || isKnown(member, one.type),
  );
}

/** A reader wants to see these attributes beside the required ones. */
function tellingAttributes(attributes: Attributes): Set<string> {
  const optional = Object.entries(attributes).filter(
    ([, one]) => one.mode === "optional" && !one.deprecated,
  );
  const named = optional.filter(([name]) => TELLING_NAMES.includes(name));
  // The spec's own example shows what goes together.
  if (Object.values(attributes).some(({ type }) => type.hints?.requested !== undefined))
    return new Set();
  const keyed = optional.filter(
    ([name, { type }]) => type.kind === "list" && type.identity?.keys.length && isKnown(name, type),
  );
  const isBare = !Object.values(attributes).some(
    ({ mode, wire }) => mode === "required" && wire !== false,
  );
  const scalars = optional.filter(
    ([name, { wire, sensitive, type }]) =>
      isBare &&
      wire !== false &&
      !sensitive &&
      ["string", "number", "bool"].includes(type.kind) &&
      isKnown(name, type),
  );
  const telling = named.length + keyed.length > 0 ? [...named, ...keyed] : scalars.slice(0, 2);
  return new Set(telling.slice(0, MAX_OPTIONAL).map(([name]) => name));
}

/** In an example, a secret and a value that could not be invented become variables. */
export class Example {
  readonly #variables = new Map<string, HclBlock>();
  readonly #blocks: HclBlock[] = [];
  readonly #unmet = new Set<string>();

  add(block: HclBlock): this {
    this.#blocks.push(block);
    return this;
  }

  /** `isTerse` leaves out all that is optional. */
  arguments(attributes: Attributes, given?: HclObject, isTerse = false): HclObject {
    const telling = tellingAttributes(isTerse ? {} : attributes);
    this.#unmet.clear();
    const sample = sampleAttributes(attributes, {
      given,
      followsRequest: !isTerse,
      include: (_, path) => telling.has(path.join(".")),
      onUnmet: (path) => this.#unmet.add(path),
    });
    const dressed = Object.entries(
      this.#dressObject(attributes, sample, { path: [], sensitive: false }),
    );
    const isNested = ([, value]: [string, HclValue]): number =>
      Number(isHclList(value) || isHclObject(value));
    dressed.sort((left, right) => isNested(left) - isNested(right));
    return writtenForm(attributes, Object.fromEntries(dressed));
  }

  variable(wanted: string, kind: Type["kind"], sensitive: boolean): Expression {
    // The engines keep some names, such as `version` and `source`, for themselves.
    const stem = /^(source|version|providers?|count|for_each|lifecycle|depends_on|locals)$/.test(
      wanted,
    )
      ? `${wanted}_value`
      : wanted;
    let name = stem;
    for (let count = 2; this.#variables.has(name); count++) name = `${stem}_${count}`;
    const type = { string: "string", json: "string", number: "number", bool: "bool" }[
      kind as string
    ];
    const attributes = { type: new Expression(type ?? "any"), ...(sensitive && { sensitive }) };
    this.#variables.set(name, { type: "variable", labels: [name], attributes });
    return new Expression(`var.${name}`);
  }

  text(): string {
    return hclFile([...this.#variables.values(), ...this.#blocks]);
  }

  #dressObject(attributes: Attributes, object: HclObject, at: ExamplePosition): HclObject {
    return mapRecord(object, (value, name) => {
      const attribute = own(attributes, name);
      if (!attribute) return value;
      const sensitive = at.sensitive || attribute.sensitive === true;
      return this.#dress(attribute.type, value, {
        path: [...at.path, name],
        sensitive,
        isField: attribute.wire !== false,
      });
    });
  }

  #dress(type: Type, value: HclValue, at: ExamplePosition): HclValue {
    if (value instanceof Expression) return value;
    if (this.#unmet.has(at.path.join(".")))
      return this.variable(at.path.join("_"), type.kind, at.sensitive);
    if (type.kind === "object")
      return isHclObject(value) ? this.#dressObject(type.attributes, value, at) : value;
    if ("element" in type) {
      const inner = { ...at, isField: at.isField && type.kind === "list" };
      return mapElements(value, (one) => this.#dress(type.element, one, inner));
    }
    if (at.sensitive) return this.variable(at.path.join("_"), type.kind, true);
    if (at.isField && isUnknowable(at.path.at(-1) ?? "", type, value))
      return this.variable(at.path.join("_"), type.kind, false);
    const json =
      type.kind === "json" && typeof value === "string" ? tryParseJson(value) : undefined;
    return json === undefined ? value : new FunctionCall("jsonencode", json);
  }
}
