import { soundsSecret } from "../../../definition/secret-words.js";
import type { FlatSchema } from "./flat-schema.js";
import { attributeName } from "./names.js";
import type { SchemaReader } from "./schema-reader.js";
import type { PendingField, ValueSchemas } from "./value-schemas.js";

export interface Respelt {
  /** Its bodies agree on the name of each field. */
  readonly schemas: ValueSchemas;
  /** The field gets back its real name in the body that was respelt. */
  restore(field: PendingField): PendingField;
}

/** `firstname` and `firstName` differ only in where a word ends. */
function plainName(wire: string): string {
  return attributeName(wire).replace(/(?<=[a-z])_(?=.)|(?<=\d)_(?=[a-z])/g, "");
}

/** `name` in a create and `Name` or `new_name` in an update are one field. */
export function respellUpdate(reader: SchemaReader, schemas: ValueSchemas): Respelt {
  const { create, update } = schemas;
  const only = (one: FlatSchema, other: FlatSchema): string[] =>
    [...one.properties.keys()].filter((wire) => !other.properties.has(wire)).sort();
  if (!create || !update || create === update || reader.edition < 2)
    return { schemas, restore: (field) => field };

  const byName = new Map(only(update, create).map((wire) => [plainName(wire), wire]));
  // A new password goes with the old one, and a field that a read shows is one of its own.
  const renaming = (wire: string): string | undefined => {
    const twin = byName.get(`new${plainName(wire)}`);
    if (twin === undefined || soundsSecret(attributeName(wire))) return undefined;
    const [before, after] = [create.properties.get(wire), update.properties.get(twin)].map(
      (ref) => ref && reader.flatten(ref).type,
    );
    return before === after && !schemas.read?.properties.has(twin) ? twin : undefined;
  };
  const inCreate = new Map(
    only(create, update).flatMap((wire) => {
      const twin = byName.get(plainName(wire)) ?? renaming(wire);
      return twin === undefined ? [] : [[twin, wire] as const];
    }),
  );
  if (inCreate.size === 0) return { schemas, restore: (field) => field };
  const spell = (wire: string): string => inCreate.get(wire) ?? wire;
  const properties = new Map([...update.properties].map(([wire, ref]) => [spell(wire), ref]));
  const required = new Set([...update.required].map(spell));
  const inUpdate = new Map([...inCreate].map(([twin, wire]) => [wire, twin]));
  return {
    schemas: { ...schemas, update: { ...update, properties, required } },
    restore(field) {
      const twin = inUpdate.get(field.wire);
      if (twin === undefined || field.derived) return field;
      return { ...field, options: { updatePath: [twin], ...field.options } };
    },
  };
}

/** `FriendlyName` in requests and `friendly_name` in replies are one field. */
export function respellReply(reader: SchemaReader, schemas: ValueSchemas): Respelt {
  const { read } = schemas;
  const requests = [schemas.create, schemas.update].flatMap((schema) => schema?.properties ?? []);
  const unanswered = requests
    .flatMap((properties) => [...properties.keys()])
    .filter((wire) => read && !read.properties.has(wire));
  if (!read || unanswered.length === 0) return { schemas, restore: (field) => field };

  const plain = reader.edition >= 2 ? plainName : attributeName;
  const byName = new Map(unanswered.sort().map((wire) => [plain(wire), wire]));
  const inReply = new Map<string, string>();
  for (const wire of [...read.properties.keys()].sort()) {
    const sent = byName.get(plain(wire));
    if (sent !== undefined && !requests.some((each) => each.has(wire))) inReply.set(sent, wire);
  }
  const inRequest = new Map([...inReply].map(([sent, wire]) => [wire, sent]));
  const properties = new Map(
    [...read.properties].map(([wire, ref]) => [inRequest.get(wire) ?? wire, ref]),
  );
  return {
    schemas: { ...schemas, read: { ...read, properties } },
    restore(field) {
      const [first = field.wire, ...below] = field.options.readFrom ?? [];
      const wire = inReply.get(String(first));
      if (wire === undefined || field.options.returned === false) return field;
      return { ...field, options: { ...field.options, readFrom: [wire, ...below] } };
    },
  };
}
