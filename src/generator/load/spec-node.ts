import { own } from "../../definition/records.js";
import type { SourceLocation } from "../diagnostics/diagnostic.js";
import { MAX_COPIED_VALUES, MAX_DEPTH, pastLimit } from "./limits.js";
import { formatPointer, isContainer, type KeyPath, setOwn } from "./pointer.js";
import type { SourceFile } from "./source-file.js";

interface Origin {
  readonly source: SourceFile;
  readonly path: string[];
}

/** Only a child that was `put` has an entry. Any other was written right under its parent. */
const movedOrigins = new WeakMap<object, Map<string, Origin>>();

/** A node is a value in a document. It knows its path, and where its author wrote it. */
export class SpecNode {
  constructor(
    readonly value: unknown,
    readonly parent?: SpecNode,
    readonly key = "",
    /** Only a root has a source, and it needs one only if an origin is asked for. */
    private readonly source?: SourceFile,
  ) {}

  static rootOf(source: SourceFile): SpecNode {
    return new SpecNode(source.data, undefined, "", source);
  }

  get(key: string): unknown {
    return own(this.value, key);
  }

  child(key: string): SpecNode {
    return new SpecNode(this.get(key), this, key);
  }

  descend(path: KeyPath): SpecNode {
    return path.reduce<SpecNode>((node, key) => node.child(key), this);
  }

  children(): SpecNode[] {
    return isContainer(this.value) ? Object.keys(this.value).map((key) => this.child(key)) : [];
  }

  withValue(value: unknown): SpecNode {
    return new SpecNode(value, this.parent, this.key, this.source);
  }

  path(): string[] {
    return this.parent ? [...this.parent.path(), this.key] : [];
  }

  origin(): Origin {
    if (!this.parent) return { source: this.source as SourceFile, path: [] };
    const moved = movedOrigins.get(this.parent.value as object)?.get(this.key);
    if (moved) return { source: moved.source, path: [...moved.path] };
    const origin = this.parent.origin();
    origin.path.push(this.key);
    return origin;
  }

  location(): SourceLocation {
    const { source, path } = this.origin();
    return source.locate(formatPointer(path));
  }

  /** A scalar comes back as its author typed it. */
  text(): string {
    if (isContainer(this.value)) return JSON.stringify(this.value);
    const { source, path } = this.origin();
    return source.spelling(formatPointer(path)) ?? String(this.value);
  }

  /** The new child takes the origin of `from`, and by default also its value. */
  put(key: string, from: SpecNode, value = from.value): SpecNode {
    const holder = this.value as object;
    const origins = movedOrigins.get(holder) ?? new Map<string, Origin>();
    movedOrigins.set(holder, origins.set(key, from.origin()));
    setOwn(holder, key, value);
    return this.child(key);
  }

  append(from: SpecNode, value = from.value): SpecNode {
    return this.put(String((this.value as unknown[]).length), from, value);
  }

  ensureObject(key: string, from: SpecNode): SpecNode {
    return isContainer(this.get(key)) ? this.child(key) : this.put(key, from, {});
  }

  /** The items that stay in a list keep their origins. */
  removeKeys(keys: Iterable<string>): void {
    const holder = this.value as object;
    if (!Array.isArray(holder)) {
      for (const key of keys) Reflect.deleteProperty(holder, key);
      return;
    }
    const removed = new Set(keys);
    const kept = this.children().filter(({ key }) => !removed.has(key));
    movedOrigins.set(holder, new Map(kept.map((item, index) => [String(index), item.origin()])));
    holder.length = 0;
    for (const { value } of kept) holder.push(value);
  }
}

/** A copier copies the value at `from`, for a place at or just under `into`. */
export type Copier = (from: SpecNode, into: SpecNode) => unknown;

/** All copies of one copier share one budget. */
export function createCopier(): Copier {
  let copied = 0;
  const copy = (value: unknown, depth: number, from: SpecNode): unknown => {
    if (++copied > MAX_COPIED_VALUES) throw pastLimit("copies", from.location());
    if (!isContainer(value)) return value;
    if (depth > MAX_DEPTH) throw pastLimit("depth", from.location());
    if (Array.isArray(value)) return value.map((item) => copy(item, depth + 1, from));
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, copy(item, depth + 1, from)]),
    );
  };
  return (from, into) => copy(from.value, into.path().length, from);
}
