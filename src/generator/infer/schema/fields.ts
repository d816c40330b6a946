import { droppedProperties } from "../../diagnostics/schema-codes.js";
import type { SchemaContext } from "./context.js";
import { planField } from "./field.js";
import { attributeName } from "./names.js";
import type { Overrides } from "./overrides.js";
import { respellReply, respellUpdate } from "./respell.js";
import type { SchemaRef } from "./schema-ref.js";
import { isShownOnce } from "./secrets.js";
import {
  type PendingField,
  hasInput,
  isOpen,
  leadOf,
  schemasOf,
  type ValueSchemas,
  withProperties,
} from "./value-schemas.js";
import { splitUnion } from "./variants.js";

export function planFields(
  context: SchemaContext,
  overrides: Overrides,
  given: ValueSchemas,
): PendingField[] {
  const once = onlyAtCreation(context, given);
  const schemas =
    given.read && once.size > 0 ? { ...given, read: withProperties(given.read, once) } : given;
  const { values, pointer } = leadOf(schemas);
  if (hasInput(schemas) && values && context.reader.flatten(values).type) {
    context.report(droppedProperties, { path: schemas.path || "the body" }, pointer);
  }
  const { common: asWritten, variants } = splitUnion(context, schemas);
  const updated = respellUpdate(context.reader, asWritten);
  const respelt = respellReply(context.reader, updated.schemas);
  const common = respelt.schemas;
  const wires = [...new Set(schemasOf(common).flatMap(({ properties }) => [...properties.keys()]))];
  const own = wires.filter((wire) => !common.held?.has(wire));
  const { direct, below, unrouted } = overrides.route(schemas.pending, own);
  const fields = own.flatMap((wire) => {
    const created = once.has(wire) ? undefined : schemas.created?.properties.get(wire);
    return planField(context, common, wire, {
      path: schemas.path === "" ? wire : `${schemas.path}.${wire}`,
      override: direct.get(wire),
      pending: below.get(wire) ?? [],
      created: created && context.reader.flatten(created),
    }).map((field) =>
      once.has(wire) ? shownOnce(context, field) : updated.restore(respelt.restore(field)),
    );
  });
  return [
    ...withoutStandIns(fields),
    ...variants.map((variant) => ({
      ...variant,
      schemas: { ...variant.schemas, pending: unrouted },
    })),
  ];
}

/** The server shows such fields once. Below the top, only secrets are worth an attribute. */
function onlyAtCreation({ reader }: SchemaContext, schemas: ValueSchemas): Map<string, SchemaRef> {
  const { created, read, top } = schemas;
  if (!created || !read || isOpen(read)) return new Map();
  const known = schemasOf(schemas).map((schema) => reader.allProperties(schema));
  const shown =
    reader.edition < 2 ? [] : [...read.properties.keys()].map((one) => one.toLowerCase());
  return new Map(
    [...created.properties].filter(
      ([wire, ref]) =>
        !shown.includes(wire.toLowerCase()) &&
        known.every((names) => ![wire, attributeName(wire)].some((name) => names.has(name))) &&
        (top === true || isShownOnce(reader, wire, reader.flatten(ref))),
    ),
  );
}

function shownOnce({ reader }: SchemaContext, field: PendingField): PendingField {
  const schema = leadOf(field.schemas);
  const isText = schema.type === "string" && field.settings?.sensitive === undefined;
  const isSecret = isText && isShownOnce(reader, field.wire, schema);
  return {
    ...field,
    options: { ...field.options, ...(isSecret && { sensitive: true }), returned: false },
    reasons: ["computed: only create's reply has it"],
  };
}

/** A stand-in is a field of the update that is only another attribute's place in that body. */
function withoutStandIns(fields: readonly PendingField[]): PendingField[] {
  const places = fields.flatMap(({ schemas, options: { updatePath } }) => {
    if (!updatePath) return [];
    return updatePath.length > 0 ? [updatePath[0]] : [...leadOf(schemas).properties.keys()];
  });
  return fields.filter(
    ({ wire, options }) => options.sentOn !== "update" || !places.includes(wire),
  );
}
