import type { ProviderService } from "../../features/service.js";
import type { Method } from "../transport/grpc-server.js";
import * as wire from "../wire/messages.js";
import { method } from "./engine-call.js";

export function dataSourceMethods(service: ProviderService): Record<string, Method> {
  return {
    ValidateDataResourceConfig: method(
      wire.readValidateDataResourceConfigRequest,
      wire.writeValidateDataResourceConfigResponse,
      async ({ typeName, config }, call) => {
        const source = call.about(await service.dataSource(typeName));
        source.validate(call.decodeSubject(config) ?? {}, call);
        return {};
      },
    ),

    ReadDataSource: method(
      wire.readReadDataSourceRequest,
      wire.writeReadDataSourceResponse,
      async ({ typeName, config }, call) => {
        const source = call.about(await service.dataSource(typeName));
        return { state: call.encode(await source.read(call.decodeSubject(config) ?? {}, call)) };
      },
    ),
  };
}
