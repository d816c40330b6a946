import { emitProvider } from "../../../src/generator/emit/emit-provider.js";
import * as t from "../../../src/runtime/builders.js";

export const text = t.string();

/** An object type with an optional attribute of each of these types. */
export function object(types, schemaName?: string) {
  const attributes = Object.entries(types).map(([name, type]) => [name, t.optional(type as never)]);
  return t.object(Object.fromEntries(attributes), schemaName ? { hints: { schemaName } } : {});
}

export function resource(types, rest = {}) {
  const operations = { read: { method: "GET", path: "/things/{id}" } };
  return { attributes: object(types).attributes, operations, ...rest };
}

/** The text of each module, by its path. */
export async function render(resources, explanations?) {
  const files = emitProvider({ resources }, { name: "acme", out: "/repo/generated" }, explanations);
  const modules = [...files].filter(({ path }) => path.includes("/"));
  return Object.fromEntries(
    await Promise.all(modules.map(async (one) => [one.path, await one.render()])),
  );
}
