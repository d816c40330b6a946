import { own } from "../../definition/records.js";
import type { RawObject } from "./pointer.js";
import type { SpecNode } from "./spec-node.js";

/** The owner is the document, or an operation that may have `schemes` of its own. */
export function putServers(root: SpecNode, owner: SpecNode): void {
  const { host, basePath } = root.value as RawObject;
  const schemes = owner.child("schemes");
  // An overlay may have added `servers` already.
  if ([root, owner].some(({ value }) => own(value, "servers") !== undefined)) return;
  const base = typeof basePath === "string" ? basePath.replace(/^\/?/, "/") : "";
  if (typeof host !== "string" || host === "") {
    if (base !== "" && owner === root) root.put("servers", root.child("basePath"), [{ url: base }]);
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
  if (owner === root) {
    const web = offered.filter((scheme) => scheme.startsWith("http"));
    root.put("servers", root.child("host"), servers(web.length > 0 ? web : ["https"]));
  } else if (offered.length > 0) {
    owner.put("servers", schemes, servers(offered));
  }
}
