import type {
  InferredAttribute,
  InferredType,
} from "../../../../src/generator/infer/inferred-attribute.js";
import {
  type AttributeRequest,
  child,
  entries,
  inferAttributes,
  rootRef,
  SchemaReader,
} from "../../../../src/generator/infer/schema/index.js";

export const string = { type: "string" };
export const integer = { type: "integer" };
export const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });
export const array = (items: unknown, more = {}) => ({ type: "array", items, ...more });
export const object = (properties: object, more = {}) => ({ type: "object", properties, ...more });

export interface Input extends Pick<AttributeRequest, "taken" | "omit" | "hoist"> {
  /** The schema of all three bodies. */
  all?: unknown;
  create?: unknown;
  update?: unknown;
  read?: unknown;
  created?: unknown;
  schemas?: object;
  overrides?: object;
  file?: string;
}

export function infer(input: Input) {
  const { all, schemas, file = "/specs/api.yaml", taken, omit, hoist } = input;
  const document = { create: all, update: all, read: all, ...input, components: { schemas } };
  const at = (key: string) => {
    const found = child(rootRef(document), key);
    return found.node === undefined ? undefined : found;
  };
  const reader = new SchemaReader({
    document,
    locate: () => ({ file }),
    files: [],
    diagnostics: [],
  });
  const result = inferAttributes(reader, {
    create: input.create === "empty" ? "empty" : at("create"),
    update: at("update"),
    read: at("read"),
    created: at("created"),
    overrides: new Map(entries(child(rootRef(document), "overrides"))),
    taken,
    omit,
    hoist,
  });
  const byPath = new Map(walk(result.attributes, ""));
  return {
    ...result,
    /** One line for each attribute at any depth: path, mode, type and options. */
    lines: [...byPath].map(([path, attribute]) => line(path, attribute)),
    codes: result.diagnostics.map(({ code }) => code),
    messages: result.diagnostics.map(({ message, remedy }) => `${message} ${remedy}`),
    type: (path: string) => byPath.get(path)?.type,
    options: (path: string) => byPath.get(path)?.options,
  };
}

/** A resource with the one property `a`. */
export const inferOne = (schema: unknown, more: Input = {}) =>
  infer({ all: object({ a: schema }), ...more });

function* walk(
  attributes: readonly InferredAttribute[],
  prefix: string,
): Generator<[string, InferredAttribute]> {
  for (const attribute of attributes) {
    yield [prefix + attribute.name, attribute];
    let { type } = attribute;
    while ("element" in type) type = type.element;
    if (type.kind === "object") yield* walk(type.attributes, `${prefix}${attribute.name}.`);
  }
}

const typeName = (type: InferredType): string =>
  "element" in type ? `${type.kind}<${typeName(type.element)}>` : type.kind;

function line(path: string, { mode, type, options }: InferredAttribute) {
  const words = Object.entries(options).flatMap(([key, value]) => {
    if (key === "description" || (key === "inline" && options.variant)) return [];
    if (key !== "variant") return value === true ? key : `${key}=${String(value)}`;
    const tag = options.variant?.discriminator;
    return tag ? `variant(${tag.field}=${tag.values.join()})` : key;
  });
  return [path, mode, typeName(type), ...words.sort()].join(" ");
}
