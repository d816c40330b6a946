import type { ResourceDefinition } from "../definitions.js";
import type { ApiClient } from "../http/client.js";
import type { Operation } from "../http/operation.js";
import { addressOf, scopeOf } from "../http/parameters.js";
import { ResourceApi } from "../http/resource-api.js";
import { scopedImportId } from "../lifecycle/import-id.js";
import { withAddress } from "../lifecycle/location.js";
import { ProviderError } from "../lifecycle/service.js";
import type { DataSource, ManagedResource, Schema } from "../lifecycle/service.js";
import { validateConfig } from "../lifecycle/validate.js";
import { attributeAt } from "../schema/attributes.js";
import type { Attributes } from "../schema/types.js";
import { showValue } from "../values/display.js";
import { mapRecord, own, valueAt, type ObjectValue } from "../values/value.js";
import type { DataSourceDefinition, ListSource, ObjectSource } from "./definition.js";
import { Listing } from "./list.js";
import { argumentsOf, filtered, stateOf } from "./query.js";
import { readOnly } from "./read-only.js";

/** The rest of the provider. Names carry no prefix. */
export interface Surroundings {
  readonly client: () => ApiClient;
  definition(resource: string): Promise<ResourceDefinition>;
  managed(resource: string): Promise<ManagedResource>;
}

export async function createDataSource(
  source: DataSourceDefinition,
  around: Surroundings,
): Promise<DataSource> {
  if ("list" in source) return listSource(source, around);
  if ("read" in source) return objectSource(source, around);
  return lookup(await around.definition(source.resource), () => around.managed(source.resource));
}

function dataSource(
  { description, deprecated }: Omit<Schema, "attributes">,
  attributes: Attributes,
  read: DataSource["read"],
): DataSource {
  return {
    schema: { description, deprecated, attributes },
    validate(config, call) {
      for (const found of validateConfig(attributes, config, { writeOnly: false })) {
        call.report(found);
      }
    },
    read,
  };
}

/** Reads the object as an import would, so that the two always agree. */
function lookup(resource: ResourceDefinition, load: () => Promise<ManagedResource>): DataSource {
  const { read } = resource.operations;
  const address = addressOf(resource.attributes, read).filter((name) =>
    attributeAt(resource.attributes, name),
  );
  const scope = scopeOf(resource.attributes, read);
  const attributes = readOnly(resource.attributes, address, scope);
  return dataSource(resource, attributes, async (config, call) => {
    const given = address.map((name) => [name, valueAt(config, name.split(".")) ?? null] as const);
    const [blank] = given.find(([, value]) => value === "" || value === null) ?? [];
    if (blank !== undefined) {
      throw new ProviderError("Invalid value", `${blank} cannot be empty.`, blank.split("."));
    }
    const managed = await load();
    const imported = managed.import(scopedImportId(address, scope, config) ?? "", call);
    const found = await managed.read(imported, call);
    if (!found) throw notFound(read, attributes, address, config);
    return withAddress(found.state, [...address, ...scope], config);
  });
}

function objectSource(source: ObjectSource, { client }: Surroundings): DataSource {
  const inputs = argumentsOf(source);
  const attributes = { ...readOnly(source.attributes), ...inputs };
  const api = new ResourceApi({ ...inputs, ...source.attributes }, client, source.gone);
  return dataSource(source, attributes, async (config, call) => {
    const found = await api.read(filtered(source.read, source, config), config, call);
    if (!found) throw notFound(source.read, inputs, Object.keys(source.parameters ?? {}), config);
    const given = mapRecord(inputs, (_, name) => own(config, name) ?? undefined);
    return { ...stateOf(source.attributes, found), ...given };
  });
}

async function listSource(source: ListSource, around: Surroundings): Promise<DataSource> {
  const resource =
    source.resource === undefined ? undefined : await around.definition(source.resource);
  const listing = new Listing(source, resource, around.client);
  const attributes = { ...argumentsOf(source), items: listing.schema() };
  return dataSource(source, attributes, async (config, call) => ({
    ...config,
    items: await listing.items(config, call),
  }));
}

function notFound(
  { method, path }: Operation,
  attributes: Attributes,
  address: readonly string[],
  config: ObjectValue,
): ProviderError {
  const given = address.flatMap((name) => {
    const attribute = attributeAt(attributes, name);
    const value = valueAt(config, name.split(".")) ?? null;
    if (!attribute) return [];
    return [`${name} = ${showValue(attribute.type, value, attribute.sensitive ?? false)}`];
  });
  const which = given.length > 0 ? ` with ${given.join(", ")}` : "";
  return new ProviderError("The object does not exist", `${method} ${path} finds none${which}.`);
}
