import { own, oncePerObject } from "../../../definition/records.js";
import { isObject, parsePointer, percentDecoded, pointerBelow } from "../../load/pointer.js";
import { memoize } from "../../util/memoize.js";

/** The node is a part of the loaded document, and may have any shape. */
export interface SchemaRef {
  readonly node: unknown;
  readonly pointer: string;
  /** `allOf` lists here the schemas that this one stands for. */
  readonly members?: readonly SchemaRef[];
  /** An object lists its properties here if the spec has them in other places. */
  readonly properties?: ReadonlyMap<string, SchemaRef>;
}

export interface DanglingRef {
  readonly target: string;
  readonly pointer: string;
}

export interface Resolved extends SchemaRef {
  /** The siblings of each `$ref` are laid over the target's keys. It is empty for a non-object. */
  readonly node: Readonly<Record<string, unknown>>;
  /** Unlike `child`, it has the right pointer for a sibling of a `$ref` too. */
  field(key: string): SchemaRef;
  /** This field is set where the chain ends nowhere or in a circle. */
  readonly dangling?: DanglingRef;
}

export function rootRef(document: unknown): SchemaRef {
  return { node: document, pointer: "#" };
}

/** The result stands for something that the spec leaves out at this place. */
export function nothingAt({ pointer }: Pick<SchemaRef, "pointer">): SchemaRef {
  return { node: undefined, pointer };
}

/** No `$ref` is followed. The node is undefined where a key is missing. */
export function child(ref: SchemaRef, ...keys: readonly (string | number)[]): SchemaRef {
  let { node, pointer } = ref;
  for (const key of keys) {
    node = own(node, String(key));
    pointer = pointerBelow(pointer, String(key));
  }
  return { node, pointer };
}

export function entries(ref: SchemaRef): [string, SchemaRef][] {
  return isObject(ref.node) ? Object.keys(ref.node).map((key) => [key, child(ref, key)]) : [];
}

export function elements(ref: SchemaRef): SchemaRef[] {
  return Array.isArray(ref.node) ? ref.node.map((_, index) => child(ref, index)) : [];
}

/** The first schema wins where they disagree. */
export function allOf(first: SchemaRef, ...rest: readonly SchemaRef[]): SchemaRef {
  return rest.length === 0
    ? first
    : { node: {}, pointer: first.pointer, members: [first, ...rest] };
}

/** The keywords restate what the spec says at `origin`, such as the values of a union's members. */
export function derivedAt(origin: Pick<SchemaRef, "pointer">, keywords: object): SchemaRef {
  return { node: keywords, pointer: origin.pointer };
}

/** The result describes the object at `pointer`. Each property keeps its own place in the spec. */
export function objectOf(pointer: string, properties: ReadonlyMap<string, SchemaRef>): SchemaRef {
  return { node: { properties: {} }, pointer, properties };
}

export function pointerName(pointer: string): string {
  return parsePointer(pointer).at(-1) ?? "";
}

const finderFor = oncePerObject((document: object) => memoize((target) => find(document, target)));

/** The target must be local, and may be percent-encoded. */
export function lookUp(document: unknown, target: string): SchemaRef | undefined {
  if (!isObject(document) || !target.startsWith("#/")) return undefined;
  return finderFor(document)(target);
}

function find(document: unknown, target: string): SchemaRef | undefined {
  const keys = parsePointer(target);
  const plain = child(rootRef(document), ...keys);
  if (plain.node !== undefined) return plain;
  const decoded = child(rootRef(document), ...keys.map(percentDecoded));
  return decoded.node === undefined ? undefined : decoded;
}

/** The node may be of any kind: a schema, parameter, body, response or path item. */
export function resolve(document: unknown, ref: SchemaRef): Resolved {
  if (isObject(ref.node) && ref.node.$ref === undefined) {
    return { node: ref.node, pointer: ref.pointer, field: (key) => child(ref, key) };
  }
  const layers = new Map<unknown, SchemaRef>([[ref.node, ref]]);
  let last = ref;
  let dangling: DanglingRef | undefined;
  while (!dangling && isObject(last.node) && typeof last.node.$ref === "string") {
    const target = lookUp(document, last.node.$ref);
    if (target && !layers.has(target.node)) layers.set((last = target).node, target);
    else dangling = { target: last.node.$ref, pointer: last.pointer };
  }
  const outermostFirst = [...layers.values()];
  const nodes = outermostFirst.map(({ node }) => node).filter(isObject);
  const { $ref, ...node } = nodes.reduceRight((inner, outer) => ({ ...inner, ...outer }), {});
  return {
    node,
    pointer: last.pointer,
    field: (key) =>
      child(outermostFirst.find((it) => own(it.node, key) !== undefined) ?? last, key),
    ...(dangling && { dangling }),
  };
}
