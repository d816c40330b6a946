import { definitionOf, queryOf, sourceOf } from "../../definitions/schemas.js";
import type { ProviderModel } from "../../model/provider.js";
import { createDataSource, type Surroundings } from "../../runtime/data-sources/data-source.js";
import type { DataSourceDefinition } from "../../runtime/data-sources/definition.js";
import { argumentsOf } from "../../runtime/data-sources/query.js";
import type { ResourceDefinition } from "../../runtime/definitions.js";
import { addressOf } from "../../runtime/http/parameters.js";
import { withVersion } from "../../runtime/lifecycle/upgrade.js";
import { settingsSchema } from "../../runtime/provider/settings.js";
import type { Attribute, Attributes } from "../../runtime/schema/types.js";
import { recordAttributes } from "./record-attributes.js";
import type { BlockRecord, SchemaRecord } from "./record.js";

/** The runtime derives settings, versions and data sources, so it is asked and not imitated. */
export async function recordProvider(provider: ProviderModel, name: string): Promise<SchemaRecord> {
  const { dataSources = [], ephemeralResources = [], listResources = [], actions = [] } = provider;
  const resources = new Map(provider.resources.map((one) => [one.name, definitionOf(one)]));
  const around = {
    definition: (resource: string) => Promise.resolve(resources.get(resource)),
  } as Surroundings;
  const shown = async (source: DataSourceDefinition): Promise<Attributes> =>
    (await createDataSource(source, around)).schema.attributes;

  const blocks = [
    settingsRecord(provider, name),
    ...[...resources].map(([type, resource]) => resourceRecord(`${name}_${type}`, resource)),
  ];
  const add = (kind: BlockRecord["kind"], type: string, all: Attributes, of?: string): void => {
    const facts = { of: of && `${name}_${of}` };
    blocks.push({ kind, name: `${name}_${type}`, facts, attributes: recordAttributes(all) });
  };
  for (const one of dataSources) add("data", one.name, await shown(sourceOf(one)), one.resource);
  for (const one of ephemeralResources) {
    if (one.kind === "lookup") add("ephemeral", one.name, await shown(one), one.resource);
    else add("ephemeral", one.name, requestAttributes(queryOf(one)));
  }
  for (const one of listResources) {
    const source = dataSources.find((each) => each.name === one.dataSource);
    add("list", one.name, source ? argumentsOf(queryOf(source)) : {}, one.name);
  }
  for (const one of actions) {
    const isRequest = one.kind === "request";
    const all = isRequest ? requestAttributes(queryOf(one)) : activation(provider, one.resource);
    add("action", one.name, all);
  }
  return { blocks };
}

function requestAttributes(query: ReturnType<typeof queryOf>): Attributes {
  return { ...argumentsOf(query), ...query.attributes };
}

function activation({ resources }: ProviderModel, parent: string): Attributes {
  const versions = resources.find(({ name }) => name === parent)?.versioning?.versions;
  const text: Attribute = { mode: "required", type: { kind: "string" } };
  const names = [...Object.keys(versions?.parameters ?? {}), "version"];
  return Object.fromEntries(names.map((name) => [name, text]));
}

function settingsRecord(provider: ProviderModel, name: string): BlockRecord {
  const { endpoint, server, globals, keys, oauth } = provider;
  const schema = settingsSchema({ name, server, globals, keys, oauth, resources: {} });
  const defaults = {
    ...globals,
    ...server?.variables,
    endpoint: { default: endpoint },
    token_url: { default: oauth?.tokenUrl },
  };
  const attributes = new Map(recordAttributes(schema));
  for (const [setting, { default: value }] of Object.entries(defaults)) {
    const attribute = attributes.get(setting);
    if (!attribute) continue;
    // The environment may give a global, but every request needs one.
    const mode = value === undefined && globals?.[setting] ? "required" : attribute.mode;
    attributes.set(setting, { ...attribute, mode, details: { default: value } });
  }
  return { kind: "provider", name, facts: {}, attributes };
}

function resourceRecord(name: string, resource: ResourceDefinition): BlockRecord {
  const address = addressOf(resource.attributes, resource.operations.read);
  return {
    kind: "resource",
    name,
    facts: { version: withVersion(resource).version, import: address.join("/") || undefined },
    attributes: recordAttributes(resource.attributes),
  };
}
