import { own } from "../../definition/records.js";
import { memoize } from "../util/memoize.js";
import { isContainer, isObject, parsePointer, percentDecoded } from "./pointer.js";
import { SpecNode } from "./spec-node.js";

type SingleKind =
  | "document"
  | "components"
  | "paths"
  | "pathItem"
  | "callback"
  /** A callback or a webhook has such a path item. */
  | "calledItem"
  | "operation"
  | "responses"
  | "response"
  | "parameter"
  | "header"
  | "requestBody"
  | "mediaType"
  | "securityScheme"
  | "schema"
  | "other";

/** A kind says what a node is. `schema*` is a map or list of schemas. */
export type NodeKind = SingleKind | `${SingleKind}*`;

export const METHODS = ["get", "put", "post", "delete", "options", "head", "patch", "trace"];

function all(keys: readonly string[], kind: NodeKind): Record<string, NodeKind> {
  return Object.fromEntries(keys.map((key) => [key, kind]));
}

const VALUE: Record<string, NodeKind> = {
  schema: "schema",
  items: "schema",
  content: "mediaType*",
};

const PATH_ITEM: Record<string, NodeKind> = {
  ...all([...METHODS, "query"], "operation"),
  additionalOperations: "operation*",
  parameters: "parameter*",
};

/** The table covers Swagger 2 and OpenAPI 3. What it omits, such as an example, is data. */
const FIELDS: Partial<Record<NodeKind, Record<string, NodeKind>>> = {
  document: {
    components: "components",
    definitions: "schema*",
    parameters: "parameter*",
    responses: "response*",
    securityDefinitions: "securityScheme*",
    paths: "paths",
    webhooks: "calledItem*",
    servers: "other*",
    ...all(["info", "security"], "other"),
  },
  components: {
    schemas: "schema*",
    parameters: "parameter*",
    responses: "response*",
    requestBodies: "requestBody*",
    headers: "header*",
    securitySchemes: "securityScheme*",
    pathItems: "pathItem*",
    callbacks: "callback*",
    mediaTypes: "mediaType*",
  },
  pathItem: PATH_ITEM,
  calledItem: PATH_ITEM,
  operation: {
    parameters: "parameter*",
    requestBody: "requestBody",
    responses: "responses",
    callbacks: "callback*",
  },
  response: { ...VALUE, headers: "header*" },
  parameter: VALUE,
  header: VALUE,
  requestBody: VALUE,
  mediaType: all(["schema", "itemSchema"], "schema"),
  schema: {
    ...all(["properties", "patternProperties", "dependentSchemas"], "schema*"),
    ...all(["$defs", "definitions", "allOf", "anyOf", "oneOf", "prefixItems"], "schema*"),
    ...all(["items", "additionalItems", "unevaluatedItems", "contains", "contentSchema"], "schema"),
    ...all(["additionalProperties", "unevaluatedProperties", "propertyNames"], "schema"),
    ...all(["not", "if", "then", "else"], "schema"),
  },
};

const memberKind = memoize((kind) => kind.slice(0, -1) as NodeKind);

function kindOfChild(kind: NodeKind, container: object, key: string): NodeKind | undefined {
  if (kind.endsWith("*")) return memberKind(kind);
  if (Array.isArray(container)) return kind === "schema" ? kind : undefined;
  if (key.startsWith("x-")) return undefined;
  if (kind === "paths") return "pathItem";
  if (kind === "callback") return "calledItem";
  if (kind === "responses") return "response";
  return own(FIELDS[kind], key);
}

export type NodeVisitor = (node: SpecNode, kind: NodeKind) => void;

/** The walk visits each object of the spec's structure at and under a node, parents first. */
export function walk(
  node: SpecNode,
  kind: NodeKind,
  visit: NodeVisitor,
  seen = new Set<unknown>(),
): void {
  const container = node.value;
  if (!isContainer(container) || seen.has(container)) return;
  seen.add(container);
  if (!Array.isArray(container)) visit(node, kind);
  for (const key of Object.keys(container)) {
    const value = container[key];
    const childKind = isContainer(value) && kindOfChild(kind, container, key);
    if (childKind) walk(new SpecNode(value, node, key), childKind, visit, seen);
  }
}

/** This walk also visits what a local `$ref` finds in an unusual place. */
export function walkDocument(root: SpecNode, visit: NodeVisitor, seen = new Set<unknown>()): void {
  const targets = new Map<string, NodeKind>();
  const visitAndNote: NodeVisitor = (node, kind) => {
    visit(node, kind);
    const ref = node.get("$ref");
    if (typeof ref === "string" && ref.startsWith("#/")) targets.set(ref, kind);
  };
  walk(root, "document", visitAndNote, seen);
  for (const [ref, kind] of targets) walk(atFragment(root, ref), kind, visitAndNote, seen);
}

export function atFragment(root: SpecNode, fragment: string): SpecNode {
  const decoded = root.descend(parsePointer(percentDecoded(fragment)));
  return decoded.value === undefined ? root.descend(parsePointer(fragment)) : decoded;
}

/** An object refers to others by its `$ref`, and by a discriminator's mapping. */
export function referencesIn(node: SpecNode, kind: NodeKind): SpecReference[] {
  const found: SpecReference[] = [];
  const text = node.get("$ref");
  if (typeof text === "string") found.push({ holder: node, key: "$ref", text, kind });
  const mapping = kind === "schema" && own(node.get("discriminator"), "mapping");
  if (isObject(mapping)) {
    const holder = node.child("discriminator").child("mapping");
    for (const [key, value] of Object.entries(mapping)) {
      // Anything else is a schema's name.
      if (typeof value === "string" && /[/#]|\.(?:json|ya?ml)$/.test(value)) {
        found.push({ holder, key, text: value, kind });
      }
    }
  }
  return found;
}

export interface SpecReference {
  readonly holder: SpecNode;
  readonly key: string;
  readonly text: string;
  /** The kind is that of the target. */
  readonly kind: NodeKind;
}

export function redirect({ holder, key }: SpecReference, text: string): void {
  (holder.value as Record<string, unknown>)[key] = text;
}
