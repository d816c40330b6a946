import { groupBy } from "../../util/group-by.js";
import type { SchemaContext } from "./context.js";
import type { FlatSchema } from "./flat-schema.js";
import { describeValue } from "./options.js";
import { align } from "./replies.js";
import type { SchemaReader } from "./schema-reader.js";
import { allOf, derivedAt, type SchemaRef } from "./schema-ref.js";
import { settingsOf } from "./settings.js";
import {
  ANYTHING,
  defined,
  type PendingField,
  hasInput,
  isOpen,
  leadOf,
  mapSides,
  schemasOf,
  typeKindOf,
  undescribedAt,
  type ValueSchemas,
} from "./value-schemas.js";
import { type Alternative, alternativesOf, counterpart, variantName } from "./variant-match.js";

export interface SplitObject {
  readonly common: ValueSchemas;
  readonly variants: readonly PendingField[];
}

/** The first request's union decides the variants. The other bodies' fields are shared out. */
export function splitUnion(context: SchemaContext, schemas: ValueSchemas): SplitObject {
  const { reader } = context;
  const lead = leadOf(schemas);
  const decided = new Set([
    ...(schemas.decided ?? []),
    ...schemasOf(schemas).flatMap(({ union }) => union?.pointer ?? []),
  ]);
  const choices = new Map(schemasOf(schemas).map((s) => [s, alternativesOf(context, s, decided)]));
  const choicesOf = (schema: FlatSchema): Alternative[] => choices.get(schema) ?? [];
  const mine = choicesOf(lead);
  const tag = lead.union?.discriminator;
  const kept = lead.union && commonNames(reader, schemas, choicesOf);
  // The variant that is set says what the discriminator is.
  const dropsTag = tag !== undefined && hasInput(schemas) && !schemas.hoist?.has(tag);
  if (dropsTag) kept?.delete(tag);
  const common = {
    ...schemas,
    ...mapSides(schemas, (schema) => commonPart(reader, schema, choicesOf(schema), kept)),
  };

  const isTagFixed =
    dropsTag && !!schemas.create && !!schemas.update && !takes(reader, schemas.update, tag);
  const fixedTag = isTagFixed ? tag : undefined;

  const variants = mine.map((variant, index): PendingField => {
    const held = new Set([...(schemas.held ?? []), ...(kept ?? [])]);
    if (dropsTag && variant.tags.length === 1) held.add(tag);
    const plain = tag === undefined && typeKindOf(reader, variant.schema) !== "object";
    const sides = mapSides(schemas, (schema) => {
      const match = schema === lead ? variant : counterpart(reader, variant, choicesOf(schema));
      if (plain) return match?.schema ?? align(reader, variant.schema, schema) ?? ANYTHING;
      return variantPart(reader, schema, variant, match);
    });
    const { path, top, hoist } = schemas;
    const inner = { ...sides, path, top, hoist, held, decided, pending: [] };
    const settings = settingsOf(context, inner);
    const wanted = settings.name ?? variantName(reader, variant, mine, index);
    const stuck = tag === undefined && !plain ? createOnlyField(reader, inner) : fixedTag;
    const { description, deprecated, sensitive } = describeValue(reader, inner, "", settings);
    const fixed = schemas.top === true && hasInput(schemas) && !schemas.update;
    return {
      schemas: inner,
      wire: `${wanted} ${variant.schema.pointer}`,
      wanted,
      namedAt: settings.namedAt,
      derived: true,
      mode: hasInput(schemas) ? "optional" : "computed",
      options: defined({
        description,
        deprecated,
        sensitive,
        forceNew: fixed || undefined,
        inline: true,
        variant: defined({
          fixed: stuck !== undefined || undefined,
          discriminator: tag === undefined ? undefined : { field: tag, values: variant.tags },
        }),
      }),
      reasons: [
        `one of ${String(mine.length)} variants, of which exactly one is set`,
        ...(fixed ? ["replaces: there is no update"] : []),
        ...(stuck === undefined
          ? []
          : [`a switch of variant replaces: the update does not take ${stuck}`]),
      ],
    };
  });
  return { common, variants };
}

/** The variant needs such a field and shows it in replies, and no update could take it back. */
function createOnlyField(reader: SchemaReader, variant: ValueSchemas): string | undefined {
  const { create, update, read, held } = variant;
  if (!create || !update) return undefined;
  return [...create.required]
    .filter((name) => !held?.has(name) && read?.properties.has(name))
    .find((name) => takes(reader, create, name) && !takes(reader, update, name));
}

