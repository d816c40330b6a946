import { PbfReader } from "pbf";
import type { Rehearsal } from "../launcher.js";
import type { ProviderService } from "../features/service.js";
import type { Method } from "./transport/grpc-server.js";
import * as wire from "./wire/messages.js";

/** They have an empty request and need every definition, which no other call does. */
const FIXED_CALLS = {
  "/tfplugin6.Provider/GetProviderSchema": wire.readGetProviderSchemaResponse,
  "/tfplugin6.Provider/GetResourceIdentitySchemas": wire.readGetResourceIdentitySchemasResponse,
};

/** This loads what every launch needs, and then the rest. Nothing is configured or requested. */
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
