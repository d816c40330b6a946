import { runtimeAttributes } from "../../definitions/attributes.js";
import { definitionOf, sourceOf } from "../../definitions/schemas.js";
import type { AttributeModel } from "../../model/attribute.js";
import type { DataSourceModel } from "../../model/data-source.js";
import type { ResourceModel } from "../../model/provider.js";
import type { ListSource } from "../../runtime/data-sources/definition.js";
import { Listing } from "../../runtime/data-sources/list.js";
import { readOnly } from "../../runtime/data-sources/read-only.js";
import type { Attribute } from "../../runtime/schema/types.js";
import { Example, LABEL } from "./example.js";
import { importAddress } from "./imports.js";
import { resourceLink, resourceNamed, type Subject, type Topic } from "./topic.js";

export function dataSourceTopic(subject: Subject, source: DataSourceModel): Topic {
  const { name, description, deprecated, resource: owner } = source;
  const resource = owner === undefined ? undefined : resourceNamed(subject, owner);
  if (source.kind === "lookup" && resource)
    return lookupTopic(subject, "data-sources", name, resource);
  const inputs = [...source.parameters, ...source.filters];
  const attributes =
    source.kind === "list"
      ? { ...runtimeAttributes(inputs), items: itemsOf(source, resource) }
      : { ...readOnly(runtimeAttributes(source.attributes)), ...runtimeAttributes(inputs) };
  return {
    kind: "data-sources",
    name,
    description,
    deprecated,
    notes: resource ? [`Lists objects of ${resourceLink(subject, resource.name)}.`] : [],
    attributes,
    example: blockExample("data", `${subject.name}_${name}`, inputs, true),
  };
}

/** One object of a resource, by the parts of its import id. */
export function lookupTopic(
  subject: Subject,
  kind: "data-sources" | "ephemeral-resources",
  name: string,
  resource: ResourceModel,
): Topic {
  const address = importAddress(resource);
  const block = kind === "data-sources" ? "data" : "ephemeral";
  return {
    kind,
    name,
    description: resource.description,
    deprecated: resource.deprecated,
    notes: [`Reads one existing object of ${resourceLink(subject, resource.name)}.`],
    attributes: readOnly(runtimeAttributes(resource.attributes), address),
    example: blockExample(
      block,
      `${subject.name}_${name}`,
      required(resource.attributes, address),
      true,
    ),
  };
}

export function blockExample(
  type: string,
  typeName: string,
  inputs: readonly AttributeModel[],
  isTerse: boolean,
): string {
  const example = new Example();
  const attributes = example.arguments(inputs, undefined, isTerse);
  return example.add({ type, labels: [typeName, LABEL], attributes }).text();
}

function itemsOf(source: DataSourceModel, resource: ResourceModel | undefined): Attribute {
  const offline = (): never => {
    throw new Error("A schema needs no client");
  };
  const definition = resource && definitionOf(resource);
  return new Listing(sourceOf(source) as ListSource, definition, offline).schema();
}

/** Only the attributes on the way to these dotted names, all required. */
function required(
  attributes: readonly AttributeModel[],
  names: readonly string[],
): AttributeModel[] {
  return attributes.flatMap((attribute): AttributeModel[] => {
    const { name, type, options } = attribute;
    const below = names.flatMap((one) =>
      one.startsWith(`${name}.`) ? [one.slice(name.length + 1)] : [],
    );
    if (!names.includes(name) && below.length === 0) return [];
    const inner =
      type.kind === "object" ? { ...type, attributes: required(type.attributes, below) } : type;
    return [
      { ...attribute, type: inner, mode: "required", options: { sensitive: options.sensitive } },
    ];
  });
}
