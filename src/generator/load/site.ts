import type { SourceLocation } from "../diagnostics/diagnostic.js";
import { MAX_COPIED_VALUES, MAX_DEPTH, pastLimit } from "./limits.js";
import { formatPointer, isContainer, own, type Path, setOwn } from "./pointer.js";
import type { SourceFile } from "./source-file.js";

/** Where a value was written. */
export interface Origin {
  readonly source: SourceFile;
  readonly path: Path;
}

/** A value, and the way to it from the top of a tree. */
export type Site =
  | { readonly value: unknown; readonly parent: Site; readonly key: string }
  | { readonly value: unknown; readonly parent?: undefined; readonly source: SourceFile };

/**
 * A child was written right under its parent, unless it was `put` there. So a document that
 * nothing rearranges pays nothing for being traceable.
 */
const placed = new WeakMap<object, Map<string, Origin>>();

export function topOf(source: SourceFile): Site {
  return { value: source.data, source };
}

export function child(parent: Site, key: string): Site {
  return { value: own(parent.value, key), parent, key };
}

export function descend(site: Site, path: Path): Site {
  return path.reduce(child, site);
}

export function children(site: Site): (Site & { key: string })[] {
  if (!isContainer(site.value)) return [];
  return Object.entries(site.value).map(([key, value]) => ({ value, parent: site, key }));
}

export function pathOf(site: Site): string[] {
  return site.parent ? [...pathOf(site.parent), site.key] : [];
}

export function originOf(site: Site): Origin {
  if (!site.parent) return { source: site.source, path: [] };
  const holder = site.parent.value;
  const moved = isContainer(holder) ? placed.get(holder)?.get(site.key) : undefined;
  if (moved) return moved;
  const { source, path } = originOf(site.parent);
  return { source, path: [...path, site.key] };
}

export function locationOf(site: Site): SourceLocation {
  const { source, path } = originOf(site);
  return source.locate(formatPointer(path));
}

/** A scalar as its author typed it. */
export function textOf(site: Site): string {
  if (isContainer(site.value)) return JSON.stringify(site.value);
  const { source, path } = originOf(site);
  return source.spelling(formatPointer(path)) ?? String(site.value);
}

/** Sets a child that stands for what is written at `from`: by default, that very value. */
export function put(parent: Site, key: string, from: Site, value = from.value): Site {
  const holder = parent.value as object;
  const origin = originOf(from);
  setOwn(holder, key, value);
  placed.set(holder, (placed.get(holder) ?? new Map<string, Origin>()).set(key, origin));
  return { value, parent, key };
}

export function append(list: Site, from: Site, value = from.value): Site {
  return put(list, String((list.value as unknown[]).length), from, value);
}

/** The object at a key, made if it is not there. */
export function ensureObject(parent: Site, key: string, from: Site): Site {
  const existing = child(parent, key);
  return isContainer(existing.value) ? existing : put(parent, key, from, {});
}

/** The items that stay in a list keep their origins. */
export function removeKeys(site: Site, keys: Iterable<string>): void {
  const holder = site.value as object;
  if (!Array.isArray(holder)) {
    for (const key of keys) Reflect.deleteProperty(holder, key);
    return;
  }
  const removed = new Set(keys);
  const kept = children(site).filter(({ key }) => !removed.has(key));
  placed.set(holder, new Map(kept.map((item, index) => [String(index), originOf(item)])));
  holder.length = 0;
  for (const { value } of kept) holder.push(value);
}

/** Copies the value at `from`, for a place at or just under `into`. */
export type Copier = (from: Site, into: Site) => unknown;

/** All copies of one copier share one budget. */
export function createCopier(): Copier {
  let copied = 0;
  const copy = (value: unknown, depth: number, from: Site): unknown => {
    if (++copied > MAX_COPIED_VALUES) throw pastLimit("copies", locationOf(from));
    if (!isContainer(value)) return value;
    if (depth > MAX_DEPTH) throw pastLimit("depth", locationOf(from));
    if (Array.isArray(value)) return value.map((item) => copy(item, depth + 1, from));
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, copy(item, depth + 1, from)]),
    );
  };
  return (from, into) => copy(from.value, pathOf(into).length, from);
}
