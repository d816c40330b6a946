import { own } from "../../definition/records.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { unusedPayload } from "../diagnostics/load-codes.js";
import { isObject, type RawObject } from "./pointer.js";
import type { SpecNode } from "./spec-node.js";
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
const DELIMITED: RawObject = {
  ssv: "spaceDelimited",
  pipes: "pipeDelimited",
  tsv: "tabDelimited",
};

/** The target is merged with the siblings of each `$ref`. A broken chain gives the node itself. */
function resolved(root: SpecNode, node: SpecNode): SpecNode {
  const chain = new Map<unknown, SpecNode>();
  let end = node;
  for (let ref; typeof (ref = end.get("$ref")) === "string"; end = atFragment(root, ref)) {
    if (chain.has(end.value)) return node;
    chain.set(end.value, end);
  }
  if (chain.size === 0 || !isObject(end.value)) return node;
  // A copy of the spec, a path or an operation would make the tree contain itself.
  const path = end.path();
  if ((path[0] ?? "paths") === "paths" && !/^(?:parameters|responses)$/.test(path.at(-2) ?? "")) {
    return node;
  }
  const merged = end.withValue({});
  const links = [end, ...[...chain.values()].reverse()];
  for (const each of links.flatMap((link) => link.children())) {
    if (each.key !== "$ref") merged.put(each.key, each);
  }
  return merged;
}

export function mediaTypes(key: "consumes" | "produces", ...scopes: SpecNode[]): string[] {
  const declared = scopes.map((scope) => scope.get(key)).find((types) => types !== undefined);
  const types = [declared].flat().filter((type) => typeof type === "string");
  return types.length > 0 ? types : ["application/json"];
}

export function isPayload(parameter: SpecNode): boolean {
  return parameter.get("in") === "body" || parameter.get("in") === "formData";
}

/** Only arrays have a style. Swagger's default is commas, where OpenAPI 3's is to repeat the key. */
function styleOf(parameter: SpecNode): RawObject | undefined {
  if (parameter.get("type") !== "array") return undefined;
  const format = parameter.get("collectionFormat");
  const style = (typeof format === "string" && own(DELIMITED, format)) || "form";
  return { style, explode: format === "multi" };
}

/** The type of a parameter or a header moves into `schema`. */
export function convertParameter(node: SpecNode): void {
  if (!isObject(node.value) || isPayload(node)) return;
  if (node.value.in === "query") Object.assign(node.value, styleOf(node));
  const keywords = node.children().filter(({ key }) => SCHEMA_KEYWORDS.has(key));
  if (keywords.length === 0) return;
  const schema = node.ensureObject("schema", node);
  for (const keyword of keywords) schema.put(keyword.key, keyword);
  // Here a parameter is its own schema, so its extensions belong to both.
  for (const extension of node.children().filter(({ key }) => key.startsWith("x-"))) {
    schema.put(extension.key, extension);
  }
  node.removeKeys(["collectionFormat", ...keywords.map(({ key }) => key)]);
}

function putContent(holder: SpecNode, types: readonly string[], schema: SpecNode): SpecNode[] {
  const content = holder.put("content", schema, {});
  return types.map((type) => {
    const media = content.put(type, schema, {});
    media.put("schema", schema);
    return media;
  });
}

/** The converted response goes to `key`. The original is left for other `$ref`s to it. */
export function putResponse(parent: SpecNode, key: string, from: SpecNode, types: string[]): void {
  if (!isObject(from.value)) return;
  const fields = from.children();
  const response = parent.put(key, from, {});
  for (const each of fields) {
    if (each.key === "schema") putContent(response, types, each);
    else if (each.key !== "examples") response.put(each.key, each);
  }
  for (const example of from.child("examples").children()) {
    const media = response.child("content").child(example.key);
    if (isObject(media.value)) media.put("example", example);
  }
  response.child("headers").children().forEach(convertParameter);
}

function putBody(operation: SpecNode, parameter: SpecNode, types: string[]): void {
  const body = operation.put("requestBody", parameter, {});
  for (const each of parameter.children()) {
    if (/^(?:description$|required$|x-)/.test(each.key)) body.put(each.key, each);
  }
  const schema = parameter.child("schema");
  putContent(body, types, schema.withValue(schema.value ?? {}));
}

