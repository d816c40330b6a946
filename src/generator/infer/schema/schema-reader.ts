import { EDITION } from "../edition.js";
import type { ConfiguredSpec } from "../origin.js";
import type { FlatSchema } from "./flat-schema.js";
import { Flattener } from "./flatten.js";
import { resolve, type Resolved, type SchemaRef } from "./schema-ref.js";

/** A reader remembers the schemas of its spec, so make one and share it. */
export class SchemaReader {
  readonly #flattener: Flattener;
  readonly #flat = new Map<unknown, FlatSchema>();
  readonly #allProperties = new WeakMap<FlatSchema, ReadonlyMap<string, SchemaRef>>();

  constructor(
    readonly spec: ConfiguredSpec,
    readonly edition = EDITION,
  ) {
    this.#flattener = new Flattener(spec.document, edition);
  }

  resolve(ref: SchemaRef): Resolved {
    return resolve(this.spec.document, ref);
  }

  flatten(ref: SchemaRef): FlatSchema {
    let flat = this.#flat.get(ref.node);
    if (!flat) this.#flat.set(ref.node, (flat = this.#flattener.flatten(ref)));
    return flat;
  }

  /** The properties of all variants count too. The first declaration of a name wins. */
  allProperties(schema: FlatSchema): ReadonlyMap<string, SchemaRef> {
    if (!schema.union) return schema.properties;
    const known = this.#allProperties.get(schema);
    if (known) return known;
    const properties = new Map<string, SchemaRef>();
    const schemas = new Set([schema]);
    for (const { properties: own, union } of schemas) {
      for (const [name, ref] of own) if (!properties.has(name)) properties.set(name, ref);
      for (const variant of union?.variants ?? []) schemas.add(this.flatten(variant.schema));
    }
    this.#allProperties.set(schema, properties);
    return properties;
  }
}
