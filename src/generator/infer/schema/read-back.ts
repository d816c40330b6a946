import type { FlatSchema } from "./flat-schema.js";
import { align, asReference, elementOf, holderOf, nestedHolderOf } from "./replies.js";
import type { SchemaReader } from "./schema-reader.js";
import {
  extensionsOf,
  leadOf,
  mapSides,
  shapeOf,
  type Field,
  type Sides,
  type Slot,
} from "./slot.js";

const NOTHING = { options: {}, reasons: [] };

export interface ReadBack extends Pick<Field, "options" | "reasons"> {
  readonly sides: Sides & Pick<Slot, "unordered">;
  /** The reply's schema, where it has another type. */
  readonly details?: FlatSchema;
}

/** How a written field comes back, given its schema in the reply, if it has one. */
export function readBack(
  reader: SchemaReader,
  object: Slot,
  wire: string,
  inputs: Sides,
  reply: FlatSchema | undefined,
): ReadBack {
  const input = leadOf(inputs);
  const from = (readFrom: string[], holder: FlatSchema, sides = inputs): ReadBack => {
    const list = { create: holder, update: elementOf(reader, holder) };
    return {
      sides: { ...sides, unordered: extensionsOf(list, "x-identifying-keys").length > 0 },
      options: { readFrom },
      reasons: [`read from ${readFrom.join(".")} (a guess)`],
    };
  };
  const kept = (why: string): ReadBack => ({
    sides: inputs,
    options: { returned: false },
    reasons: [`not read back: ${why}`],
  });

  if (!reply) {
    if (!object.read) return { ...NOTHING, sides: inputs };
    const path = nestedHolderOf(reader, wire, input, object.read);
    const holder = path?.[0] === undefined ? undefined : object.read.properties.get(path[0]);
    return path && holder ? from(path, reader.flatten(holder)) : kept("no reply has it");
  }
  const read = align(reader, input, reply);
  if (read) return { ...NOTHING, sides: { ...inputs, read: object.read && read } };

  const shapes = [input, reply].map((schema) => shapeOf(reader, schema));
  if (shapes.includes("string") && shapes.includes("number")) {
    // The same digits, with or without quotes.
    return { ...NOTHING, sides: { ...inputs, read: reply }, details: reply };
  }
  const narrowed = mapSides(inputs, (one) => asReference(reader, wire, one, reply) ?? one);
  const holder = holderOf(reader, wire, leadOf(narrowed), reply);
  const found =
    holder === undefined
      ? kept("replies give another type")
      : from([wire, holder], reply, narrowed);
  return { ...found, details: reply };
}
