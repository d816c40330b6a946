import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { inRepository, providerFromSpec, scratchDir } from "../index.js";
import type { Server } from "./server.js";

/**
 * Builds a provider from the spec that a server serves, and specs/overlays/NAME.yaml.
 * `layers` names more overlays in that folder, and `isBare` leaves all out.
 */
export async function providerFromServer(
  server: Server,
  source: { name: string; specPath: string; only?: string[]; layers?: string[]; isBare?: boolean },
) {
  const { name, specPath, only, layers = [], isBare } = source;
  const spec = join(scratchDir("spec"), `${name}.json`);
  writeFileSync(spec, JSON.stringify(await server.call("GET", specPath), null, 2));
  const overlays = (isBare ? [] : [name, ...layers]).map((file) =>
    inRepository("specs/overlays", `${file}.yaml`),
  );
  return providerFromSpec({ spec, name, overlays, only });
}
