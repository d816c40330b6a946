import { vi } from "vitest";
import { inferred } from "../../unit/guarantees/support.js";
import type { Json } from "../engine-output.js";
import { Dice } from "../lifecycle/dice.js";
import { scratchDir } from "../paths.js";
import { GraphEngine } from "./engine.js";
import { siteSpec, SiteServer } from "./server.js";

let provider: ReturnType<typeof inferred> | undefined;

export const flatSite = (backends: Json[]) => ({
  ...Object.fromEntries(backends.map((one) => [`site_backend.${one.name}`, { site: "s", ...one }])),
  "site_activation.it": { site: "s" },
});

export async function flatEngine() {
  vi.stubEnv("TF_DATA_DIR", scratchDir("data"));
  const { resources } = await (provider ??= inferred(siteSpec("flat")));
  const server = new SiteServer(new Dice(1));
  const engine = new GraphEngine(resources, server, new Dice(1));
  return { server, engine, send: server.send.bind(server) };
}