function takes(reader: SchemaReader, request: FlatSchema, name: string): boolean {
  const ref = reader.allProperties(request).get(name);
  if (ref) return !reader.flatten(ref).readOnly;
  return isOpen(request) || request.union?.discriminator === name;
}

function commonNames(
  reader: SchemaReader,
  schemas: ValueSchemas,
  choicesOf: (schema: FlatSchema) => Alternative[],
): Set<string> {
  const lead = leadOf(schemas);
  const mine = choicesOf(lead);
  const written = new Set(
    (hasInput(schemas) ? mine : []).flatMap(({ schema }) =>
      [...reader.allProperties(schema)]
        .filter(([, ref]) => !reader.flatten(ref).readOnly)
        .map(([name]) => name),
    ),
  );
  const names = new Set(schemas.hoist);
  for (const schema of schemasOf(schemas)) {
    const theirs = choicesOf(schema);
    const matched = new Set(
      schema === lead ? mine : mine.map((v) => counterpart(reader, v, theirs)),
    );
    const byField = groupBy(theirs, (one) => reader.allProperties(one.schema).keys());
    for (const name of reader.allProperties(schema).keys()) {
      const own = schema.properties.get(name);
      if (written.has(name) && !(schema === lead && own)) continue;
      const declaring = byField.get(name) ?? [];
      const refs = declaring.flatMap((one) => one.schema.properties.get(name) ?? []);
      const structures = (own ? [own, ...refs] : refs).map((ref) => reader.flatten(ref).identity);
      // A field that has another structure in some variant stays in the variants.
      const alike = structures.every((identity) => identity === "" || identity === structures[0]);
      const everywhere = own !== undefined || declaring.length === theirs.length;
      if ((alike && everywhere) || (!own && !declaring.some((one) => matched.has(one)))) {
        names.add(name);
      }
    }
  }
  return names;
}

/** A body's fields count wherever it declares them. Without names, all are taken. */
function commonPart(
  reader: SchemaReader,
  schema: FlatSchema,
  choices: readonly Alternative[],
  names: ReadonlySet<string> | undefined,
): FlatSchema {
  if (isOpen(schema) || (!schema.union && !names)) return schema;
  const properties = new Map<string, SchemaRef>();
  const required = new Set(schema.required);
  const byField = groupBy(choices, (one) => one.schema.properties.keys());
  for (const [name, first] of reader.allProperties(schema)) {
    if (names && !names.has(name)) continue;
    const refs = (byField.get(name) ?? []).flatMap((one) => one.schema.properties.get(name) ?? []);
    properties.set(name, schema.properties.get(name) ?? anyOf(reader, first, refs));
    if (choices.length > 0 && choices.every((one) => one.schema.required.has(name))) {
      required.add(name);
    }
  }
  return { ...schema, properties, required, union: undefined, closed: true };
}

/** The first of several declarations of a field gets the values of them all. */
function anyOf(reader: SchemaReader, first: SchemaRef, refs: readonly SchemaRef[]): SchemaRef {
  const { enum: listed, type, readOnly } = reader.flatten(first);
  if (!listed) return first;
  const lists = refs.map((ref) => reader.flatten(ref).enum);
  if (!lists.every(Boolean)) return derivedAt(first, { type, readOnly });
  const values = [...new Set([...listed, ...lists.flat()])];
  return allOf(derivedAt(first, { enum: values }), first);
}

/** A body describes a variant by its counterpart there, or else by the fields of the same names. */
function variantPart(
  reader: SchemaReader,
  body: FlatSchema,
  variant: Alternative,
  match: Alternative | undefined,
): FlatSchema {
  if (isOpen(body)) return ANYTHING;
  const wanted = reader.allProperties(variant.schema);
  const properties = new Map(
    match
      ? body.properties
      : [...wanted.keys()].flatMap((name) => {
          const ref = reader.allProperties(body).get(name);
          return ref ? [[name, ref] as const] : [];
        }),
  );
  for (const [name, ref] of match?.schema.properties ?? []) {
    const outer = properties.get(name);
    properties.set(name, outer ? allOf(ref, outer) : ref);
  }
  const { discriminator: field } = body.union ?? {};
  const required = new Set([...body.required, ...(match?.schema.required ?? [])]);
  const tag = field === undefined ? undefined : properties.get(field);
  if (match && field !== undefined && tag) {
    properties.set(field, allOf(derivedAt(tag, { enum: match.tags }), tag));
  }
  const base = match?.schema ?? undescribedAt(body);
  return { ...base, type: "object", closed: true, properties, required };
}