function putForm(
  operation: SpecNode,
  first: SpecNode,
  fields: SpecNode[],
  consumes: string[],
): void {
  const body = operation.put("requestBody", first, {});
  const schema = first.withValue({ type: "object" });
  const properties = schema.put("properties", first, {});
  const encoding = first.withValue({});
  for (const each of fields) {
    const name = each.child("name").text();
    const property = properties.put(name, each, {});
    for (const keyword of each.children()) {
      if (!NOT_IN_FORM_FIELD.has(keyword.key)) property.put(keyword.key, keyword);
    }
    const style = styleOf(each);
    if (style) encoding.put(name, each, style);
  }
  const required = fields.filter((each) => each.get("required") === true);
  if (required.length > 0) {
    body.put("required", first, true);
    const names = schema.put("required", first, []);
    for (const each of required) names.append(each.child("name"));
  }
  const declared = consumes.filter((type) => FORM_TYPE.test(type));
  const hasFile = fields.some((each) => each.get("type") === "file");
  const implied = hasFile ? "multipart/form-data" : "application/x-www-form-urlencoded";
  for (const media of putContent(body, declared.length > 0 ? declared : [implied], schema)) {
    if (encoding.children().length > 0) media.put("encoding", encoding);
  }
}

/** The parameters that make up the request body are taken out, and the others are converted. */
function takePayload(root: SpecNode, holder: SpecNode): SpecNode[] {
  const list = holder.child("parameters");
  if (!Array.isArray(list.value)) return [];
  const items = list.children();
  items.forEach(convertParameter);
  // The list is new, because the items' nodes must keep their places in the old one.
  const kept = holder.put("parameters", list, []);
  return items.flatMap((item) => {
    const parameter = resolved(root, item);
    if (isPayload(parameter)) return [parameter];
    kept.append(item);
    return [];
  });
}

function convertOperation(
  root: SpecNode,
  operation: SpecNode,
  inherited: SpecNode[],
): Diagnostic[] {
  const stated = takePayload(root, operation);
  const payload = [...inherited, ...stated];
  const consumes = mediaTypes("consumes", operation, root);
  const body = payload.findLast((each) => each.get("in") === "body");
  const fields = [...new Map(payload.map((each) => [each.get("name"), each])).values()];
  if (body) putBody(operation, body, consumes);
  else if (fields[0]) putForm(operation, fields[0], fields, consumes);

  const produces = mediaTypes("produces", operation, root);
  // A shared response has the spec's media types, so it serves only operations that have the same.
  const canShare = produces.join() === mediaTypes("produces", root).join();
  const responses = operation.child("responses");
  for (const response of responses.children().filter(({ key }) => !key.startsWith("x-"))) {
    const ref = response.get("$ref");
    if (canShare && typeof ref === "string" && ref.startsWith("#/responses/")) continue;
    putResponse(responses, response.key, resolved(root, response), produces);
  }
  putServers(root, operation);
  operation.removeKeys(["consumes", "produces", "schemes"]);
  // An operation's body rightly takes the place of its path's.
  const forms = inherited.filter((each) => each.get("in") === "formData");
  return body ? leftOut([...forms, ...stated], body) : [];
}

function leftOut(payload: readonly SpecNode[], body: SpecNode): Diagnostic[] {
  const nameOf = (parameter: SpecNode): string => parameter.child("name").text();
  return payload
    .filter((each) => each !== body)
    .map((each) =>
      unusedPayload({ name: nameOf(each), body: nameOf(body) }, { location: each.location() }),
    );
}

export function convertPathItem(root: SpecNode, item: SpecNode): Diagnostic[] {
  const inherited = takePayload(root, item);
  return METHODS.map((method) => item.child(method))
    .filter((operation) => isObject(operation.value))
    .flatMap((operation) => convertOperation(root, operation, inherited));
}

/** The owner is the document, or an operation that may have `schemes` of its own. */
export function putServers(root: SpecNode, owner: SpecNode): void {
  const { host, basePath } = root.value as RawObject;
  const schemes = owner.child("schemes");
  // An overlay may have added `servers` already.
  if ([root, owner].some(({ value }) => own(value, "servers") !== undefined)) return;
  const base = typeof basePath === "string" ? basePath.replace(/^\/?/, "/") : "";
  if (typeof host !== "string" || host === "") {
    if (base !== "" && owner === root) root.put("servers", root.child("basePath"), [{ url: base }]);
    return;
  }
  // The first server becomes the default, so https leads.
  const offered = ["https", "http", "wss", "ws"].filter((one) =>
    [schemes.value].flat().includes(one),
  );
  const servers = (chosen: readonly string[]): object[] =>
    chosen.map((scheme) => ({
      url: (host.includes("://") ? host : `${scheme}://${host}`).replace(/\/$/, "") + base,
    }));
  if (owner === root) {
    const web = offered.filter((scheme) => scheme.startsWith("http"));
    root.put("servers", root.child("host"), servers(web.length > 0 ? web : ["https"]));
  } else if (offered.length > 0) {
    owner.put("servers", schemes, servers(offered));
  }
}
