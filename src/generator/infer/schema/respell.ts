import { attributeName } from "./names.js";
import type { PendingField, ValueSchemas } from "./value-schemas.js";

export interface Respelt {
  /** Its reply has the fields under the names that the requests give them. */
  readonly schemas: ValueSchemas;
  /** This makes a field of that object read from the reply's real name. */
  restore(field: PendingField): PendingField;
}

/** `FriendlyName` in requests and `friendly_name` in replies are one field. */
export function respellReply(schemas: ValueSchemas): Respelt {
  const { read } = schemas;
  const requests = [schemas.create, schemas.update].flatMap((schema) => schema?.properties ?? []);
  const unanswered = requests
    .flatMap((properties) => [...properties.keys()])
    .filter((wire) => read && !read.properties.has(wire));
  if (!read || unanswered.length === 0) return { schemas, restore: (field) => field };

  const byName = new Map(unanswered.sort().map((wire) => [attributeName(wire), wire]));
  const inReply = new Map<string, string>();
  for (const wire of [...read.properties.keys()].sort()) {
    const sent = byName.get(attributeName(wire));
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
