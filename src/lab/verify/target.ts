import { mapRecord } from "../../definition/records.js";
import type { HclObject } from "../../generator/samples/index.js";
import { providerUnusable } from "../../generator/diagnostics/lab-codes.js";
import type { Literal } from "../../definition/json.js";
import { type ApiClient, connectionFor, createClient, ProviderError } from "../../runtime/api.js";
import { fromLiteral, type JsonObject } from "../../runtime/values/index.js";
import { variableFor } from "../../runtime/schemas.js";
import { serveMock } from "../mock/index.js";
import type { GivenValues } from "../sandbox/index.js";
import type { Generated } from "./generated.js";

/** A run writes to this API. */
export interface VerifyTarget {
  /** The provider block gets these arguments. */
  readonly settings: HclObject;
  readonly env: NodeJS.ProcessEnv;
  /** A direct call takes its credentials by this. */
  readonly access: Parameters<typeof connectionFor>[0];
  /** A direct call ignores the proxy variables. */
  readonly isDirect?: boolean;
  close(): Promise<void>;
}

/** Credentials come from the provider's environment variables. */
export function serverTarget(
  { name, provider }: Generated,
  endpoint: string,
  given: GivenValues,
): VerifyTarget {
  return {
    settings: { ...given, endpoint },
    env: process.env,
    access: { ...provider, name },
    close: () => Promise.resolve(),
  };
}

/** The author's credentials stay out of it: with an OAuth client, the provider would sign in. */
export async function mockTarget(generated: Generated, given: GivenValues): Promise<VerifyTarget> {
  const { name, provider } = generated;
  const mock = await serveMock(generated);
  const prefix = variableFor(name, "");
  const stated = Object.values(provider.settings ?? {}).flatMap(({ env = [] }) => env);
  const inherited = Object.entries(process.env).filter(
    ([key]) =>
      key === "PATH" ||
      !(key.startsWith(prefix) || stated.includes(key) || /^(https?|all)_proxy$/i.test(key)),
  );
  // Digits fit a parameter of any type.
  const globals = mapRecord(
    provider.globals ?? {},
    (global, key) => given[key] ?? global.default ?? "1",
  );
  return {
    settings: { ...globals, endpoint: mock.url, max_retries: 1, requests_per_second: 0 },
    env: Object.fromEntries(inherited),
    access: { name: `${name}-on-mock`, globals: provider.globals },
    isDirect: true,
    close: () => mock.close(),
  };
}

/** The client has the provider's settings. It throws a `DiagnosticError` if they are wrong. */
export function directClient(
  { settings, access, isDirect }: VerifyTarget,
  abandon: AbortSignal,
): ApiClient {
  try {
    const config = fromLiteral(settings as Literal) as JsonObject;
    return createClient({ ...connectionFor(access, config), isDirect }, abandon);
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    throw providerUnusable.asError({ reason: `${error.summary}: ${error.detail}` });
  }
}
