import { now } from "../base/clock.js";
import { unlessAborted } from "../base/deadline.js";
import { ProviderError } from "../base/errors.js";
import type { ApiClient } from "../http/types.js";
import type { ConfiguredProvider } from "../modules.js";
import { runHook } from "./guard.js";
import type { ProviderHooks } from "./types.js";
import { senderFor } from "./wire-hooks.js";

interface Session {
  readonly client: ApiClient;
  readonly renewAt: number;
}

/** A token is renewed when this share of its life has passed. */
const USED_LIFE = 0.75;

/** Parallel requests share one login. A request that gets a 401 is sent once more, with a new token. */
export function withLogin(
  plain: ApiClient,
  login: NonNullable<ProviderHooks["login"]>,
  { settings, secrets, withToken }: ConfiguredProvider,
): ApiClient {
  let session: Session | undefined;
  let opening: Promise<Session> | undefined;

  const send = senderFor(() => plain, { secrets });

  async function open(): Promise<Session> {
    const result = await runHook("login", { secrets }, () => login({ settings, send }));
    if (!result) return (session = { client: plain, renewAt: Infinity });
    if (!result.token) throw new ProviderError("The hook login failed", "It gave no token.");
    const lifeMs = Number(String(result.expiresInSeconds)) * 1000 || Infinity;
    return (session = { client: withToken(result.token), renewAt: now() + lifeMs * USED_LIFE });
  }

  async function current(signal: AbortSignal | undefined): Promise<Session> {
    if (session && now() < session.renewAt) return session;
    opening ??= open().finally(() => (opening = undefined));
    return signal ? unlessAborted(opening, signal, "The login had not ended.") : opening;
  }

  return {
    ...plain,
    async send(request) {
      const used = await current(request.signal);
      const reply = await used.client.send(request);
      if (reply.status !== 401 || reply.isInDoubt || used.client === plain) return reply;
      if (session === used) session = undefined;
      return (await current(request.signal)).client.send(request);
    },
  };
}
