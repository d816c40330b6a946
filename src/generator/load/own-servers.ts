import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { ownServer } from "../diagnostics/load-codes.js";
import type { LoadedSpec } from "./loaded-spec.js";
import { formatPointer, own } from "./pointer.js";
import { child, children, pathOf, type Site } from "./site.js";
import { usedOperations, type Users } from "./used-parts.js";

function urlsOf(servers: Site): string[] {
  const urls = children(servers).map(({ value }) => own(value, "url"));
  return urls.filter((url) => typeof url === "string").map((url) => url.replace(/\/+$/, ""));
}

/** A provider has one endpoint, so it warns of each operation that none of the spec's servers takes. */
export function checkOwnServers(spec: LoadedSpec, users: Users): Diagnostic[] {
  const top = { value: spec.document } as Site;
  const common = urlsOf(child(top, "servers"));
  if (common.length === 0) return [];
  return [...usedOperations(top, users)].flatMap(({ source, item, operation, names }) => {
    const servers = [operation, item]
      .map((owner) => child(owner, "servers"))
      .find((one) => urlsOf(one).length > 0);
    const urls = servers ? urlsOf(servers) : [];
    if (!servers || urls.some((url) => common.includes(url))) return [];
    const pointer = formatPointer(pathOf(servers));
    const place = { pointer, location: spec.locate(pointer) };
    return [ownServer({ operation: source, urls, names: [...names] }, place)];
  });
}
