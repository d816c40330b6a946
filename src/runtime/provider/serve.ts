import type { ProviderModule } from "../modules.js";
import { servePlugin } from "../protocol/serve-plugin.js";
import { createService } from "./provider-service.js";

/** This runs the provider for the engine that launched the process. */
export function serve(provider: ProviderModule): Promise<void> {
  return servePlugin(createService(provider));
}
