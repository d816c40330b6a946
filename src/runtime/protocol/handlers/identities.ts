import { identityOf } from "../../lifecycle/identity.js";
import type { ProviderService } from "../../features/service.js";
import { encodeObject } from "../codec/encode-value.js";
import { encodeIdentitySchema } from "../codec/identity.js";
import type { RpcMethod } from "../transport/grpc-server.js";
import * as wire from "../wire/messages.js";
import { method } from "./engine-call.js";

export function identityMethods(service: ProviderService): Record<string, RpcMethod> {
  return {
    GetResourceIdentitySchemas: method(
      wire.readEmpty,
      wire.writeGetResourceIdentitySchemasResponse,
      async () => {
        const entries = service.resourceTypes.map(
          async (name) => [name, encodeIdentitySchema(await service.resource(name))] as const,
        );
        return { schemas: Object.fromEntries(await Promise.all(entries)) };
      },
    ),

    // The old identity is dropped, and the next read makes the new one from the upgraded state.
    UpgradeResourceIdentity: method(
      wire.readUpgradeResourceIdentityRequest,
      wire.writeUpgradeResourceIdentityResponse,
      async ({ typeName }, call) => {
        const { attributes = {} } = identityOf(await service.resource(typeName)) ?? {};
        return { identity: { data: { msgpack: encodeObject({}, attributes, call) } } };
      },
    ),
  };
}
