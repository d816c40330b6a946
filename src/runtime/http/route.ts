import type { ClientRequest, RequestOptions } from "node:http";
import type { TlsSettings } from "./connection.js";

/** The function opens requests to one origin, over connections that are kept alive. */
export type RequestOpener = (url: URL, options: RequestOptions) => ClientRequest;

/** The time-out is below the 5 s after which many servers close an idle connection. */
const AGENT = { keepAlive: true, timeout: 4000 };

/** Only the modules that this origin needs are loaded. */
export async function openRoute(
  origin: URL,
  tls: TlsSettings | undefined,
  isDirect = false,
): Promise<RequestOpener> {
  const isSecure = origin.protocol === "https:";
  const { request, Agent } = await (isSecure ? import("node:https") : import("node:http"));
  const secure = isSecure && tls ? (await import("./tls.js")).tlsOptions(tls) : {};
  const hasProxy =
    !isDirect && Object.keys(process.env).some((name) => /^(https?|all)_proxy$/i.test(name));
  const proxy = hasProxy ? await (await import("./proxy.js")).proxyAgent(origin, AGENT) : undefined;
  const agent = proxy ?? new Agent(AGENT);
  return (url, options) => request(url, { ...options, ...secure, agent });
}
