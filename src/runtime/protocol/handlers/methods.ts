import type { ProviderService } from "../../features/service.js";
import type { RpcMethod } from "../transport/grpc-server.js";
import { actionMethods, ephemeralMethods, listMethods, dataSourceMethods } from "./features.js";
import { identityMethods } from "./identities.js";
import { importMethods } from "./imports.js";
import { configurationMethods } from "./configuration.js";
import { resourceMethods } from "./resources.js";
import { schemaMethods } from "./schemas.js";

const FEATURES = [
  schemaMethods,
  configurationMethods,
  resourceMethods,
  importMethods,
  dataSourceMethods,
  identityMethods,
  ephemeralMethods,
  listMethods,
  actionMethods,
];

/** Every call that the provider answers is keyed by its gRPC path. */
export function providerMethods(service: ProviderService): Map<string, RpcMethod> {
  const methods = FEATURES.flatMap((feature) => Object.entries(feature(service)));
  return new Map(methods.map(([name, method]) => [`/tfplugin6.Provider/${name}`, method]));
}
