import type { ProviderService } from "../../features/service.js";
import { usualImportId } from "../../lifecycle/import-id.js";
import { encodeIdentity, importIdOf } from "../codec/identity.js";
import type { RpcMethod } from "../transport/grpc-server.js";
import * as wire from "../wire/messages.js";
import { method } from "./engine-call.js";

export function importMethods(service: ProviderService): Record<string, RpcMethod> {
  return {
    ImportResourceState: method(
      wire.readImportResourceStateRequest,
      wire.writeImportResourceStateResponse,
      async ({ typeName, id, identity: given }, call) => {
        const resource = call.about(await service.resource(typeName));
        const packed = given?.data?.msgpack;
        const usual = packed ? importIdOf(resource, packed) : usualImportId(resource, id);
        const imported = resource.import(usual, call);
        const identity = encodeIdentity(resource, imported.state, call);
        const state = call.encode(imported.state);
        return { importedResources: [{ typeName, state, private: imported.private, identity }] };
      },
    ),

    GenerateResourceConfig: method(
      wire.readGenerateResourceConfigRequest,
      wire.writeValueResponse,
      async ({ typeName, state }, call) => {
        const resource = call.about(await service.resource(typeName));
        return { value: call.encode(resource.generateConfig(call.decodeSubject(state) ?? {})) };
      },
    ),
  };
}
