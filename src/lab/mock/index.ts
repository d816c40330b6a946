import type { ProviderDefinition } from "../../definition/provider.js";
import { DiagnosticError, isError } from "../../generator/diagnostics/diagnostic.js";
import { type InspectOptions, readProvider } from "../../generator/inspect.js";
import type { LoadedSpec } from "../../generator/load/loaded-spec.js";
import { withCustomRules } from "../custom-rules.js";
import { Contract } from "./contract.js";
import { Router } from "./router.js";
import { routesOf } from "./routes.js";
import { listen, type RunningMock, type ServerOptions } from "./server.js";
import { MockContext } from "./context.js";

export type { AnsweredRequest, RunningMock } from "./server.js";

export interface MockOptions extends InspectOptions, ServerOptions {}

/** The mock serves a spec's API on loopback, and starts empty. Bad input is a `DiagnosticError`. */
export async function startMock(options: MockOptions): Promise<RunningMock> {
  const { spec, provider, diagnostics } = await readProvider(options);
  if (diagnostics.some(isError)) throw new DiagnosticError(diagnostics);
  return serveMock({ spec, provider }, options);
}

/** Unlike `startMock`, this function takes a spec that `readProvider` has already read. */
export async function serveMock(
  { spec, provider }: { readonly spec: LoadedSpec; readonly provider: ProviderDefinition },
  options: ServerOptions = {},
): Promise<RunningMock> {
  const context = new MockContext(new Contract(spec));
  const routes = routesOf(withCustomRules(provider), context);
  const router = new Router(context.contract, routes, provider.settings?.endpoint?.suffix);
  return listen((request) => {
    context.tasks.settle();
    return router.answer(request);
  }, options);
}
