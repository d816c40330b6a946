import { mapRecord } from "../../../definition/records.js";
import type { Loaders, ProviderService } from "../../features/service.js";
import type { Schema } from "../../lifecycle/types.js";
import { encodeSchema, type SchemaOwner } from "../codec/schema.js";
import type { RpcMethod } from "../transport/grpc-server.js";
import * as wire from "../wire/messages.js";
import { interruptCalls, method } from "./engine-call.js";
import { featureMethods } from "./features.js";
import { resourceMethods } from "./resources.js";

const serverCapabilities: wire.ServerCapabilities = {
  planDestroy: true,
  getProviderSchemaOptional: true,
  moveResourceState: true,
  generateResourceConfig: true,
};

/** Every call that the provider answers is keyed by its gRPC path. */
export function providerMethods(service: ProviderService): Map<string, RpcMethod> {
  const methods = [ownMethods, resourceMethods, featureMethods].flatMap((group) =>
    Object.entries(group(service)),
  );
  return new Map(methods.map(([name, method]) => [`/tfplugin6.Provider/${name}`, method]));
}

function ownMethods(service: ProviderService): Record<string, RpcMethod> {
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

    ValidateProviderConfig: method(
      wire.readValidateProviderConfigRequest,
      wire.writeValidateProviderConfigResponse,
      ({ config }, call) => {
        call.about(service).validate(call.decodeSubject(config) ?? {}, call);
        return {};
      },
    ),

    ConfigureProvider: method(
      wire.readConfigureProviderRequest,
      wire.writeOutcome,
      ({ config }, call) => {
        call.about(service).configure(call.decodeSubject(config) ?? {}, call);
        return {};
      },
    ),

    StopProvider: method(
      wire.readEmpty,
      wire.writeStopProviderResponse,
      () => {
        interruptCalls();
        service.stop();
        return {};
      },
      () => ({ error: "The provider could not cancel its requests." }),
    ),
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
