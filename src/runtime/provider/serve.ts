import type { ProviderModule } from "../modules.js";
import { servePlugin } from "../protocol/serve-plugin.js";
import { createService } from "./provider-service.js";

/** Runs the provider for the engine that launched this process. */
export function serve(provider: ProviderModule): Promise<void> {
  return servePlugin(createService(provider));
}
