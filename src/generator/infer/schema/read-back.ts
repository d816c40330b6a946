import { HANDLES } from "../../../definition/words.js";
import type { FlatSchema } from "./flat-schema.js";
import { setFormatOf } from "./foreign-keys.js";
import { align, asReference, elementOf, holderOf, nestedHolderOf } from "./replies.js";
import type { SchemaReader } from "./schema-reader.js";
import { canNeverMatch } from "./spellings.js";
import {
  isScalarKind,
  leadOf,
  mapSides,
  typeKindOf,
  type PendingField,
  type BodySchemas,
  type ValueSchemas,
} from "./value-schemas.js";

const NOTHING = { options: {}, reasons: [] };

export interface FieldReadBack extends Pick<PendingField, "options" | "reasons"> {
  readonly sides: BodySchemas & Pick<ValueSchemas, "unordered">;
  readonly details?: FlatSchema;
}

/** `reply` is the field's schema in the reply, if it has one there. */
export function readBack(
  reader: SchemaReader,
  object: ValueSchemas,
  wire: string,
  inputs: BodySchemas,
  reply: FlatSchema | undefined,
): FieldReadBack {
  const input = leadOf(inputs);
  const from = (readFrom: string[], holder: FlatSchema, sides = inputs): FieldReadBack => {
    const both = [holder, elementOf(reader, holder)];
    const hasKeys = both.some(({ extensions }) => extensions.get("x-identifying-keys")?.length);
    return {
      sides: { ...sides, unordered: hasKeys || setFormatOf(reader, both) !== undefined },
      options: { readFrom },
      reasons: [`read from ${readFrom.join(".") || "the whole reply"} (a guess)`],
    };
  };
  const kept = (why: string): FieldReadBack => ({
    sides: inputs,
    options: { returned: false },
    reasons: [`not read back: ${why}`],
  });

  if (!reply) {
    if (!object.read) return { ...NOTHING, sides: inputs };
    // A request may send flat what a reply keeps in `attributes`.
    const content = reader.edition >= 2 ? object.read.properties.get("attributes") : undefined;
    const inner = content && reader.flatten(content).properties.get(wire);
    const isScalarCopy =
      inner &&
      isScalarKind(typeKindOf(reader, input)) &&
      typeKindOf(reader, reader.flatten(inner)) === typeKindOf(reader, input);
    if (isScalarCopy) return from(["attributes", wire], reader.flatten(inner));
    const moved = reader.edition >= 2 ? atOtherLevel(reader, object, wire, input) : undefined;
    if (moved) return { ...from(moved.path, moved.read), sides: { ...inputs, read: moved.read } };
    const path = nestedHolderOf(reader, wire, input, object.read);
    const holder = path?.[0] === undefined ? undefined : object.read.properties.get(path[0]);
    return path && holder ? from(path, reader.flatten(holder)) : kept("no reply has it");
  }
  const read =
    reader.edition >= 2 && canNeverMatch(input, reply) ? undefined : align(reader, input, reply);
  if (read) return { ...NOTHING, sides: { ...inputs, read: object.read && read } };

  const shapes = [input, reply].map((schema) => typeKindOf(reader, schema));
  if (shapes.includes("string") && shapes.includes("number")) {
    // The same digits, with or without quotes.
    const isDuration = input.keywords.get("format") === "duration" && reader.edition >= 2;
    return {
      ...NOTHING,
      sides: { ...inputs, read: reply },
      details: isDuration ? undefined : reply,
    };
  }
  const narrowed = mapSides(inputs, (one) => asReference(reader, wire, one, reply) ?? one);
  const holder = holderOf(reader, wire, leadOf(narrowed), reply);
  const found =
    holder === undefined
      ? kept("replies give another type")
      : from([wire, holder], reply, narrowed);
  return { ...found, details: reply };
}

/** A read may show under one key what a request sends flat, or flat what it sends under one key. */
function atOtherLevel(
  reader: SchemaReader,
  { top, read, create, update }: ValueSchemas,
  wire: string,
  input: FlatSchema,
): { path: string[]; read: FlatSchema } | undefined {
  const sent = [...((create ?? update)?.properties.keys() ?? [])];
  if (!top || !read) return undefined;
  const holdsMost = ({ properties }: FlatSchema, names: readonly string[]): boolean =>
    names.length > 1 && 2 * names.filter((name) => properties.has(name)).length > names.length;
  if (sent.some((name) => read.properties.has(name) && !HANDLES.includes(name.toLowerCase())))
    return undefined;
  // Any two objects may share an id and a type.
  const own = [...input.properties.keys()].filter((name) => !/^(id|type)$/i.test(name));
  if (holdsMost(read, own)) return { path: [], read };
  const [only, ...others] = [...read.properties].flatMap(([key, ref]) => {
    const holder = reader.flatten(ref);
    const field = holdsMost(holder, sent) && holder.properties.get(wire);
    const shown = field ? align(reader, input, reader.flatten(field)) : undefined;
    return shown && !shown.writeOnly ? [{ path: [key, wire], read: shown }] : [];
  });
  return others.length === 0 ? only : undefined;
}
