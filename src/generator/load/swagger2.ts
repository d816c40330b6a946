import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { formatRef, isObject, type JsonObject, own } from "./pointer.js";
import {
  child,
  children,
  descend,
  ensureObject,
  pathOf,
  put,
  removeKeys,
  type Site,
} from "./site.js";
import {
  convertParameter,
  convertPathItem,
  isPayload,
  mediaTypes,
  putResponse,
} from "./swagger2-operations.js";
import { putServers } from "./swagger2-servers.js";
import { atFragment, redirect, type Reference, referencesIn, walk, walkDocument } from "./walk.js";

const FLOWS: JsonObject = { application: "clientCredentials", accessCode: "authorizationCode" };

/** Rearranges a bundled Swagger 2.0 document as OpenAPI 3, in place. Schemas stay as they are. */
export function convertSwagger2(top: Site): Diagnostic[] {
  const targets = new Map<string, unknown>();
  const pathItems: Site[] = [];
  walkDocument(top, (site, kind) => {
    if (kind === "pathItem") pathItems.push(site);
    for (const { text } of referencesIn(site, kind)) {
      if (!targets.has(text)) targets.set(text, atFragment(top, text).value);
    }
  });
  const leftOut = pathItems.flatMap((item) => convertPathItem(top, item));
  moveComponents(top);
  putServers(top, top);
  removeKeys(top, ["swagger", "host", "basePath", "schemes", "consumes", "produces"]);
  followMoves(top, targets);
  return leftOut;
}

function moveComponents(top: Site): void {
  const section = (name: string, from: Site): Site =>
    ensureObject(ensureObject(top, "components", from), name, from);
  const move = (old: string, each: (entry: Site & { key: string }, from: Site) => void): void => {
    const from = child(top, old);
    for (const entry of children(from)) each(entry, from);
    removeKeys(top, [old]);
  };
  move("definitions", (entry, from) => put(section("schemas", from), entry.key, entry));
  move("parameters", (entry, from) => {
    // A body or form parameter has already become part of each operation that uses it.
    if (!isPayload(entry)) convertParameter(put(section("parameters", from), entry.key, entry));
  });
  move("responses", (entry, from) => {
    putResponse(section("responses", from), entry.key, entry, mediaTypes("produces", top));
  });
  move("securityDefinitions", (entry, from) => {
    convertSecurityScheme(put(section("securitySchemes", from), entry.key, entry));
  });
}

function convertSecurityScheme(site: Site): void {
  const scheme = site.value;
  if (!isObject(scheme)) return;
  if (scheme.type === "basic") Object.assign(scheme, { type: "http", scheme: "basic" });
  if (scheme.type !== "oauth2" || typeof scheme.flow !== "string") return;
  const name = (own(FLOWS, scheme.flow) as string | undefined) ?? scheme.flow;
  const flow = put(put(site, "flows", site, {}), name, site, {});
  const keys = ["authorizationUrl", "tokenUrl", "scopes"].filter((key) => key in scheme);
  for (const key of keys) put(flow, key, child(site, key));
  removeKeys(site, ["flow", ...keys]);
}

/** Points each `$ref` at the new place of the object that it meant. */
function followMoves(top: Site, targets: ReadonlyMap<string, unknown>): void {
  const places = new Map<unknown, Site>();
  const note = (site: Site): unknown => places.set(site.value, site);
  walk(top, "document", note);
  // A shared response's schema may also have been put into operations. Its component wins.
  walk(descend(top, ["components", "responses"]), "response*", note);
  const renamed = ({ text }: Reference): string => {
    const place = places.get(targets.get(text));
    if (place && !/^#\/(?:definitions\/|(?:parameters|responses)\/[^/]*$)/.test(text)) {
      return formatRef(pathOf(place));
    }
    return text
      .replace(/^#\/definitions\//, "#/components/schemas/")
      .replace(/^#\/(parameters|responses)\//, "#/components/$1/");
  };
  walkDocument(top, (site, kind) => {
    for (const reference of referencesIn(site, kind)) redirect(reference, renamed(reference));
  });
}
