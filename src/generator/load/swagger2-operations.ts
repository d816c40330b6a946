import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { unusedPayload } from "../diagnostics/load-codes.js";
import { isObject, type JsonObject, own } from "./pointer.js";
import {
  append,
  child,
  children,
  ensureObject,
  locationOf,
  put,
  removeKeys,
  pathOf,
  type Site,
  textOf,
} from "./site.js";
import { putServers } from "./swagger2-servers.js";
import { atFragment, METHODS } from "./walk.js";

const SCHEMA_KEYWORDS = new Set([
  ...["type", "format", "items", "default", "enum", "pattern", "multipleOf", "uniqueItems"],
  ...["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"],
  ...["minLength", "maxLength", "minItems", "maxItems"],
]);
const NOT_IN_FORM_FIELD = new Set([
  "name",
  "in",
  "required",
  "collectionFormat",
  "allowEmptyValue",
]);
const FORM_TYPE = /^(?:application\/x-www-form-urlencoded|multipart\/form-data)/i;
const DELIMITED: JsonObject = {
  ssv: "spaceDelimited",
  pipes: "pipeDelimited",
  tsv: "tabDelimited",
};

function field(site: Site, key: string): unknown {
  return own(site.value, key);
}

/** What a chain of `$ref`s leads to, with their siblings. The site itself if it breaks or loops. */
function resolved(top: Site, site: Site): Site {
  const chain = new Map<unknown, Site>();
  let end = site;
  for (let ref; typeof (ref = field(end, "$ref")) === "string"; end = atFragment(top, ref)) {
    if (chain.has(end.value)) return site;
    chain.set(end.value, end);
  }
  if (chain.size === 0 || !isObject(end.value)) return site;
  // To take in the spec, a path or an operation would make the tree contain itself.
  const path = pathOf(end);
  if ((path[0] ?? "paths") === "paths" && !/^(?:parameters|responses)$/.test(path.at(-2) ?? "")) {
    return site;
  }
  const merged: Site = { ...end, value: {} };
  for (const each of [end, ...[...chain.values()].reverse()].flatMap(children)) {
    if (each.key !== "$ref") put(merged, each.key, each);
  }
  return merged;
}

export function mediaTypes(key: "consumes" | "produces", ...scopes: Site[]): string[] {
  const declared = scopes.map((scope) => field(scope, key)).find((types) => types !== undefined);
  const types = [declared].flat().filter((type) => typeof type === "string");
  return types.length > 0 ? types : ["application/json"];
}

export function isPayload(parameter: Site): boolean {
  return field(parameter, "in") === "body" || field(parameter, "in") === "formData";
}

/** Only arrays have a style. Swagger's default is commas, where OpenAPI 3's is to repeat the key. */
function styleOf(parameter: Site): JsonObject | undefined {
  if (field(parameter, "type") !== "array") return undefined;
  const format = field(parameter, "collectionFormat");
  const style = (typeof format === "string" && own(DELIMITED, format)) || "form";
  return { style, explode: format === "multi" };
}

/** A parameter or a header: its type moves into `schema`. */
export function convertParameter(site: Site): void {
  if (!isObject(site.value) || isPayload(site)) return;
  if (site.value.in === "query") Object.assign(site.value, styleOf(site));
  const keywords = children(site).filter(({ key }) => SCHEMA_KEYWORDS.has(key));
  if (keywords.length === 0) return;
  const schema = ensureObject(site, "schema", site);
  for (const keyword of keywords) put(schema, keyword.key, keyword);
  // Here a parameter is its own schema, so its extensions belong to both.
  for (const extension of children(site).filter(({ key }) => key.startsWith("x-"))) {
    put(schema, extension.key, extension);
  }
  removeKeys(site, ["collectionFormat", ...keywords.map(({ key }) => key)]);
}

function putContent(holder: Site, types: readonly string[], schema: Site): Site[] {
  const content = put(holder, "content", schema, {});
  return types.map((type) => {
    const media = put(content, type, schema, {});
    put(media, "schema", schema);
    return media;
  });
}

/** Writes a converted response at `key`. The original is left for other `$ref`s to it. */
export function putResponse(parent: Site, key: string, from: Site, types: string[]): void {
  if (!isObject(from.value)) return;
  const fields = children(from);
  const response = put(parent, key, from, {});
  for (const each of fields) {
    if (each.key === "schema") putContent(response, types, each);
    else if (each.key !== "examples") put(response, each.key, each);
  }
  for (const example of children(child(from, "examples"))) {
    const media = child(child(response, "content"), example.key);
    if (isObject(media.value)) put(media, "example", example);
  }
  children(child(response, "headers")).forEach(convertParameter);
}

