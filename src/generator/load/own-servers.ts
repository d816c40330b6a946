import { own } from "../../definition/records.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { ownServer } from "../diagnostics/load-codes.js";
import type { LoadedSpec } from "./loaded-spec.js";
import { formatPointer } from "./pointer.js";
import { SpecNode } from "./spec-node.js";
import { usedOperations, type OperationUsers } from "./used-parts.js";

function urlsOf(servers: SpecNode): string[] {
  const urls = servers.children().map(({ value }) => own(value, "url"));
  return urls.filter((url) => typeof url === "string").map((url) => url.replace(/\/+$/, ""));
}

/** A provider has one endpoint, so an operation on another server gets a warning. */
export function checkOwnServers(spec: LoadedSpec, users: OperationUsers): Diagnostic[] {
  const root = new SpecNode(spec.document);
  const common = urlsOf(root.child("servers"));
  if (common.length === 0) return [];
  return [...usedOperations(root, users)].flatMap(({ source, item, operation, names }) => {
    const servers = [operation, item]
      .map((owner) => owner.child("servers"))
      .find((one) => urlsOf(one).length > 0);
    const urls = servers ? urlsOf(servers) : [];
    if (!servers || urls.some((url) => common.includes(url))) return [];
    const pointer = formatPointer(servers.path());
    const place = { pointer, location: spec.locate(pointer) };
    return [ownServer({ operation: source, urls, names: [...names] }, place)];
  });
}
