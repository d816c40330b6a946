import type { ProviderModule } from "../modules.js";
import { servePlugin } from "../protocol/serve-plugin.js";
import { createService } from "./provider-service.js";

/** The provider serves the engine that launched it or, with `--debug`, any that attaches. */
export async function serve(provider: ProviderModule): Promise<void> {
  const [flag, source = provider.name] = process.argv.slice(2);
  // Providers that are written in Go take the flag with one dash.
  if (flag !== "--debug" && flag !== "-debug") return servePlugin(createService(provider));
  const { serveDebug } = await import("../protocol/debug.js");
  return serveDebug(() => createService(provider), source);
}
