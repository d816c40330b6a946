import { own } from "../../definition/records.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { formatRef, isObject, type RawObject } from "./pointer.js";
import type { SpecNode } from "./spec-node.js";
import {
  convertParameter,
  convertPathItem,
  isPayload,
  mediaTypes,
  putResponse,
  putServers,
} from "./swagger2-operations.js";
import {
  atFragment,
  redirect,
  type SpecReference,
  referencesIn,
  walk,
  walkDocument,
} from "./walk.js";

const FLOWS: RawObject = { application: "clientCredentials", accessCode: "authorizationCode" };

/** A bundled Swagger 2.0 document becomes OpenAPI 3, in place. Schemas stay as they are. */
export function convertSwagger2(root: SpecNode): Diagnostic[] {
  const targets = new Map<string, unknown>();
  const pathItems: SpecNode[] = [];
  walkDocument(root, (node, kind) => {
    if (kind === "pathItem") pathItems.push(node);
    for (const { text } of referencesIn(node, kind)) {
      if (!targets.has(text)) targets.set(text, atFragment(root, text).value);
    }
  });
  const leftOut = pathItems.flatMap((item) => convertPathItem(root, item));
  moveComponents(root);
  putServers(root, root);
  root.removeKeys(["swagger", "host", "basePath", "schemes", "consumes", "produces"]);
  followMoves(root, targets);
  return leftOut;
}

function moveComponents(root: SpecNode): void {
  const section = (name: string, from: SpecNode): SpecNode =>
    root.ensureObject("components", from).ensureObject(name, from);
  const move = (old: string, each: (entry: SpecNode, from: SpecNode) => void): void => {
    const from = root.child(old);
    for (const entry of from.children()) each(entry, from);
    root.removeKeys([old]);
  };
  move("definitions", (entry, from) => section("schemas", from).put(entry.key, entry));
  move("parameters", (entry, from) => {
    // A body or form parameter has already become part of each operation that uses it.
    if (!isPayload(entry)) convertParameter(section("parameters", from).put(entry.key, entry));
  });
  move("responses", (entry, from) => {
    putResponse(section("responses", from), entry.key, entry, mediaTypes("produces", root));
  });
  move("securityDefinitions", (entry, from) => {
    convertSecurityScheme(section("securitySchemes", from).put(entry.key, entry));
  });
}

function convertSecurityScheme(node: SpecNode): void {
  const scheme = node.value;
  if (!isObject(scheme)) return;
  if (scheme.type === "basic") Object.assign(scheme, { type: "http", scheme: "basic" });
  if (scheme.type !== "oauth2" || typeof scheme.flow !== "string") return;
  const name = (own(FLOWS, scheme.flow) as string | undefined) ?? scheme.flow;
  const flow = node.put("flows", node, {}).put(name, node, {});
  const keys = ["authorizationUrl", "tokenUrl", "scopes"].filter((key) => key in scheme);
  for (const key of keys) flow.put(key, node.child(key));
  node.removeKeys(["flow", ...keys]);
}

/** Each `$ref` is pointed at the new place of the object that it meant. */
function followMoves(root: SpecNode, targets: ReadonlyMap<string, unknown>): void {
  const places = new Map<unknown, SpecNode>();
  const note = (node: SpecNode): unknown => places.set(node.value, node);
  walk(root, "document", note);
  // A shared response's schema may also have been put into operations. Its component wins.
  walk(root.descend(["components", "responses"]), "response*", note);
  const renamed = ({ text }: SpecReference): string => {
    const place = places.get(targets.get(text));
    if (place && !/^#\/(?:definitions\/|(?:parameters|responses)\/[^/]*$)/.test(text)) {
      return formatRef(place.path());
    }
    return text
      .replace(/^#\/definitions\//, "#/components/schemas/")
      .replace(/^#\/(parameters|responses)\//, "#/components/$1/");
  };
  walkDocument(root, (node, kind) => {
    for (const reference of referencesIn(node, kind)) redirect(reference, renamed(reference));
  });
}
