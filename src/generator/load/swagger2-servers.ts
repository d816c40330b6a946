import { type JsonObject, own } from "./pointer.js";
import { child, put, type Site } from "./site.js";

/** Gives `servers` to the document, or to an operation that has `schemes` of its own. */
export function putServers(top: Site, owner: Site): void {
  const { host, basePath } = top.value as JsonObject;
  const schemes = child(owner, "schemes");
  // An overlay may have added `servers` already.
  if ([top, owner].some(({ value }) => own(value, "servers") !== undefined)) return;
  const base = typeof basePath === "string" ? basePath.replace(/^\/?/, "/") : "";
  if (typeof host !== "string" || host === "") {
    if (base !== "" && owner === top) put(top, "servers", child(top, "basePath"), [{ url: base }]);
    return;
  }
  // The first server becomes the default, so https leads.
  const offered = ["https", "http", "wss", "ws"].filter((one) =>
    [schemes.value].flat().includes(one),
  );
  const servers = (chosen: readonly string[]): object[] =>
    chosen.map((scheme) => ({
      url: (host.includes("://") ? host : `${scheme}://${host}`).replace(/\/$/, "") + base,
    }));
  if (owner === top) {
    const web = offered.filter((scheme) => scheme.startsWith("http"));
    put(top, "servers", child(top, "host"), servers(web.length > 0 ? web : ["https"]));
  } else if (offered.length > 0) {
    put(owner, "servers", schemes, servers(offered));
  }
}
