import type { Guess } from "../../../definition/explanations.js";
import { attributeName, type SchemaReader, type SchemaRef } from "../schema/index.js";
import { allOf } from "../schema/schema-ref.js";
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
  const [wire] =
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
  if (wire === undefined || members.length < 2) return bodies;

  const properties = Object.fromEntries(members.map(([name, { node }]) => [name, node]));
  const settings = { type: "object", properties, "x-terraform": { updateAs: "." } };
  const described = (schema: SchemaRef): SchemaRef =>
    allOf(schema, { node: { properties: { [wire]: settings } }, pointer: schema.pointer });
  const guess: Guess = operationGuess("update", `The update takes the members of "${wire}" flat.`);
  return {
    ...bodies,
    read: { ...bodies.read, schema: described(read) },
    create: { ...bodies.create, request: { ...bodies.create.request, schema: described(create) } },
    guesses: [...bodies.guesses, guess],
  };
}
