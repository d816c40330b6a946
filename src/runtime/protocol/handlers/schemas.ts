import { mapRecord } from "../../../definition/records.js";
import type { Configurable, Offers } from "../../features/types.js";
import type { ProviderService, Schema } from "../../lifecycle/service.js";
import { encodeSchema, type SchemaOwner } from "../codec/schema.js";
import type { Method } from "../transport/grpc-server.js";
import { method } from "./exchange.js";
import * as wire from "../wire/messages.js";

const serverCapabilities: wire.ServerCapabilities = {
  getProviderSchemaOptional: true,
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
      ephemeralResourceSchemas: await encodeOffers("data-source", service.ephemeralResources),
      listResourceSchemas: await encodeOffers("list", service.listResources),
      actionSchemas: mapRecord(await encodeOffers("action", service.actions), (schema) => ({
        schema,
      })),
    })),

    GetFunctions: method(wire.readEmpty, wire.writeEmpty, () => ({})),
  };
}

function namesOf(offers: Offers<unknown> = {}): wire.GetMetadataEntry[] {
  return Object.keys(offers).map((typeName) => ({ typeName }));
}

async function encodeOffers(
  owner: SchemaOwner,
  offers: Offers<Configurable> = {},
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
