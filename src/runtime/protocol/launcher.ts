import { PbfReader } from "pbf";
import type { ProviderService } from "../features/service.js";
import type { Method } from "./transport/grpc-server.js";
import * as wire from "./wire/messages.js";

/** The name of the global symbol under which a built provider finds its `Launcher`. */
export const LAUNCHER = "openapi-to-provider.launcher";

/** What `build` puts around a provider. A provider that is run in another way has none. */
export interface Launcher {
  /** By gRPC path, the replies that were recorded when the provider was built. */
  readonly replies?: Readonly<Record<string, () => Uint8Array>>;
  /** Present only at build time, when no engine is there. */
  readonly rehearsal?: Rehearsal;
}

export interface Rehearsal {
  /** What has been compiled up to here goes into the code cache. */
  keepCode(): void;
  record(path: string, reply: Uint8Array): void;
}

/** They have an empty request and need every definition, which no other call does. */
const FIXED_CALLS = {
  "/tfplugin6.Provider/GetProviderSchema": wire.readGetProviderSchemaResponse,
  "/tfplugin6.Provider/GetResourceIdentitySchemas": wire.readGetResourceIdentitySchemasResponse,
};

export function findLauncher(): Launcher {
  return (globalThis as Record<symbol, Launcher | undefined>)[Symbol.for(LAUNCHER)] ?? {};
}

/** Loads what every launch needs, and then all the rest. Nothing is configured or requested. */
export async function rehearse(
  service: ProviderService,
  methods: ReadonlyMap<string, Method>,
  rehearsal: Rehearsal,
): Promise<void> {
  const [first] = service.resourceTypes;
  if (first !== undefined) await service.resource(first);
  rehearsal.keepCode();
  for (const [path, read] of Object.entries(FIXED_CALLS)) {
    const reply = await methods.get(path)?.(new Uint8Array());
    if (!(reply instanceof Uint8Array)) continue;
    // What fails here, for want of its environment perhaps, must not fail for good.
    if (read(new PbfReader(reply)).diagnostics.length === 0) rehearsal.record(path, reply);
  }
}
