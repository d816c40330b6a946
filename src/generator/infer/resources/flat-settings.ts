import type { Guess } from "../../../definition/explanations.js";
import { attributeName, type SchemaReader, type SchemaRef } from "../schema/index.js";
import { allOf, objectOf } from "../schema/schema-ref.js";
import type { Bodies } from "./bodies.js";
import { operationGuess } from "./candidate.js";
import { fieldsOf, isScalar, isUndescribed, itemsOf } from "./fields.js";

const SETTINGS = /^(config|configuration|settings)$/;

/**
 * A create and a read may hold an undescribed `config`, which the update lacks. If the update has
 * several fields that neither of them has, those are its members.
 */
export function withFlatSettings(reader: SchemaReader, bodies: Bodies): Bodies {
  const [create, read] = [bodies.create.request.schema, bodies.read.schema];
  if (!create || !read || reader.edition < 2) return bodies;
  const [sent, shown] = [fieldsOf(reader, create), fieldsOf(reader, read)];
  const updated = fieldsOf(reader, bodies.update.request.schema);
  const [wire, settings] =
    [...sent].find(
      ([name, schema]) =>
        SETTINGS.test(attributeName(name)) &&
        !updated.has(name) &&
        shown.has(name) &&
        isUndescribed(reader, schema),
    ) ?? [];
  const members = [...updated].filter(
    ([name, schema]) =>
      !sent.has(name) && !shown.has(name) && isScalar(reader, itemsOf(reader, schema) ?? schema),
  );
  if (wire === undefined || !settings || members.length < 2) return bodies;

  const properties = new Map([[wire, objectOf(settings.pointer, new Map(members))]]);
  const described = (body: SchemaRef): SchemaRef => allOf(body, objectOf(body.pointer, properties));
  const guess: Guess = operationGuess("update", `The update takes the members of "${wire}" flat.`);
  return {
    ...bodies,
    read: { ...bodies.read, schema: described(read) },
    create: { ...bodies.create, request: { ...bodies.create.request, schema: described(create) } },
    flatInUpdate: wire,
    guesses: [...bodies.guesses, guess],
  };
}
