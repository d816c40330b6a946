import type { SchemaContext } from "./context.js";
import type { SchemaRef } from "./schema-ref.js";

export interface PendingOverride {
  readonly path: string;
  readonly rest: string;
  readonly ref: SchemaRef;
}

export interface Routes {
  readonly direct: ReadonlyMap<string, SchemaRef>;
  readonly below: ReadonlyMap<string, readonly PendingOverride[]>;
  readonly unrouted: readonly PendingOverride[];
}

/** Each entry of a resource's `attributes` is taken down to its field. */
export class Overrides {
  readonly all: readonly PendingOverride[];
  readonly #matched = new Set<string>();
  /** These paths exist where an entry's path went astray. */
  readonly #neighbours = new Map<string, string[]>();

  constructor(byPath: ReadonlyMap<string, SchemaRef> = new Map()) {
    this.all = [...byPath].map(([path, ref]) => ({ path, rest: path, ref }));
  }

  route(pending: readonly PendingOverride[], wires: readonly string[]): Routes {
    const direct = new Map<string, SchemaRef>();
    const below = new Map<string, PendingOverride[]>();
    const unrouted: PendingOverride[] = [];
    for (const override of pending) {
      const { path, rest, ref } = override;
      const [wire] = wires
        .filter((name) => rest === name || rest.startsWith(`${name}.`))
        .sort((a, b) => b.length - a.length);
      if (wire === rest) {
        direct.set(wire, ref);
        this.#matched.add(path);
      } else if (wire !== undefined) {
        const deeper = { path, rest: rest.slice(wire.length + 1), ref };
        below.set(wire, [...(below.get(wire) ?? []), deeper]);
      } else {
        const head = path.slice(0, path.length - rest.length);
        const tail = rest.replace(/^[^.]*/, "");
        const paths = wires.map((name) => head + name + (name.includes(".") ? "" : tail));
        this.#neighbours.set(path, [...(this.#neighbours.get(path) ?? []), ...paths]);
        unrouted.push(override);
      }
    }
    return { direct, below, unrouted };
  }

  reportUnmatched(context: SchemaContext, excused?: ReadonlySet<string>): void {
    for (const { path, ref } of this.all) {
      if (this.#matched.has(path) || excused?.has(path)) continue;
      context.reportUnknownField("attributes", path, this.#neighbours.get(path) ?? [], ref.pointer);
    }
  }
}
