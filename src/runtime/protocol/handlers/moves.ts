import type { ProviderService } from "../../features/service.js";
import { moveState } from "../../lifecycle/move.js";
import { type JsonObject, parseJson } from "../../values/json.js";
import { encodeIdentity } from "../codec/identity.js";
import { unpackText } from "../codec/msgpack.js";
import type { Method } from "../transport/grpc-server.js";
import * as wire from "../wire/messages.js";
import { method } from "./engine-call.js";

export function moveMethods(service: ProviderService): Record<string, Method> {
  return {
    // The source's provider is not looked at: OpenTofu gives only what its type name implies.
    MoveResourceState: method(
      wire.readMoveResourceStateRequest,
      wire.writeMoveResourceStateResponse,
      async (request, call) => {
        const { targetTypeName, sourceState } = request;
        const resource = call.about(await service.resource(targetTypeName));
        if (!sourceState?.json?.length) throw new TypeError("The stored state is not JSON");
        const source = {
          typeName: request.sourceTypeName,
          version: request.sourceSchemaVersion,
          stored: parseJson(unpackText(sourceState.json)) as JsonObject,
          private: request.sourcePrivate ?? new Uint8Array(),
        };
        const moved = moveState(resource, targetTypeName, source, call);
        return {
          targetState: call.encode(moved.state),
          targetPrivate: moved.private,
          targetIdentity: encodeIdentity(resource, moved.state, call),
        };
      },
    ),
  };
}