function putBody(operation: Site, parameter: Site, types: string[]): void {
  const body = put(operation, "requestBody", parameter, {});
  for (const each of children(parameter)) {
    if (/^(?:description$|required$|x-)/.test(each.key)) put(body, each.key, each);
  }
  const schema = child(parameter, "schema");
  putContent(body, types, { ...schema, value: schema.value ?? {} });
}

function putForm(operation: Site, first: Site, fields: Site[], consumes: string[]): void {
  const body = put(operation, "requestBody", first, {});
  const schema: Site = { ...first, value: { type: "object" } };
  const properties = put(schema, "properties", first, {});
  const encoding: Site = { ...first, value: {} };
  for (const each of fields) {
    const name = textOf(child(each, "name"));
    const property = put(properties, name, each, {});
    for (const keyword of children(each)) {
      if (!NOT_IN_FORM_FIELD.has(keyword.key)) put(property, keyword.key, keyword);
    }
    const style = styleOf(each);
    if (style) put(encoding, name, each, style);
  }
  const required = fields.filter((each) => field(each, "required") === true);
  if (required.length > 0) {
    put(body, "required", first, true);
    const names = put(schema, "required", first, []);
    for (const each of required) append(names, child(each, "name"));
  }
  const declared = consumes.filter((type) => FORM_TYPE.test(type));
  const hasFile = fields.some((each) => field(each, "type") === "file");
  const implied = hasFile ? "multipart/form-data" : "application/x-www-form-urlencoded";
  for (const media of putContent(body, declared.length > 0 ? declared : [implied], schema)) {
    if (children(encoding).length > 0) put(media, "encoding", encoding);
  }
}

/** Converts a list of parameters, and takes out those that make up the request body. */
function takePayload(top: Site, holder: Site): Site[] {
  const list = child(holder, "parameters");
  if (!Array.isArray(list.value)) return [];
  const items = children(list);
  items.forEach(convertParameter);
  // A new list, because the items' sites must keep their places in the old one.
  const kept = put(holder, "parameters", list, []);
  return items.flatMap((item) => {
    const parameter = resolved(top, item);
    if (isPayload(parameter)) return [parameter];
    append(kept, item);
    return [];
  });
}

function convertOperation(top: Site, operation: Site, inherited: Site[]): Diagnostic[] {
  const stated = takePayload(top, operation);
  const payload = [...inherited, ...stated];
  const consumes = mediaTypes("consumes", operation, top);
  const body = payload.findLast((each) => field(each, "in") === "body");
  const fields = [...new Map(payload.map((each) => [field(each, "name"), each])).values()];
  if (body) putBody(operation, body, consumes);
  else if (fields[0]) putForm(operation, fields[0], fields, consumes);

  const produces = mediaTypes("produces", operation, top);
  // A shared response has the spec's media types, so it serves only operations that have the same.
  const canShare = produces.join() === mediaTypes("produces", top).join();
  const responses = child(operation, "responses");
  for (const response of children(responses).filter(({ key }) => !key.startsWith("x-"))) {
    const ref = field(response, "$ref");
    if (canShare && typeof ref === "string" && ref.startsWith("#/responses/")) continue;
    putResponse(responses, response.key, resolved(top, response), produces);
  }
  putServers(top, operation);
  removeKeys(operation, ["consumes", "produces", "schemes"]);
  // An operation's body rightly takes the place of its path's.
  const forms = inherited.filter((each) => field(each, "in") === "formData");
  return body ? leftOut([...forms, ...stated], body) : [];
}

function leftOut(payload: readonly Site[], body: Site): Diagnostic[] {
  const nameOf = (parameter: Site): string => textOf(child(parameter, "name"));
  return payload
    .filter((each) => each !== body)
    .map((each) =>
      unusedPayload({ name: nameOf(each), body: nameOf(body) }, { location: locationOf(each) }),
    );
}

export function convertPathItem(top: Site, item: Site): Diagnostic[] {
  const inherited = takePayload(top, item);
  return METHODS.map((method) => child(item, method))
    .filter((operation) => isObject(operation.value))
    .flatMap((operation) => convertOperation(top, operation, inherited));
}
