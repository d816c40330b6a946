import { invalidExtension } from "../../diagnostics/schema-codes.js";
import type { Context } from "./context.js";
import type { FlatSchema } from "./flat-schema.js";
import { attributeName } from "./names.js";
import { child, type SchemaRef } from "./schema-ref.js";
import { mapSides, schemasOf, type Field, type Sides } from "./slot.js";

/** The nested fields that `lift: true` makes top-level attributes, named by their dotted paths. */
export class Lifts {
  readonly #paths = new Map<string, readonly string[]>();
  /** The author's, and `ignore` for the fields that values were lifted out of. */
  readonly overrides: ReadonlyMap<string, SchemaRef>;

  constructor(
    private readonly context: Context,
    stated: ReadonlyMap<string, SchemaRef> = new Map(),
  ) {
    const emptied = new Map<string, SchemaRef>();
    for (const [text, ref] of stated) {
      const [outer = "", ...below] = text.split(".");
      if (child(ref, "lift").node !== true || below.length === 0) continue;
      this.#paths.set(text, [outer, ...below]);
      emptied.set(outer, { node: { ignore: true }, pointer: ref.pointer });
    }
    this.overrides = new Map([...emptied, ...stated]);
  }

  addTo(bodies: Sides): Sides {
    if (this.#paths.size === 0) return bodies;
    const sides = mapSides(bodies, (body) => {
      const lifted = [...this.#paths].flatMap(([text, path]) => {
        const ref = this.#at(body, path);
        return ref ? [[text, ref] as const] : [];
      });
      return { ...body, properties: new Map([...body.properties, ...lifted]) };
    });
    for (const text of this.#paths.keys()) {
      if (schemasOf(sides).some(({ properties }) => properties.has(text))) continue;
      const problem = `"${text}" is no path of fields through objects`;
      const pointer = this.overrides.get(text)?.pointer ?? "#";
      this.context.report(invalidExtension, { key: "lift", problem }, pointer);
    }
    return sides;
  }

  /** Puts a lifted field back at its place on the wire. */
  place(field: Field): Field {
    const wirePath = this.#paths.get(field.wire);
    if (!wirePath) return field;
    const { readFrom } = field.options;
    const isNamed = field.namedAt !== undefined || field.derived;
    return {
      ...field,
      wanted: isNamed ? field.wanted : attributeName(wirePath.at(-1) ?? ""),
      options: {
        ...field.options,
        wirePath,
        ...(readFrom && { readFrom: [...wirePath, ...readFrom.slice(1)] }),
      },
    };
  }

  #at(body: FlatSchema, [step = "", ...below]: readonly string[]): SchemaRef | undefined {
    const ref = body.properties.get(step);
    return ref && below.length > 0 ? this.#at(this.context.reader.flatten(ref), below) : ref;
  }
}
