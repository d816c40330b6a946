import type { ProviderService } from "../../features/service.js";
import type { RpcMethod } from "../transport/grpc-server.js";
import * as wire from "../wire/messages.js";
import { interruptCalls, method } from "./engine-call.js";

export function configurationMethods(service: ProviderService): Record<string, RpcMethod> {
  return {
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
