import { mapRecord, own } from "../../definition/records.js";
import { isWritable } from "../../definition/attribute-facts.js";
import type { Operation } from "../../definition/operation.js";
import type { ProviderDefinition, ResourceDefinition } from "../../definition/provider.js";
import { parsePath, shapeOf } from "../../generator/infer/operations/path-template.js";

/** A link is an attribute whose value comes from an object of another resource. */
export interface Link {
  /** The attribute's name is dotted. */
  readonly attribute: string;
  readonly parent: string;
  /** The parent's attribute with this dotted name holds the value. */
  readonly from: string;
}

interface Item {
  readonly resource: string;
  readonly placeholders: readonly string[];
}

/** The result holds the links that each path shows: `/orgs/{org}/teams` lies in `/orgs/{name}`. */
export function pathLinks(resources: ProviderDefinition["resources"]): Record<string, Link[]> {
  const items = itemsByShape(resources);
  return mapRecord(resources, (resource, name) => linksOf(name, resource, items));
}

/** The result holds the attributes that the author sets and that go into the path of the create. */
export function addressAttributes({ attributes, operations }: ResourceDefinition): string[] {
  const { path } = operations.create ?? operations.update ?? operations.read;
  return parsePath(path)
    .segments.flatMap(({ parameters }) => parameters.map(attributeName))
    .filter((name) => {
      const top = own(attributes, name.split(".")[0] ?? "");
      return top && isWritable(top);
    });
}

/** An activation writes its parent's keys as `{$name}`. */
function attributeName(placeholder: string): string {
  return placeholder.replace(/^\$/, "");
}

function itemsByShape(resources: ProviderDefinition["resources"]): Map<string, Item> {
  const items = new Map<string, Item>();
  const add = (resource: string, operation: Operation | undefined): void => {
    const { segments } = parsePath(operation?.path ?? "");
    const shape = shapeOf(segments);
    if (!segments.at(-1)?.parameters.length || items.has(shape)) return;
    items.set(shape, { resource, placeholders: segments.flatMap((one) => one.parameters) });
  };
  const creatable = Object.entries(resources).filter(([, { operations }]) => operations.create);
  for (const role of ["delete", "read", "update"] as const) {
    for (const [name, { operations }] of creatable) add(name, operations[role]);
  }
  return items;
}

/** The innermost parent gives every part of the address that it has, so the parts agree. */
function linksOf(
  name: string,
  resource: ResourceDefinition,
  items: ReadonlyMap<string, Item>,
): Link[] {
  const { create, update, read } = resource.operations;
  const { segments } = parsePath((create ?? update ?? read).path);
  const settable = addressAttributes(resource);
  for (let length = segments.length; length > 0; length--) {
    const prefix = segments.slice(0, length);
    const item = items.get(shapeOf(prefix));
    const isSibling = create && length === segments.length && create.method !== "POST";
    if (!item || item.resource === name || isSibling) continue;
    return prefix
      .flatMap(({ parameters }) => parameters.map(attributeName))
      .map((attribute, at) => ({
        attribute,
        parent: item.resource,
        from: item.placeholders[at] ?? "",
      }))
      .filter(({ attribute, from }) => settable.includes(attribute) && isAttribute(from));
  }
  // An API may keep a parent under another root than its children: /v1/teams/{id}, /apps/teams/{team}/….
  return segments.slice(0, -1).flatMap(({ parameters }, at) => {
    const [attribute] = parameters.map(attributeName);
    const ending = shapeOf(segments.slice(Math.max(at - 1, 0), at + 1));
    const [item, ...others] = [...items].flatMap(([shape, one]) =>
      shape.endsWith(ending) && one.placeholders.length === 1 ? [one] : [],
    );
    const from = item?.placeholders[0] ?? "";
    const isSure = item && others.length === 0 && at > 0 && item.resource !== name;
    if (!isSure || attribute === undefined || !settable.includes(attribute)) return [];
    return isAttribute(from) ? [{ attribute, parent: item.resource, from }] : [];
  });
}

function isAttribute(placeholder: string): boolean {
  return !placeholder.startsWith("$") && !placeholder.startsWith("provider.");
}
