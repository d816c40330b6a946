import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { inspect } from "../../../../src/generator/inspect.js";
import type { Json } from "../../../support/engine-output.js";
import { scratchDir } from "../../../support/paths.js";

export const SITE = "/sites/{id}";
export const V = `${SITE}/versions/{n}`;
export const text = { type: "string" };
export const generated = { type: "string", readOnly: true };

export const object = (properties: Json) => ({ type: "object", properties });
const content = (schema: Json) => ({ content: { "application/json": { schema } } });
export const gives = (schema: Json) => ({
  responses: { 200: { description: "OK", ...content(schema) } },
});
export const takes = (schema: Json, reply = schema) => ({
  requestBody: content(schema),
  ...gives(reply),
});
export const lists = (items: Json) => gives({ type: "array", items });
const done = { responses: { 204: { description: "Done" } } };

/** A collection and its item. */
export function crud(path: string, key: string, properties: Json, update = properties) {
  const schema = object(properties);
  return {
    [path]: { get: lists(schema), post: takes(schema) },
    [`${path}/{${key}}`]: { get: gives(schema), put: takes(object(update), schema), delete: done },
  };
}

const version = object({
  number: { type: "integer" },
  active: { type: "boolean" },
  locked: { type: "boolean" },
  comment: text,
});

/** A site with routes and settings. `paths` adds or replaces paths, and undefined removes one. */
export function siteSpec(annotation: Json = true, paths: Json = {}, resources?: Json) {
  const site: Json = crud("/sites", "id", { id: generated, name: text });
  if (annotation !== null) site[SITE]["x-versioned-parent"] = annotation;
  const settings = object({ "general.ttl": { type: "integer" } });
  const route = { name: text, target: text, site_id: generated, version: { type: "integer" } };
  const all = {
    ...site,
    [`${SITE}/versions`]: { get: lists(version), post: gives(version) },
    [V]: { get: gives(version), put: takes(version) },
    [`${V}/clone`]: { post: gives(version) },
    [`${V}/validate`]: { get: gives(object({ status: text })) },
    [`${V}/activate`]: { post: gives(version) },
    ...crud(`${V}/routes`, "name", route),
    [`${V}/settings`]: { get: gives(settings), put: takes(settings) },
    ...paths,
  };
  const info = { title: "Sites", version: "1" };
  return { openapi: "3.1.0", info, "x-terraform": resources && { resources }, paths: all };
}

export function saveSpec(document: Json) {
  const file = join(scratchDir("versions"), "spec.yaml");
  const source = stringify(document, { aliasDuplicateObjects: false });
  writeFileSync(file, source);
  return { file, lines: source.split("\n") };
}

export async function inferred(document: Json, only?: string[]) {
  const { file, lines } = saveSpec(document);
  const result = await inspect({ spec: file, only });
  const resources: Json = result.provider.resources;
  const problems = result.diagnostics.map(({ code, message, remedy, location }) => ({
    code,
    text: `${message} ${remedy}`,
    line: lines[(location?.line ?? 0) - 1]?.trim(),
  }));
  return { result, resources, problems, unused: result.explanations.unusedOperations };
}

/** The attributes of a resource, an object or a list of objects, by name. */
export function fieldsOf(holder: Json): Json {
  return (holder.type?.element ?? holder.type ?? holder).attributes;
}
