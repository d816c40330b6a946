import { mapRecord } from "../../../definition/records.js";
import type { Configurable, Loaders, ProviderService } from "../../features/service.js";
import type { Schema } from "../../lifecycle/types.js";
import { encodeSchema, type SchemaOwner } from "../codec/schema.js";
import type { Method } from "../transport/grpc-server.js";
import { method } from "./engine-call.js";
import * as wire from "../wire/messages.js";

const serverCapabilities: wire.ServerCapabilities = {
  planDestroy: true,
  getProviderSchemaOptional: true,
  moveResourceState: true,
  generateResourceConfig: true,
};

export function schemaMethods(service: ProviderService): Record<string, Method> {
  return {
    GetMetadata: method(wire.readEmpty, wire.writeGetMetadataResponse, () => ({
      serverCapabilities,
      resources: service.resourceTypes.map((typeName) => ({ typeName })),
      dataSources: service.dataSourceTypes.map((typeName) => ({ typeName })),
      ephemeralResources: namesOf(service.ephemeralResources),
      listResources: namesOf(service.listResources),
      actions: namesOf(service.actions),
    })),

    GetProviderSchema: method(wire.readEmpty, wire.writeGetProviderSchemaResponse, async () => ({
      serverCapabilities,
      provider: encodeSchema(service.schema, "provider"),
      resourceSchemas: await encodeAll("resource", service.resourceTypes, (name) =>
        service.resource(name),
      ),
      dataSourceSchemas: await encodeAll("data-source", service.dataSourceTypes, (name) =>
        service.dataSource(name),
      ),
      ephemeralResourceSchemas: await encodeFeatures("data-source", service.ephemeralResources),
      listResourceSchemas: await encodeFeatures("list", service.listResources),
      actionSchemas: mapRecord(await encodeFeatures("action", service.actions), (schema) => ({
        schema,
      })),
    })),

    GetFunctions: method(wire.readEmpty, wire.writeEmpty, () => ({})),
  };
}

function namesOf(offers: Loaders<unknown> = {}): wire.GetMetadataEntry[] {
  return Object.keys(offers).map((typeName) => ({ typeName }));
}

async function encodeFeatures(
  owner: SchemaOwner,
  offers: Loaders<Configurable> = {},
): Promise<Record<string, wire.Schema>> {
  const entries = Object.entries(offers).map(
    async ([name, load]) => [name, encodeSchema((await load()).schema, owner)] as const,
  );
  return Object.fromEntries(await Promise.all(entries));
}

async function encodeAll(
  owner: SchemaOwner,
  typeNames: readonly string[],
  load: (typeName: string) => Promise<{ readonly schema: Schema }>,
): Promise<Record<string, wire.Schema>> {
  const entries = typeNames.map(
    async (name) => [name, encodeSchema((await load(name)).schema, owner)] as const,
  );
  return Object.fromEntries(await Promise.all(entries));
}
