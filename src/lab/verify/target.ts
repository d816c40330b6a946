import { mapRecord } from "../../definition/records.js";
import type { HclObject } from "../../generator/samples/index.js";
import { variableFor } from "../../runtime/schemas.js";
import { serveMock } from "../mock/index.js";
import type { GivenValues } from "../sandbox/index.js";
import type { Generated } from "./generated.js";

/** The API that a run writes to. */
export interface VerifyTarget {
  /** The provider block. */
  readonly settings: HclObject;
  readonly env: NodeJS.ProcessEnv;
  close(): Promise<void>;
}

/** Credentials come from the provider's environment variables. */
export function serverTarget(endpoint: string, given: GivenValues): VerifyTarget {
  return { settings: { ...given, endpoint }, env: process.env, close: () => Promise.resolve() };
}

/** The author's credentials stay out of it: with an OAuth client, the provider would sign in. */
export async function mockTarget(generated: Generated, given: GivenValues): Promise<VerifyTarget> {
  const { name, provider } = generated;
  const mock = await serveMock(generated);
  const prefix = variableFor(name, "");
  const inherited = Object.entries(process.env).filter(
    ([key]) => key === "PATH" || !(key.startsWith(prefix) || /^(https?|all)_proxy$/i.test(key)),
  );
  // Digits fit a parameter of any type.
  const globals = mapRecord(
    provider.globals ?? {},
    (global, key) => given[key] ?? global.default ?? "1",
  );
  return {
    settings: { ...globals, endpoint: mock.url, max_retries: 1, requests_per_second: 0 },
    env: Object.fromEntries(inherited),
    close: () => mock.close(),
  };
}
