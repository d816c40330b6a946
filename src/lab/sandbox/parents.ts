import { isWritable } from "../../definition/attribute-facts.js";
import type { Operation } from "../../definition/operation.js";
import type { ResourceDefinition } from "../../definition/provider.js";
import { parsePath, shapeOf } from "../../generator/infer/operations/path-template.js";

/** An attribute whose value comes from an object of another resource. */
export interface Link {
  /** A dotted attribute name. */
  readonly attribute: string;
  readonly parent: string;
  /** The dotted name of the parent's attribute that holds the value. */
  readonly from: string;
}

interface Item {
  readonly resource: string;
  readonly placeholders: readonly string[];
}

/** For each resource, the links that its path shows: `/orgs/{org}/teams` lies in `/orgs/{name}`. */
export function pathLinks(resources: readonly ResourceDefinition[]): Map<string, Link[]> {
  const items = itemsByShape(resources);
  return new Map(resources.map((resource) => [resource.name, linksOf(resource, items)]));
}

/** The attributes that the author sets and that go into the path of the create. */
export function addressAttributes({ attributes, operations }: ResourceDefinition): string[] {
  const { request } = operations.create ?? operations.update ?? operations.read;
  const settable = attributes.filter(isWritable);
  return parsePath(request.path)
    .segments.flatMap(({ parameters }) => parameters.map(attributeName))
    .filter((name) => settable.some((one) => one.name === name.split(".")[0]));
}

/** An activation writes its parent's keys as `{$name}`. */
function attributeName(placeholder: string): string {
  return placeholder.replace(/^\$/, "");
}

function itemsByShape(resources: readonly ResourceDefinition[]): Map<string, Item> {
  const items = new Map<string, Item>();
  const add = (resource: string, operation: Operation | undefined): void => {
    const { segments } = parsePath(operation?.request.path ?? "");
    const shape = shapeOf(segments);
    if (!segments.at(-1)?.parameters.length || items.has(shape)) return;
    items.set(shape, { resource, placeholders: segments.flatMap((one) => one.parameters) });
  };
  const creatable = resources.filter(({ operations }) => operations.create);
  for (const role of ["delete", "read", "update"] as const) {
    for (const { name, operations } of creatable) add(name, operations[role]);
  }
  return items;
}

/** The innermost parent gives every part of the address that it has, so the parts agree. */
function linksOf(resource: ResourceDefinition, items: ReadonlyMap<string, Item>): Link[] {
  const { create, update, read } = resource.operations;
  const { segments } = parsePath((create ?? update ?? read).request.path);
  const settable = addressAttributes(resource);
  for (let length = segments.length; length > 0; length--) {
    const prefix = segments.slice(0, length);
    const item = items.get(shapeOf(prefix));
    const isSibling = create && length === segments.length && create.request.method !== "POST";
    if (!item || item.resource === resource.name || isSibling) continue;
    return prefix
      .flatMap(({ parameters }) => parameters.map(attributeName))
      .map((attribute, at) => ({
        attribute,
        parent: item.resource,
        from: item.placeholders[at] ?? "",
      }))
      .filter(({ attribute, from }) => settable.includes(attribute) && isAttribute(from));
  }
  return [];
}

function isAttribute(placeholder: string): boolean {
  return !placeholder.startsWith("$") && !placeholder.startsWith("provider.");
}
