import type { SchemaContext } from "./context.js";
import type { FlatSchema } from "./flat-schema.js";
import { attributeName } from "./names.js";
import type { FieldDecision } from "./request.js";
import { SchemaReader } from "./schema-reader.js";
import { child, type SchemaRef } from "./schema-ref.js";
import { mapSides, schemasOf, type PendingField, type BodySchemas } from "./value-schemas.js";

/** `lift: true` makes a nested field a top-level attribute, whose wire name is its dotted path. */
export class Lifts {
  readonly #paths = new Map<string, readonly string[]>();
  /** A field that values were lifted out of gives no attribute of its own. */
  readonly decisions = new Map<string, FieldDecision>();

  constructor(private readonly stated: ReadonlyMap<string, SchemaRef> = new Map()) {
    for (const [text, ref] of stated) {
      const [outer = "", ...below] = text.split(".");
      if (child(ref, "lift").node !== true || below.length === 0) continue;
      this.#paths.set(text, [outer, ...below]);
      this.decisions.set(outer, { setting: "ignore", reason: `${text} is lifted out of it` });
    }
  }

  addTo(context: SchemaContext, bodies: BodySchemas): BodySchemas {
    if (this.#paths.size === 0) return bodies;
    const sides = mapSides(bodies, (body) => {
      const lifted = [...this.#paths].flatMap(([text, path]) => {
        const ref = fieldAt(context.reader, body, path);
        return ref ? [[text, ref] as const] : [];
      });
      return { ...body, properties: new Map([...body.properties, ...lifted]) };
    });
    for (const text of this.#paths.keys()) {
      if (schemasOf(sides).some(({ properties }) => properties.has(text))) continue;
      const problem = `"${text}" is no path of fields through objects`;
      const pointer = this.stated.get(text)?.pointer ?? "#";
      context.reportInvalid("lift", problem, pointer);
    }
    return sides;
  }

  /** A lifted field gets back its place on the wire. */
  place(field: PendingField): PendingField {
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
}

function fieldAt(
  reader: SchemaReader,
  body: FlatSchema,
  path: readonly string[],
): SchemaRef | undefined {
  const ref = body.properties.get(path[0] ?? "");
  return ref && path.length > 1 ? fieldAt(reader, reader.flatten(ref), path.slice(1)) : ref;
}
