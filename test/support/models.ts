import type { Attribute, Type } from "../../src/definition/attribute.js";
import type { Operation } from "../../src/definition/operation.js";
import type { ProviderDefinition, ResourceDefinition } from "../../src/definition/provider.js";

export const text: Type = { kind: "string" };

export function attribute(
  name: string,
  type = text as Type,
  rest: Partial<Attribute> = {},
): Attribute {
  return { name, type, mode: "optional", options: {}, reasons: [], ...rest };
}

export function object(...attributes: Attribute[]): Type {
  return { kind: "object", attributes };
}

export function get(path: string, written = path): Operation {
  return { source: `GET ${written}`, request: { method: "GET", path } };
}

export function resource(
  name: string,
  attributes = [attribute("id")],
  rest: Partial<ResourceDefinition> = {},
): ResourceDefinition {
  return { name, attributes, operations: { read: get("/things/{id}") }, guesses: [], ...rest };
}

export function provider(...resources: ResourceDefinition[]): ProviderDefinition {
  return { resources, unusedOperations: [] };
}
