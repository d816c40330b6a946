import { oncePerObject } from "../../../definition/records.js";
import { HANDLES, RARER_HANDLE } from "../../../definition/words.js";
import type { FlatSchema } from "./flat-schema.js";
import { attributeName } from "./names.js";
import type { SchemaReader } from "./schema-reader.js";
import { ANYTHING, elementRef, isScalarKind, keywordText, typeKindOf } from "./value-schemas.js";

/** Collections are compared this deep, since one may hold itself. */
const COMPARED_DEPTH = 4;

function variantsOf(reader: SchemaReader, schema: FlatSchema): FlatSchema[] {
  return schema.union?.variants.map((variant) => reader.flatten(variant.schema)) ?? [];
}

export function elementOf(reader: SchemaReader, schema: FlatSchema): FlatSchema {
  const ref = elementRef(schema);
  return ref ? reader.flatten(ref) : ANYTHING;
}

/** The result is `other`, or its variant that has the type of `input`, unless the types clash. */
export function align(
  reader: SchemaReader,
  input: FlatSchema,
  other: FlatSchema,
  depth = 0,
): FlatSchema | undefined {
  const [mine, theirs] = [typeKindOf(reader, input), typeKindOf(reader, other)];
  if (input === other || mine === "json" || depth > COMPARED_DEPTH) return other;
  if (theirs === "json") {
    return other.type === "object" && mine !== "object" && mine !== "map" ? undefined : other;
  }
  const fits = (a: FlatSchema, b: FlatSchema): boolean => !!align(reader, a, b, depth + 1);
  if (input.union) {
    // A reply of one type cannot show which of several types was written.
    const fitsAll = variantsOf(reader, input).every((one) => !!one.union || fits(one, other));
    return other.union || fitsAll ? other : undefined;
  }
  if (other.union) {
    const match = variantsOf(reader, other).find((one) =>
      one.union ? mine === "object" : fits(input, one),
    );
    return match && mine === "object" ? other : match;
  }
  if (mine === theirs && (mine === "list" || mine === "map")) {
    return fits(elementOf(reader, input), elementOf(reader, other)) ? other : undefined;
  }
  const keyed = [mine, theirs].every((shape) => shape === "object" || shape === "map");
  return mine === theirs || keyed ? other : undefined;
}

function candidates(reader: SchemaReader, input: FlatSchema, reply: FlatSchema): string[] {
  const areLists = input.type === "array" && reply.type === "array";
  const shape = typeKindOf(reader, areLists ? elementOf(reader, input) : input);
  if (!isScalarKind(shape)) return [];
  return [...(areLists ? elementOf(reader, reply) : reply).properties]
    .filter(([, ref]) => !reader.flatten(ref).writeOnly)
    .filter(([, ref]) => typeKindOf(reader, reader.flatten(ref)) === shape)
    .map(([name]) => name);
}

/** Where `owner: 7` is read as `owner: { id: 7 }`, this finds the field that holds it, if that is clear. */
export function holderOf(
  reader: SchemaReader,
  wire: string,
  input: FlatSchema,
  reply: FlatSchema,
): string | undefined {
  const names = candidates(reader, input, reply);
  const plain = [wire, "value"].find((name) => names.includes(name));
  if (plain !== undefined) return plain;
  const isCurrent = reader.edition >= 2;
  const isChoice = !!(input.enum ?? elementOf(reader, input).enum);
  const singular = names.find((name) => `${name}s` === wire);
  if (isCurrent && isChoice && singular !== undefined) return singular;
  // A choice of words, or what is called a name, is never a UUID.
  const isWord = isChoice || /(^|_|user)name$/.test(attributeName(wire));
  const isId = (name: string): boolean => isCurrent && RARER_HANDLE.test(name);
  const isUuid = (name: string): boolean => {
    const ref = (reply.items ? elementOf(reader, reply) : reply).properties.get(name);
    return !!ref && /^uuid/.test(String(reader.flatten(ref).keywords.get("format")));
  };
  const handles = names
    .filter((name) => HANDLES.includes(name.toLowerCase()) || isId(name))
    .filter((name) => !(isCurrent && isWord && isUuid(name)));
  if (handles.length === 1) return handles[0];
  const words = new Set(keywordText({ create: input }, "description")?.toLowerCase().split(/\W+/));
  const named = handles.filter((name) => ["", "s"].some((s) => words.has(name.toLowerCase() + s)));
  return named.length === 1 ? named[0] : undefined;
}

const wiresByName = oncePerObject(
  ({ properties }: FlatSchema) =>
    new Map([...properties.keys()].sort().map((wire) => [attributeName(wire), wire])),
);

/** Where `owner_id` or `tag_ids` is read as `owner.id` or `tags[].id`, this finds that path. */
export function nestedHolderOf(
  reader: SchemaReader,
  wire: string,
  input: FlatSchema,
  reply: FlatSchema,
): string[] | undefined {
  const name = attributeName(wire);
  const plural = input.type === "array" ? "s" : "";
  for (const handle of HANDLES.filter((word) => name.endsWith(`_${word}${plural}`))) {
    const owner = name.slice(0, name.lastIndexOf("_")) + plural;
    const outer = wiresByName(reply).get(owner);
    const ref = outer === undefined ? undefined : reply.properties.get(outer);
    if (outer === undefined || !ref || reader.flatten(ref).writeOnly) continue;
    const fields = candidates(reader, input, reader.flatten(ref));
    const inner = fields.find((field) => field.toLowerCase() === handle);
    if (inner !== undefined) return [outer, inner];
  }
  return undefined;
}

/** An input that is an id or the object itself becomes the id, since only that can be read back. */
export function asReference(
  reader: SchemaReader,
  wire: string,
  input: FlatSchema,
  reply: FlatSchema,
): FlatSchema | undefined {
  const [id, ...more] = variantsOf(reader, input).filter((one) =>
    isScalarKind(typeKindOf(reader, one)),
  );
  if (!id || more.length > 0 || holderOf(reader, wire, id, reply) !== "id") return undefined;
  const keywords = new Map([...id.keywords, ...input.keywords]);
  return { ...id, keywords, nullable: input.nullable, extensions: input.extensions };
}
