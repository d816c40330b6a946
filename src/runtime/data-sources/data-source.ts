import { importIdParts } from "../../definition/address.js";
import { attributeAt } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import {
  argumentsOf,
  type DataSourceDefinition,
  type ListSource,
  type ObjectSource,
  type ResourceLookup,
} from "../../definition/data-source.js";
import type { Operation } from "../../definition/operation.js";
import { mapRecord, own } from "../../definition/records.js";
import type { ResourceModule } from "../modules.js";
import type { ApiClient } from "../http/types.js";
import { ResourceApi } from "../calls/resource-api.js";
import { scopedImportId } from "../lifecycle/import-id.js";
import { withAddress } from "../lifecycle/location.js";
import { type Call, ProviderError } from "../base/errors.js";
import type { DataSource, ManagedResource, Schema } from "../lifecycle/types.js";
import { configurable } from "../lifecycle/validate.js";
import { showValue } from "../values/display.js";
import { isSet, type ObjectValue, valueAt } from "../values/value.js";
import { filtered, ListReader, stateOf } from "./list.js";
import { listSchema, lookupSchema, objectSchema } from "./schemas.js";
import { findKey } from "./search.js";

/** A block reaches the rest of the provider through this. Names carry no prefix. */
export interface ProviderContext {
  readonly client: () => ApiClient;
  definition(resource: string): Promise<ResourceModule>;
  managed(resource: string): Promise<ManagedResource>;
  dataSource(name: string): Promise<DataSourceDefinition>;
}

export async function createDataSource(
  source: DataSourceDefinition,
  context: ProviderContext,
): Promise<DataSource> {
  if ("list" in source) return listSource(source, context);
  if ("read" in source) return objectSource(source, context);
  return lookup(source, context);
}

function dataSource(schema: Schema, read: DataSource["read"]): DataSource {
  return { ...configurable(schema, { writeOnly: false }), read };
}

/** A lookup reads the object as an import would, so that the two always agree. */
async function lookup(source: ResourceLookup, context: ProviderContext): Promise<DataSource> {
  const { search } = source;
  const resource = await context.definition(source.resource);
  const { read } = resource.operations;
  const { address, scope } = importIdParts(resource);
  const schema = lookupSchema(resource, search);
  const withKey = async (config: ObjectValue, call: Call): Promise<ObjectValue> => {
    if (!search?.by.some((name) => isSet(config, name))) return config;
    const list = await context.dataSource(search.list);
    if (!("list" in list)) throw new TypeError(`${search.list} is no list`);
    const key = await findKey(search, new ListReader(list, resource, context.client), config, call);
    return { ...config, ...key };
  };
  return dataSource(schema, async (written, call) => {
    const config = await withKey(written, call);
    const given = address.map((name) => [name, valueAt(config, name) ?? null] as const);
    const [blank] = given.find(([, value]) => value === "" || value === null) ?? [];
    if (blank !== undefined) {
      throw new ProviderError("Invalid value", `${blank} cannot be empty.`, blank.split("."));
    }
    const managed = await context.managed(source.resource);
    const imported = managed.import(scopedImportId(address, scope, config) ?? "", call);
    const found = await managed.read(imported, call);
    if (!found) throw notFound(read, schema.attributes, address, config);
    const asked = [...address, ...scope, ...(search?.by ?? []), ...(search?.needs ?? [])];
    return withAddress(found.state, asked, config);
  });
}

function objectSource(source: ObjectSource, { client }: ProviderContext): DataSource {
  const inputs = argumentsOf(source);
  const api = new ResourceApi({ ...inputs, ...source.attributes }, client, source.gone);
  return dataSource(objectSchema(source), async (config, call) => {
    const found = await api.read(filtered(source.read, source), config, call);
    if (!found) throw notFound(source.read, inputs, Object.keys(source.parameters ?? {}), config);
    const given = mapRecord(inputs, (_, name) => own(config, name) ?? undefined);
    return { ...stateOf(source.attributes, found), ...given };
  });
}

async function listSource(source: ListSource, context: ProviderContext): Promise<DataSource> {
  const resource =
    source.resource === undefined ? undefined : await context.definition(source.resource);
  const listing = new ListReader(source, resource, context.client);
  return dataSource(listSchema(source, resource), async (config, call) => ({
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
    const value = valueAt(config, name) ?? null;
    if (!attribute) return [];
    return [`${name} = ${showValue(attribute.type, value, attribute.sensitive ?? false)}`];
  });
  const which = given.length > 0 ? ` with ${given.join(", ")}` : "";
  return new ProviderError("The object does not exist", `${method} ${path} finds none${which}.`);
}
