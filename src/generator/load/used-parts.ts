import { memoize } from "../util/memoize.js";
import { isObject, own } from "./pointer.js";
import { child, children, descend, type Site } from "./site.js";
import { atFragment, type Kind, referencesIn, walk } from "./walk.js";

/** What uses each operation, by `METHOD path`. */
export type Users = ReadonlyMap<string, ReadonlySet<string>>;

/** An operation, or what a `$ref` or a schema's place marks off from what holds it. */
export interface Part {
  readonly site: Site;
  readonly kind: Kind;
  /** The parts that hold it or refer to it. */
  readonly holders: Set<Part>;
  /** Of an operation. */
  readonly users: Set<string>;
}

/** The statuses of replies whose description is nothing to a provider. */
export const FAILURE = /^[1345](?:\d\d|xx)$/i;

function unreadParts(operation: Site): unknown[] {
  const failures = children(child(operation, "responses")).filter(({ key }) => FAILURE.test(key));
  return [child(operation, "callbacks"), ...failures].map(({ value }) => value);
}

/** Each operation with its path item. */
export function* usedOperations(
  top: Site,
  users: Users,
): Generator<{ source: string; item: Site; operation: Site; names: ReadonlySet<string> }> {
  for (const [source, names] of users) {
    const space = source.indexOf(" ");
    const method = source.slice(0, space).toLowerCase();
    const written = descend(top, ["paths", source.slice(space + 1)]);
    const ref = own(written.value, method) === undefined && own(written.value, "$ref");
    const item = typeof ref === "string" ? atFragment(top, ref) : written;
    yield { source, item, operation: child(item, method), names };
  }
}

/** All of a loaded document that those operations reach, each part once. */
export function usedParts(top: Site, users: Users): Part[] {
  const parts = new Map<unknown, Part>();
  const targetOf = memoize((ref) => atFragment(top, ref));
  const reach = (site: Site, kind: Kind, holder?: Part): Part | undefined => {
    if (!isObject(site.value)) return undefined;
    const part = parts.get(site.value) ?? newPart(site, kind);
    parts.set(site.value, part);
    if (holder && holder !== part) part.holders.add(holder);
    return part;
  };
  for (const { item, operation, names } of usedOperations(top, users)) {
    const part = reach(operation, "operation");
    for (const name of names) part?.users.add(name);
    for (const shared of children(child(item, "parameters"))) reach(shared, "parameter", part);
  }
  // The map grows while it is read, so a long chain of $refs needs no stack.
  for (const part of parts.values()) {
    const seen = new Set(part.kind === "operation" ? unreadParts(part.site) : []);
    const visit = (site: Site, kind: Kind): void => {
      for (const { text } of referencesIn(site, kind)) reach(targetOf(text), kind, part);
      if (kind === "schema") return;
      const schema = child(site, "schema");
      if (!kind.endsWith("*") && reach(schema, "schema", part)) seen.add(schema.value);
    };
    walk(part.site, part.kind, visit, seen);
  }
  return [...parts.values()];
}

function newPart(site: Site, kind: Kind): Part {
  return { site, kind, holders: new Set(), users: new Set() };
}

export function usersOf(part: Part): string[] {
  const above = new Set([part]);
  for (const each of above) for (const holder of each.holders) above.add(holder);
  return [...new Set([...above].flatMap(({ users }) => [...users]))].sort();
}
