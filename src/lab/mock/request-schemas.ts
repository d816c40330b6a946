import { Ajv2020, type ErrorObject, type ValidateFunction } from "ajv/dist/2020.js";
import formats from "ajv-formats";
import { child, elements, entries } from "../../generator/infer/schema/index.js";
import type { SchemaReader, SchemaRef } from "../../generator/infer/schema/index.js";
import { lookUp } from "../../generator/infer/schema/schema-ref.js";
import { isObject } from "../../generator/load/pointer.js";

type RequestSchema = Record<string, unknown>;
import { matchesPattern } from "../../runtime/values/index.js";

const TYPES = new Set<unknown>([
  "null",
  "string",
  "integer",
  "number",
  "boolean",
  "array",
  "object",
]);
const LIMITS = [
  ...["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "maxLength"],
  ...["minItems", "maxItems", "minProperties", "maxProperties"],
];
const SUBSCHEMAS = ["items", "additionalProperties", "not", "if", "then", "else"];
const MAX_PROBLEMS = 5;

/** A pattern for another engine, which ECMAScript cannot read, checks nothing. */
const regExp = Object.assign(
  (pattern: string) => ({
    test(text: string): boolean {
      try {
        return matchesPattern(pattern, text);
      } catch {
        return true;
      }
    },
    // Ajv tells its patterns apart by this.
    toString: (): string => pattern,
  }),
  { code: "" },
);

/**
 * Values are checked against a spec's schemas, as they apply to requests. Ajv refuses a whole
 * schema for one malformed keyword, so it gets copies that hold only the well-formed ones.
 */
export class RequestSchemas {
  readonly #ajv = new Ajv2020({
    strict: false,
    allErrors: true,
    validateSchema: false,
    ownProperties: true,
    inlineRefs: false,
    meta: false,
    logger: false,
    code: { regExp, optimize: false },
  });
  readonly #ids = new Map<unknown, string>();
  readonly #validators = new Map<unknown, ValidateFunction>();

  constructor(private readonly reader: SchemaReader) {
    formats.default(this.#ajv);
  }

  /** The result says what is wrong with a value that is called `name`. Undefined if it is valid. */
  problem(ref: SchemaRef, value: unknown, name: string): string | undefined {
    let validate = this.#validators.get(ref.node);
    if (!validate) this.#validators.set(ref.node, (validate = this.#ajv.compile(this.#copy(ref))));
    if (validate(value)) return undefined;
    const errors = (validate.errors ?? []).filter(({ keyword }) => keyword !== "if");
    // Of a union's complaints, the deepest are about the alternative that was meant.
    const deepest = errors.toSorted((a, b) => depthOf(b) - depthOf(a));
    const sentences = new Set(deepest.map((error) => describe(error, name)));
    return [...sentences].slice(0, MAX_PROBLEMS).join("; ");
  }

  /**
   * For a schema that is all there is to a value, or one alternative of `outer`. A closed part of
   * an `allOf` takes the fields of the other parts, which could otherwise never be sent.
   */
  #copy(ref: SchemaRef, outer: readonly SchemaRef[] = []): RequestSchema {
    const part = this.#part(ref, outer);
    if (!isObject(ref.node)) return part;
    const flat = this.reader.flatten(ref);
    const names = [ref, ...outer].flatMap((one) => [
      ...(one === ref
        ? this.reader.allProperties(flat)
        : this.reader.flatten(one).properties
      ).keys(),
    ]);
    const required = [...flat.required].filter((name) => {
      const property = flat.properties.get(name);
      return property !== undefined && !this.reader.flatten(property).readOnly;
    });
    const properties = Object.fromEntries(names.map((name) => [name, true]));
    const closure = flat.closed && { properties, additionalProperties: false };
    return closure || required.length > 0 ? { allOf: [part], required, ...closure } : part;
  }

  #part(ref: SchemaRef, outer: readonly SchemaRef[] = []): RequestSchema {
    const { node } = ref;
    if (!isObject(node)) return node === false ? { not: {} } : {};
    const copy = {
      ...valueKeywords(node),
      ...this.#structure(ref, outer),
      ...this.#composition(ref, outer),
    };
    const isNullable = node.nullable === true || [node.type].flat().includes("null");
    return isNullable ? { if: { type: "null" }, else: copy } : copy;
  }

  /** `outer` are the schemas that describe the same value. */
  #structure(ref: SchemaRef, outer: readonly SchemaRef[]): RequestSchema {
    const copies = (key: string): [string, RequestSchema][] =>
      entries(child(ref, key)).map(([name, one]) => [name, this.#copy(one)]);
    const isReadOnly = (name: string): boolean =>
      [ref, ...outer].some((owner) => {
        const property = this.reader.flatten(owner).properties.get(name);
        return property !== undefined && this.reader.flatten(property).readOnly;
      });
    // The spec has slipped: of a field that it describes nowhere, no client can know what to send.
    const isUndescribed = (name: string): boolean => {
      const known = [ref, ...outer].map((one) =>
        this.reader.allProperties(this.reader.flatten(one)),
      );
      return known.some(({ size }) => size > 0) && !known.some((one) => one.has(name));
    };
    const required = elements(child(ref, "required"))
      .map(({ node }) => String(node))
      .filter((name) => !isReadOnly(name) && !isUndescribed(name));
    const subschemas = SUBSCHEMAS.filter((key) => isObject(child(ref, key).node));
    const isClosedByPatterns =
      child(ref, "additionalProperties").node === false && copies("patternProperties").length > 0;
    const tuple = elements(child(ref, "prefixItems")).map((one) => this.#copy(one));
    return {
      ...Object.fromEntries(subschemas.map((key) => [key, this.#copy(child(ref, key))])),
      ...(isClosedByPatterns && { additionalProperties: false }),
      properties: Object.fromEntries(copies("properties")),
      patternProperties: Object.fromEntries(copies("patternProperties")),
      ...(tuple.length > 0 && { prefixItems: tuple }),
      ...(required.length > 0 && { required }),
    };
  }

  /** `oneOf` counts as `anyOf`: where a spec's alternatives overlap, no value would be valid. */
  #composition(ref: SchemaRef, outer: readonly SchemaRef[]): RequestSchema {
    const copies = (key: string): RequestSchema[] =>
      elements(child(ref, key)).map((one) => this.#copy(one, [ref, ...outer]));
    const unions = [copies("oneOf"), copies("anyOf")].filter(({ length }) => length > 0);
    const { node: address } = child(ref, "$ref");
    const target = typeof address === "string" && lookUp(this.reader.spec.document, address);
    const allOf = [
      ...(target ? [{ $ref: this.#register(target) }] : []),
      ...elements(child(ref, "allOf")).map((one) => this.#part(one, [ref, ...outer])),
      ...unions.map((anyOf) => ({ anyOf })),
    ];
    return allOf.length > 0 ? { allOf } : {};
  }

  #register(target: SchemaRef): string {
    let id = this.#ids.get(target.node);
    if (id === undefined) {
      this.#ids.set(target.node, (id = `schema${this.#ids.size}`));
      this.#ajv.addSchema(this.#part(target), id);
    }
    return id;
  }
}

function valueKeywords(node: Readonly<RequestSchema>): RequestSchema {
  const type = [node.type].flat().filter((name) => TYPES.has(name));
  const kept = [
    ...LIMITS.filter((key) => typeof node[key] === "number"),
    ...["pattern", "format"].filter((key) => typeof node[key] === "string"),
    ...(Array.isArray(node.enum) && node.enum.length > 0 ? ["enum"] : []),
    ...(node.uniqueItems === true ? ["uniqueItems"] : []),
    ...(node.const === undefined ? [] : ["const"]),
    ...(Number.isInteger(node.multipleOf) ? ["multipleOf"] : []),
  ];
  return {
    ...(type.length > 0 && { type }),
    ...Object.fromEntries(kept.map((key) => [key, node[key]])),
  };
}

function depthOf({ instancePath }: ErrorObject): number {
  return instancePath.split("/").length;
}

function describe({ instancePath, message, params }: ErrorObject, name: string): string {
  const { additionalProperty, allowedValue, allowedValues } = params as RequestSchema;
  const detail = additionalProperty ?? allowedValue ?? allowedValues;
  const more = detail === undefined ? "" : ` (${JSON.stringify(detail).slice(0, 200)})`;
  return `${name}${instancePath} ${message ?? "is not valid"}${more}`;
}
