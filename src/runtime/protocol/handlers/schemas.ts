import { mapRecord } from "../../../definition/records.js";
import type { Loaders, ProviderService } from "../../features/service.js";
import type { Schema } from "../../lifecycle/types.js";
import { encodeSchema, type SchemaOwner } from "../codec/schema.js";
import type { RpcMethod } from "../transport/grpc-server.js";
import { method } from "./engine-call.js";
import * as wire from "../wire/messages.js";

const serverCapabilities: wire.ServerCapabilities = {
  planDestroy: true,
  getProviderSchemaOptional: true,
  moveResourceState: true,
  generateResourceConfig: true,
};

export function schemaMethods(service: ProviderService): Record<string, RpcMethod> {
  const resources = Object.fromEntries(
    service.resourceTypes.map((name) => [name, () => service.resource(name)]),
  );
  return {
    GetMetadata: method(wire.readEmpty, wire.writeGetMetadataResponse, () => ({
      serverCapabilities,
      resources: namesOf(resources),
      dataSources: namesOf(service.dataSources),
      ephemeralResources: namesOf(service.ephemeralResources),
      listResources: namesOf(service.listResources),
      actions: namesOf(service.actions),
    })),

    GetProviderSchema: method(wire.readEmpty, wire.writeGetProviderSchemaResponse, async () => ({
      serverCapabilities,
      provider: encodeSchema(service.schema, "provider"),
      resourceSchemas: await encodeAll("resource", resources),
      dataSourceSchemas: await encodeAll("data-source", service.dataSources),
      ephemeralResourceSchemas: await encodeAll("data-source", service.ephemeralResources),
      listResourceSchemas: await encodeAll("list", service.listResources),
      actionSchemas: mapRecord(await encodeAll("action", service.actions), (schema) => ({
        schema,
      })),
    })),

    GetFunctions: method(wire.readEmpty, wire.writeEmpty, () => ({})),
  };
}

function namesOf(offers: Loaders<unknown> = {}): wire.GetMetadataEntry[] {
  return Object.keys(offers).map((typeName) => ({ typeName }));
}

async function encodeAll(
  owner: SchemaOwner,
  offers: Loaders<{ readonly schema: Schema }> = {},
): Promise<Record<string, wire.Schema>> {
  const entries = Object.entries(offers).map(
    async ([name, load]) => [name, encodeSchema((await load()).schema, owner)] as const,
  );
  return Object.fromEntries(await Promise.all(entries));
}
