import { PbfReader } from "pbf";
import type { Rehearsal } from "../launcher.js";
import type { ProviderService } from "../features/service.js";
import type { RpcMethod } from "./transport/grpc-server.js";

/**
 * These calls have an empty request and need every definition, which no other call does. Each comes
 * with the number of its reply's field `diagnostics`.
 */
const FIXED_CALLS = {
  "/tfplugin6.Provider/GetProviderSchema": 4,
  "/tfplugin6.Provider/GetResourceIdentitySchemas": 2,
};

/** A rehearsal loads what every launch needs, and then the rest. Nothing is configured or requested. */
export async function rehearse(
  service: ProviderService,
  methods: ReadonlyMap<string, RpcMethod>,
  rehearsal: Rehearsal,
): Promise<void> {
  const [first] = service.resourceTypes;
  if (first !== undefined) await service.resource(first);
  rehearsal.keepCode();
  for (const [path, diagnostics] of Object.entries(FIXED_CALLS)) {
    const reply = await methods.get(path)?.(new Uint8Array());
    if (!(reply instanceof Uint8Array)) continue;
    const fields = new PbfReader(reply).readFields(
      (field, all) => all.add(field),
      new Set<number>(),
    );
    // What fails here, for want of its environment perhaps, must not fail for good.
    if (!fields.has(diagnostics)) rehearsal.record(path, reply);
  }
}
