import type { ProviderService } from "../../features/service.js";
import { identityOf } from "../../lifecycle/identity.js";
import { usualImportId } from "../../lifecycle/import-id.js";
import { moveState } from "../../lifecycle/move.js";
import type { Instance } from "../../lifecycle/types.js";
import { parseJson, type JsonObject } from "../../values/json.js";
import type { ObjectValue } from "../../values/value.js";
import { encodeObject } from "../codec/encode-value.js";
import { encodeIdentity, encodeIdentitySchema, importIdOf } from "../codec/identity.js";
import { unpackText } from "../codec/msgpack.js";
import { encodePath } from "../codec/path.js";
import type { RpcMethod } from "../transport/grpc-server.js";
import * as wire from "../wire/messages.js";
import { method } from "./engine-call.js";

export function resourceMethods(service: ProviderService): Record<string, RpcMethod> {
  return {
    ValidateResourceConfig: method(
      wire.readValidateResourceConfigRequest,
      wire.writeOutcome,
      async ({ typeName, config, clientCapabilities }, call) => {
        const resource = call.about(await service.resource(typeName));
        const writeOnly = clientCapabilities?.writeOnlyAttributesAllowed ?? false;
        resource.validate(call.decodeSubject(config) ?? {}, { writeOnly }, call);
        return {};
      },
    ),

    UpgradeResourceState: method(
      wire.readUpgradeResourceStateRequest,
      wire.writeValueResponse,
      async ({ typeName, version, rawState }, call) => {
        const resource = call.about(await service.resource(typeName));
        const stored = storedJson(rawState);
        return { value: call.encode(resource.upgrade(stored, version, call)) };
      },
    ),

    // The source's provider is not looked at: OpenTofu gives only what its type name implies.
    MoveResourceState: method(
      wire.readMoveResourceStateRequest,
      wire.writeMoveResourceStateResponse,
      async (request, call) => {
        const { targetTypeName, sourceState } = request;
        const resource = call.about(await service.resource(targetTypeName));

        const source = {
          typeName: request.sourceTypeName,
          version: request.sourceSchemaVersion,
          stored: storedJson(sourceState),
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
    ReadResource: method(
      wire.readReadResourceRequest,
      wire.writeReadResourceResponse,
      async (request, call) => {
        const resource = call.about(await service.resource(request.typeName));
        const current = instance(call.decodeSubject(request.currentState), request.private);
        const read = current && (await resource.read(current, call));
        return {
          newState: call.encode(read?.state ?? null),
          private: read?.private,
          newIdentity: encodeIdentity(resource, read?.state, call),
        };
      },
      (request) => ({ newState: request.currentState, private: request.private }),
    ),

    PlanResourceChange: method(
      wire.readPlanResourceChangeRequest,
      wire.writePlanResourceChangeResponse,
      async (request, call) => {
        const resource = call.about(await service.resource(request.typeName));
        const config = call.decodeSubject(request.config);
        const prior = instance(call.decode(request.priorState), request.priorPrivate);
        if (!config) {
          if (prior) resource.planDestroy?.(prior);
          return { plannedState: call.encode(null), plannedPrivate: request.priorPrivate };
        }
        const plan = await resource.plan(prior, config, call);
        const { attributes } = resource.schema;
        return {
          plannedState: call.encode(plan.state),
          plannedPrivate: plan.private,
          plannedIdentity: encodeIdentity(resource, plan.state, call),
          // The paths stop at a map form. An index does not say whether its element is a prior or a
          // planned one, and the engine drops a replacement whose path shows no change.
          requiresReplace: plan.requiresReplace.map((path) => encodePath(path, attributes)),
        };
      },
    ),

    ApplyResourceChange: method(
      wire.readApplyResourceChangeRequest,
      wire.writeApplyResourceChangeResponse,
      async (request, call) => {
        const resource = call.about(await service.resource(request.typeName));
        const prior = call.decode(request.priorState);
        const planned = instance(call.decodeSubject(request.plannedState), request.plannedPrivate);
        if (!planned) {
          const doomed = instance(prior, request.plannedPrivate);
          if (doomed) await resource.destroy(doomed, call);
          return { newState: call.encode(null) };
        }
        const config = call.decode(request.config) ?? {};
        const applied = await resource.apply({ prior, planned, config }, call);
        return {
          newState: call.encode(applied?.state ?? null),
          private: applied?.private,
          newIdentity: encodeIdentity(resource, applied?.state, call),
        };
      },
      (request) => ({ newState: request.priorState, private: request.plannedPrivate }),
    ),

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

function instance(state: ObjectValue | null, data: Uint8Array | undefined): Instance | null {
  return state && { state, private: data ?? new Uint8Array() };
}

function storedJson(raw: wire.RawState | undefined): JsonObject {
  if (!raw?.json?.length) throw new TypeError("The stored state is not JSON");
  return parseJson(unpackText(raw.json)) as JsonObject;
}
