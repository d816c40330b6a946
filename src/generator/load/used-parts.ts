import { own } from "../../definition/records.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { ownServer } from "../diagnostics/load-codes.js";
import { memoize } from "../util/memoize.js";
import type { LoadedSpec } from "./loaded-spec.js";
import { formatPointer, isObject } from "./pointer.js";
import { SpecNode } from "./spec-node.js";
import { atFragment, type NodeKind, referencesIn, walk } from "./walk.js";

/** Each `METHOD path` leads to the names of whatever uses that operation. */
export type OperationUsers = ReadonlyMap<string, ReadonlySet<string>>;

/** A part is an operation, the target of a `$ref`, or the schema of a parameter or a body. */
export interface UsedPart {
  readonly node: SpecNode;
  readonly kind: NodeKind;
  /** These parts hold it or refer to it. */
  readonly holders: Set<UsedPart>;
  /** Only an operation has users. */
  readonly users: Set<string>;
}

/** A provider does not read the description of replies with these statuses. */
export const FAILURE = /^[1345](?:\d\d|xx)$/i;

function unreadParts(operation: SpecNode): unknown[] {
  const failures = operation
    .child("responses")
    .children()
    .filter(({ key }) => FAILURE.test(key));
  return [operation.child("callbacks"), ...failures].map(({ value }) => value);
}

export function* usedOperations(
  root: SpecNode,
  users: OperationUsers,
): Generator<{ source: string; item: SpecNode; operation: SpecNode; names: ReadonlySet<string> }> {
  for (const [source, names] of users) {
    const space = source.indexOf(" ");
    const method = source.slice(0, space).toLowerCase();
    const written = root.descend(["paths", source.slice(space + 1)]);
    const ref = written.get(method) === undefined && written.get("$ref");
    const item = typeof ref === "string" ? atFragment(root, ref) : written;
    yield { source, item, operation: item.child(method), names };
  }
}

/** The result has each part that the used operations reach, once. */
export function usedParts(root: SpecNode, users: OperationUsers): UsedPart[] {
  const parts = new Map<unknown, UsedPart>();
  const targetOf = memoize((ref) => atFragment(root, ref));
  const reach = (node: SpecNode, kind: NodeKind, holder?: UsedPart): UsedPart | undefined => {
    if (!isObject(node.value)) return undefined;
    const part = parts.get(node.value) ?? { node, kind, holders: new Set(), users: new Set() };
    parts.set(node.value, part);
    if (holder && holder !== part) part.holders.add(holder);
    return part;
  };
  for (const { item, operation, names } of usedOperations(root, users)) {
    const part = reach(operation, "operation");
    for (const name of names) part?.users.add(name);
    for (const shared of item.child("parameters").children()) reach(shared, "parameter", part);
  }
  // The map grows while it is read, so a long chain of $refs needs no stack.
  for (const part of parts.values()) {
    const seen = new Set(part.kind === "operation" ? unreadParts(part.node) : []);
    const visit = (node: SpecNode, kind: NodeKind): void => {
      for (const { text } of referencesIn(node, kind)) reach(targetOf(text), kind, part);
      if (kind === "schema") return;
      const schema = node.child("schema");
      if (!kind.endsWith("*") && reach(schema, "schema", part)) seen.add(schema.value);
    };
    walk(part.node, part.kind, visit, seen);
  }
  return [...parts.values()];
}

export function usersOf(part: UsedPart): string[] {
  const above = new Set([part]);
  for (const each of above) for (const holder of each.holders) above.add(holder);
  return [...new Set([...above].flatMap(({ users }) => [...users]))].sort();
}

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
