import { isObject } from "../../load/pointer.js";
import type { SchemaType } from "./flat-schema.js";
import {
  child,
  elements,
  entries,
  lookUp,
  pointerName,
  type DanglingRef,
  type SchemaRef,
} from "./schema-ref.js";

/** A part is one of the plain schemas that `$ref` and `allOf` combine. */
export interface SchemaPart extends SchemaRef {
  readonly node: Readonly<Record<string, unknown>>;
}

export interface SchemaParts {
  /** The outermost comes first. Of the members of an `allOf` the last does, since it refines. */
  readonly parts: readonly SchemaPart[];
  readonly dangling: readonly DanglingRef[];
}

const TYPES: readonly unknown[] = ["string", "integer", "number", "boolean", "array", "object"];

/** Each schema is visited once, so circles and fan-out cost nothing. */
export function gatherParts(document: unknown, start: SchemaRef): SchemaParts {
  const parts = new Map<unknown, SchemaPart>();
  const dangling: DanglingRef[] = [];
  const stack = [start];
  for (let ref = stack.pop(); ref; ref = stack.pop()) {
    const { node, pointer, members, properties } = ref;
    if (members) stack.push(...members.toReversed());
    if (members || !isObject(node) || parts.has(node)) continue;
    parts.set(node, { node, pointer, properties });
    if (typeof node.$ref === "string") {
      const target = lookUp(document, node.$ref);
      if (target) stack.push(target);
      else dangling.push({ target: node.$ref, pointer });
    }
    const borrowed = isObject(node.properties) ? node.properties.$ref : undefined;
    if (typeof borrowed === "string") {
      // Not JSON Schema, but bundlers that share equal subtrees write it.
      const target = lookUp(document, borrowed);
      const own = { ...node, properties: target?.node ?? {} };
      parts.set(node, { node: own, pointer, properties: new Map(target && entries(target)) });
      if (!target) dangling.push({ target: borrowed, pointer });
    }
    if (node.allOf) stack.push(...elements(child(ref, "allOf")));
  }
  return { parts: [...parts.values()], dangling };
}

export function keyword(parts: readonly SchemaPart[], name: string): unknown {
  return parts.find(({ node }) => node[name] !== undefined)?.node[name];
}

/** `[value].flat()` does the same, many times more slowly. */
export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [value];
}

export function componentName(parts: readonly SchemaPart[]): string | undefined {
  const part = parts.find(({ pointer }) => /\/(schemas|definitions|\$defs)\/[^/]+$/.test(pointer));
  return part && pointerName(part.pointer);
}

/** A property's outermost declaration comes first. The names are in reading order. */
export function declarations(parts: readonly SchemaPart[]): Map<string, SchemaRef[]> {
  const found = new Map<string, SchemaRef[]>();
  for (const part of parts.toReversed()) {
    if (!part.node.properties) continue;
    for (const [name, ref] of part.properties ?? entries(child(part, "properties"))) {
      if (ref.node !== false) found.set(name, [ref, ...(found.get(name) ?? [])]);
    }
  }
  return found;
}

/** Null is among the values if it is listed. */
export function listedValues(parts: readonly SchemaPart[]): readonly unknown[] | undefined {
  for (const { node } of parts) {
    if (node.const !== undefined) return [node.const];
    if (Array.isArray(node.enum) && node.enum.length > 0) return node.enum as unknown[];
  }
  return undefined;
}

export function allowsNull(parts: readonly SchemaPart[]): boolean {
  return (
    parts.some(({ node }) => node.nullable === true || listOf(node.type).includes("null")) ||
    (listedValues(parts)?.includes(null) ?? false)
  );
}

/** The list is empty where nothing says what the type is. */
export function typesOf(parts: readonly SchemaPart[]): SchemaType[] {
  const stated = parts
    .map(({ node }) => listOf(node.type).filter((type): type is SchemaType => TYPES.includes(type)))
    .filter((types) => types.length > 0);
  return widen(stated.find((types) => types.length === 1) ?? stated[0] ?? impliedTypes(parts));
}

/** Repeats are dropped, and so is `integer` beside `number`. */
export function widen(types: readonly SchemaType[]): SchemaType[] {
  return [...new Set(types)].filter((type) => type !== "integer" || !types.includes("number"));
}

function impliedTypes(parts: readonly SchemaPart[]): SchemaType[] {
  const has = (name: string): boolean => isObject(keyword(parts, name));
  if (has("properties") || has("additionalProperties") || has("patternProperties")) {
    return ["object"];
  }
  if (has("items") || keyword(parts, "prefixItems")) return ["array"];
  return (listedValues(parts) ?? []).flatMap((value): SchemaType[] => {
    if (value === null) return [];
    return [Array.isArray(value) ? "array" : (typeof value as SchemaType)];
  });
}
