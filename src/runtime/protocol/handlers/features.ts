import { own } from "../../../definition/records.js";
import {
  type Lease,
  type Loaders,
  type ProviderService,
  unknownType,
} from "../../features/service.js";
import type { Configurable } from "../../lifecycle/types.js";
import { encodeIdentity } from "../codec/identity.js";
import type { RpcMethod } from "../transport/grpc-server.js";
import { type EngineCall, method, streamMethod } from "./engine-call.js";
import * as wire from "../wire/messages.js";

const NO_DATA = new Uint8Array();

async function load<Feature extends Configurable>(
  offers: Loaders<Feature> | undefined,
  typeName: string,
  call: EngineCall,
): Promise<Feature> {
  const offer = own(offers, typeName);
  if (!offer) throw unknownType(typeName);
  return call.about(await offer());
}

function validation(offers: Loaders<Configurable> | undefined): RpcMethod {
  return method(wire.readConfigured, wire.writeOutcome, async ({ typeName, config }, call) => {
    (await load(offers, typeName, call)).validate(call.decodeSubject(config) ?? {}, call);
    return {};
  });
}

function encodeLease({ private: data, renewAt }: Lease): Partial<wire.RenewEphemeralResponse> {
  if (renewAt === undefined) return { private: data };
  const nanos = Math.floor((renewAt % 1000) * 1e6);
  return { private: data, renewAt: { seconds: Math.floor(renewAt / 1000), nanos } };
}

export function featureMethods(service: ProviderService): Record<string, RpcMethod> {
  const { dataSources, ephemeralResources, actions } = service;
  return {
    ValidateDataResourceConfig: validation(dataSources),
    ReadDataSource: method(
      wire.readConfigured,
      wire.writeValueResponse,
      async ({ typeName, config }, call) => {
        const source = await load(dataSources, typeName, call);
        return { value: call.encode(await source.read(call.decodeSubject(config) ?? {}, call)) };
      },
    ),

    ValidateEphemeralResourceConfig: validation(ephemeralResources),

    OpenEphemeralResource: method(
      wire.readConfigured,
      wire.writeOpenEphemeralResponse,
      async ({ typeName, config }, call) => {
        const resource = await load(ephemeralResources, typeName, call);
        const opened = await resource.open(call.decodeSubject(config) ?? {}, call);
        return { ...encodeLease(opened), result: call.encode(opened.result) };
      },
    ),

    RenewEphemeralResource: method(
      wire.readLeased,
      wire.writeRenewEphemeralResponse,
      async ({ typeName, private: data = NO_DATA }, call) => {
        const resource = await load(ephemeralResources, typeName, call);
        return encodeLease(await resource.renew(data, call));
      },
    ),

    CloseEphemeralResource: method(
      wire.readLeased,
      wire.writeOutcome,
      async ({ typeName, private: data = NO_DATA }, call) => {
        // Without data, nothing was opened that needs closing.
        if (data.length > 0)
          await (await load(ephemeralResources, typeName, call)).close(data, call);
        return {};
      },
    ),

    ValidateListResourceConfig: validation(service.listResources),

    ListResource: streamMethod(
      wire.readListResourceRequest,
      wire.writeListResourceEvent,
      async ({ typeName, config, includeResourceObject: whole, limit }, call) => {
        const source = await load(service.listResources, typeName, call);
        const listed = await source.list(call.decode(config) ?? {}, { limit, whole }, call);
        const resource = call.about(await service.resource(typeName));
        return listed.map(({ displayName, state }) => ({
          identity: encodeIdentity(resource, state, call),
          displayName,
          resourceObject: whole ? call.encode(state) : undefined,
        }));
      },
      // The engine stops reading at its limit, so warnings travel with a result.
      (events, diagnostics) =>
        diagnostics.length === 0 ? events : [{ ...events[0], diagnostics }, ...events.slice(1)],
    ),

    ValidateActionConfig: validation(actions),

    // The engine has validated the configuration, and an action has no state to plan.
    PlanAction: method(wire.readEmpty, wire.writeOutcome, () => ({})),

    InvokeAction: streamMethod(
      wire.readConfigured,
      wire.writeInvokeActionEvent,
      async ({ typeName, config }, call) => {
        const action = await load(actions, typeName, call);
        const message = await action.invoke(call.decodeSubject(config) ?? {}, call);
        return [{ progress: { message } }];
      },
      (events, diagnostics) => [...events, { completed: { diagnostics } }],
    ),
  };
}
