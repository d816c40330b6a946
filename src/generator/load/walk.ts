import { memoize } from "../util/memoize.js";
import { isContainer, isObject, own, parsePointer, percentDecoded } from "./pointer.js";
import { child, descend, type Site } from "./site.js";

type Single =
  | "document"
  | "components"
  | "paths"
  | "pathItem"
  | "callback"
  /** The path item of a callback or a webhook. */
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

/** What a node is. `schema*` is a map or list of schemas. */
export type Kind = Single | `${Single}*`;

export const METHODS = ["get", "put", "post", "delete", "options", "head", "patch", "trace"];

function all(keys: readonly string[], kind: Kind): Record<string, Kind> {
  return Object.fromEntries(keys.map((key) => [key, kind]));
}

const VALUE: Record<string, Kind> = { schema: "schema", items: "schema", content: "mediaType*" };

const PATH_ITEM: Record<string, Kind> = {
  ...all([...METHODS, "query"], "operation"),
  additionalOperations: "operation*",
  parameters: "parameter*",
};

/** Swagger 2 and OpenAPI 3 together. What is not listed, such as an example, is data. */
const FIELDS: Partial<Record<Kind, Record<string, Kind>>> = {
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

const memberKind = memoize((kind) => kind.slice(0, -1) as Kind);

function kindOfChild(kind: Kind, node: object, key: string): Kind | undefined {
  if (kind.endsWith("*")) return memberKind(kind);
  if (Array.isArray(node)) return kind === "schema" ? kind : undefined;
  if (key.startsWith("x-")) return undefined;
  if (kind === "paths") return "pathItem";
  if (kind === "callback") return "calledItem";
  if (kind === "responses") return "response";
  return own(FIELDS[kind], key) as Kind | undefined;
}

export type Visitor = (site: Site, kind: Kind) => void;

/** Visits each object of the spec's structure at and under a site, parents first. */
export function walk(site: Site, kind: Kind, visit: Visitor, seen = new Set<unknown>()): void {
  const node = site.value;
  if (!isContainer(node) || seen.has(node)) return;
  seen.add(node);
  if (!Array.isArray(node)) visit(site, kind);
  for (const key of Object.keys(node)) {
    const value = node[key];
    const childKind = isContainer(value) && kindOfChild(kind, node, key);
    if (childKind) walk({ value, parent: site, key }, childKind, visit, seen);
  }
}

/** Like `walk`, and also visits what a local `$ref` finds in an unusual place. */
export function walkDocument(top: Site, visit: Visitor, seen = new Set<unknown>()): void {
  const targets = new Map<string, Kind>();
  const visitAndNote: Visitor = (site, kind) => {
    visit(site, kind);
    const ref = own(site.value, "$ref");
    if (typeof ref === "string" && ref.startsWith("#/")) targets.set(ref, kind);
  };
  walk(top, "document", visitAndNote, seen);
  for (const [ref, kind] of targets) walk(atFragment(top, ref), kind, visitAndNote, seen);
}

export function atFragment(top: Site, fragment: string): Site {
  const decoded = descend(top, parsePointer(percentDecoded(fragment)));
  return decoded.value === undefined ? descend(top, parsePointer(fragment)) : decoded;
}

/** The strings of an object that refer to another: its `$ref`, and a discriminator's mapping. */
export function referencesIn(site: Site, kind: Kind): Reference[] {
  const found: Reference[] = [];
  const text = own(site.value, "$ref");
  if (typeof text === "string") found.push({ holder: site, key: "$ref", text, kind });
  const mapping = kind === "schema" && own(own(site.value, "discriminator"), "mapping");
  if (isObject(mapping)) {
    const holder = child(child(site, "discriminator"), "mapping");
    for (const [key, value] of Object.entries(mapping)) {
      // Anything else is a schema's name.
      if (typeof value === "string" && /[/#]|\.(?:json|ya?ml)$/.test(value)) {
        found.push({ holder, key, text: value, kind });
      }
    }
  }
  return found;
}

export interface Reference {
  readonly holder: Site;
  readonly key: string;
  readonly text: string;
  /** Of what it refers to. */
  readonly kind: Kind;
}

export function redirect({ holder, key }: Reference, text: string): void {
  (holder.value as Record<string, unknown>)[key] = text;
}
