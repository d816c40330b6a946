import { attributeAt } from "./attribute-facts.js";
import type { Attributes } from "./attribute.js";
import type { Operation } from "./operation.js";
import type { ResourceDefinition } from "./provider.js";

export const PLACEHOLDER = /\{([^{}]+)\}/g;
/** A parameter with this prefix is a setting of the provider block. */
export const PROVIDER_PREFIX = "provider.";
/** A parameter with this prefix is given by the caller, as a version's number or a task's id is. */
export const CONTEXT_PREFIX = "$";

/** A placeholder is a name in braces. The result keeps their order. */
export function placeholdersIn(path: string): string[] {
  return [...path.matchAll(PLACEHOLDER)].map(([, name = ""]) => name);
}

/** The source of a regular expression matches the template, with `group` for each placeholder. */
export function templatePattern(template: string, group: string): string {
  const parts = template.split(PLACEHOLDER);
  return parts.map((part, at) => (at % 2 ? group : part.replace(/\W/g, "\\$&"))).join("");
}

function outsidePath({ query, headers, cookies, fieldsFrom }: Operation): string[] {
  const sources = [query, headers, cookies, fieldsFrom].flatMap((each) =>
    Object.values(each ?? {}),
  );
  return sources.filter((source) => typeof source === "string");
}

/** The scope holds the optional attributes that a read sends where they are set. */
export function scopeOf(attributes: Attributes, read: Operation): string[] {
  const needed = [
    ...placeholdersIn(read.path),
    ...Object.values({ ...read.find, ...read.fieldsFrom }),
  ];
  return [...new Set(outsidePath(read))].filter(
    (name) => attributeAt(attributes, name)?.mode === "optional" && !needed.includes(name),
  );
}

/** The address holds the attributes that a read needs, in the order of the import id. */
export function addressOf(attributes: Attributes, read: Operation): string[] {
  const others = outsidePath(read).filter((name) => !scopeOf(attributes, read).includes(name));
  const names = [...placeholdersIn(read.path), ...Object.values(read.find ?? {}), ...others];
  return [...new Set(names)].filter(
    (name) => !name.startsWith(PROVIDER_PREFIX) && !name.startsWith(CONTEXT_PREFIX),
  );
}

/** The dotted names in a resource's import id. Those of `scope` are optional, and come last. */
export function importIdParts({ attributes, operations, versioning }: ResourceDefinition): {
  address: string[];
  scope: string[];
} {
  if (versioning?.role === "activation")
    return { address: Object.keys(versioning.versions.parameters), scope: [] };
  if (versioning?.role === "nested" && versioning.implicit)
    return { address: Object.values(versioning.versions.parameters), scope: [] };
  const address = addressOf(attributes, operations.read).filter((name) =>
    attributeAt(attributes, name),
  );
  return { address, scope: scopeOf(attributes, operations.read) };
}
