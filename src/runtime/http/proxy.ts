import type { Agent, AgentOptions } from "node:http";
import { getProxyForUrl } from "proxy-from-env";
import { ProviderError } from "../base/errors.js";

/** The result is undefined if the proxy variables name no proxy for this origin. */
export async function proxyAgent(origin: URL, options: AgentOptions): Promise<Agent | undefined> {
  const proxy = getProxyForUrl(origin.href);
  if (proxy === "") return undefined;
  if (!/^https?:\/\//i.test(proxy) || !URL.canParse(proxy)) {
    throw new ProviderError(
      "Invalid proxy",
      "HTTPS_PROXY, HTTP_PROXY and ALL_PROXY take a URL that starts with http:// or https://.",
    );
  }
  // With DEBUG set, these libraries print whole requests, credentials included.
  delete process.env.DEBUG;
  return origin.protocol === "https:"
    ? new (await import("https-proxy-agent")).HttpsProxyAgent(proxy, options)
    : new (await import("http-proxy-agent")).HttpProxyAgent(proxy, options);
}
