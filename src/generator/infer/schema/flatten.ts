import { isObject } from "../../load/pointer.js";
import type { FlatSchema, SchemaType, Union } from "./flat-schema.js";
import {
  allowsNull,
  componentName,
  declarations,
  gatherParts,
  keyword,
  listedValues,
  listOf,
  typesOf,
  type SchemaPart,
  type SchemaParts,
} from "./parts.js";
import { allOf, child, entries, type SchemaRef } from "./schema-ref.js";
import { UnionReader } from "./unions.js";

const STRUCTURE = ["properties", "items", "additionalProperties", "patternProperties"];

// Most schemas are scalars. They share their empty collections, which a large spec would keep alive.
const NO_ENTRIES: ReadonlyMap<string, never> = new Map<string, never>();
const NO_NAMES: ReadonlySet<string> = new Set();

export class Flattener {
  readonly #gathered = new Map<unknown, SchemaParts>();
  readonly #unions: UnionReader;

  constructor(
    private readonly document: unknown,
    private readonly edition: number,
  ) {
    this.#unions = new UnionReader(document, (ref) => this.#gather(ref));
  }

  flatten(ref: SchemaRef): FlatSchema {
    const gathered = this.#gather(ref);
    const parts = [...gathered.parts];
    const isCurrent = this.edition >= 2;
    const isIntOrString = isCurrent && parts.some(saysIntOrString);
    const seen = new Set(parts.map(({ node }) => node));
    const dangling = [...gathered.dangling];
    const unions: Union[] = [];
    let nullable = false;
    // The parts of a collapsed union join the list and get their turn.
    for (const owner of isIntOrString ? [] : parts) {
      const choice = this.#unions.read(owner, parts);
      if (!choice) continue;
      nullable ||= choice.nullable;
      dangling.push(...choice.dangling);
      if (choice.union) unions.push(choice.union);
      for (const part of choice.merged ? this.#gather(choice.merged).parts : []) {
        if (!seen.has(part.node)) parts.push(part);
        seen.add(part.node);
      }
    }
    const [union, ...further] = unions;
    const structure = parts.filter(
      ({ node, pointer }) =>
        pointer === union?.pointer || STRUCTURE.some((key) => isObject(node[key])),
    );
    const described = describe(parts);
    // `type: object` beside a choice of scalars is a slip, since no value could be both.
    const scalar = isCurrent && described.type === "object" && !union && scalarTypeIn(parts);
    if (isIntOrString) described.keywords.set("format", "int-or-string");
    // An object has one choice. The fields of any other are all offered, as optional.
    for (const { schema } of further.flatMap(({ variants }) => variants)) {
      for (const [name, refs] of declarations(this.#gather(schema).parts)) {
        if (refs[0] && !described.properties.has(name)) described.properties.set(name, refs[0]);
      }
    }
    return Object.assign(described, {
      pointer: (structure[0] ?? ref).pointer,
      identity: structure.map(({ pointer }) => pointer).join(" "),
      nullable: nullable || allowsNull(parts),
      union,
      dangling,
      ...(described.properties.size === 0 && { properties: NO_ENTRIES }),
      ...(scalar && { type: scalar }),
      ...(isIntOrString && ({ type: "string" } as const)),
    });
  }

  #gather(ref: SchemaRef): SchemaParts {
    let parts = this.#gathered.get(ref.node);
    if (!parts) this.#gathered.set(ref.node, (parts = gatherParts(this.document, ref)));
    return parts;
  }
}

function saysIntOrString({ node }: SchemaPart): boolean {
  return node["x-kubernetes-int-or-string"] === true || node.format === "int-or-string";
}

function scalarTypeIn(parts: readonly SchemaPart[]): SchemaType | undefined {
  if (!keyword(parts, "oneOf") && !keyword(parts, "anyOf")) return undefined;
  const types = parts.flatMap((part) => typesOf([part]));
  const scalar = types.find((type) => type !== "object" && type !== "array");
  return declarations(parts).size === 0 ? scalar : undefined;
}

type Described = Omit<FlatSchema, "pointer" | "identity" | "nullable" | "dangling" | "keywords"> & {
  readonly properties: Map<string, SchemaRef>;
  readonly keywords: Map<string, unknown>;
};

function describe(parts: readonly SchemaPart[]): Described {
  const keywords = new Map<string, unknown>();
  const extensions = new Map<string, SchemaRef[]>();
  for (const part of parts) {
    for (const key of Object.keys(part.node)) {
      if (!keywords.has(key)) keywords.set(key, part.node[key]);
      if (!/^x[-_]/i.test(key)) continue;
      extensions.set(key, [...(extensions.get(key) ?? []), child(part, key)]);
    }
  }
  const properties = new Map<string, SchemaRef>();
  for (const [name, [first, ...rest]] of declarations(parts)) {
    if (first) properties.set(name, allOf(first, ...rest));
  }
  const types = typesOf(parts);
  // Most schemas are scalars, and are spared the search for what they lack.
  const having = (key: string): readonly SchemaPart[] => (keywords.has(key) ? parts : []);
  const required = having("required").flatMap(({ node }) => listOf(node.required));
  const patterns = having("patternProperties").flatMap((part) =>
    entries(child(part, "patternProperties")),
  );
  return {
    name: componentName(parts),
    type: types.length === 1 ? types[0] : undefined,
    properties,
    required:
      required.length > 0 ? new Set(required.filter((name) => typeof name === "string")) : NO_NAMES,
    // The elements of a tuple differ in type.
    items: keyword(parts, "prefixItems") ? undefined : below(parts, "items"),
    values:
      below(parts, "additionalProperties") ??
      (patterns.length === 1 ? patterns[0]?.[1] : undefined),
    closed: keywords.get("additionalProperties") === false && patterns.length === 0,
    enum: listedValues(parts)?.filter((value) => value !== null),
    readOnly: keywords.get("readOnly") === true,
    writeOnly: keywords.get("writeOnly") === true,
    deprecated: keywords.get("deprecated") === true,
    keywords,
    extensions: extensions.size > 0 ? extensions : NO_ENTRIES,
  };
}

function below(parts: readonly SchemaPart[], key: string): SchemaRef | undefined {
  const [first, ...rest] = parts
    .filter(({ node }) => isObject(node[key]))
    .map((part) => child(part, key));
  return first && allOf(first, ...rest);
}
