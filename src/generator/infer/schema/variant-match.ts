import { groupBy } from "../../util/group-by.js";
import type { SchemaContext } from "./context.js";
import type { FlatSchema } from "./flat-schema.js";
import { attributeName } from "./names.js";
import { elementOf } from "./replies.js";
import type { SchemaReader } from "./schema-reader.js";
import { typeKindOf, keywordText } from "./value-schemas.js";

export interface Alternative {
  readonly schema: FlatSchema;
  readonly tags: readonly string[];
}

/** A longer title is a sentence, not a name. */
const LONGEST_TITLE = 48;
/** A field that more variants have than this does not suggest any of them. */
const MOST_HOLDERS = 32;

/** A variant comes without the unions and extensions that it only inherits from the schema. */
export function alternativesOf(
  context: SchemaContext,
  owner: FlatSchema,
  decided: ReadonlySet<string>,
): Alternative[] {
  const inherited = new Set([...owner.extensions.values()].flat().map(({ pointer }) => pointer));
  return (owner.union?.variants ?? []).map(({ schema: ref, tags }) => {
    const schema = context.use(ref);
    const extensions = new Map(
      [...schema.extensions].map(([name, uses]) => [
        name,
        uses.filter(({ pointer }) => !inherited.has(pointer)),
      ]),
    );
    const union = schema.union && decided.has(schema.union.pointer) ? undefined : schema.union;
    return { schema: { ...schema, extensions, union }, tags };
  });
}

type Index = Readonly<
  Record<
    "tag" | "shape" | "structure" | "field" | "name" | "subject" | "title",
    Map<unknown, Alternative[]>
  >
>;

/** `ThingCreateMail` and `ThingUpdateMail` are one variant in two bodies. */
function subjectOf({ name }: FlatSchema): string {
  const words = name === undefined ? [] : attributeName(name).split("_");
  return words.filter((word) => !/^(create|update|patch|request|response)$/.test(word)).join("_");
}

const indexes = new WeakMap<readonly Alternative[], Index>();

function indexOf(reader: SchemaReader, all: readonly Alternative[]): Index {
  const index = indexes.get(all) ?? {
    tag: groupBy(all, ({ tags }) => tags),
    shape: groupBy(all, ({ schema }) => [typeKindOf(reader, schema)]),
    structure: groupBy(all, ({ schema }) => [`${typeKindOf(reader, schema)} ${schema.identity}`]),
    field: groupBy(all, ({ schema }) => schema.properties.keys()),
    name: groupBy(all, ({ schema }) => [schema.name]),
    subject: groupBy(all, ({ schema }) => (subjectOf(schema) === "" ? [] : [subjectOf(schema)])),
    title: groupBy(all, ({ schema }) => [keywordText({ read: schema }, "title")]),
  };
  indexes.set(all, index);
  return index;
}

/** A variant is found in another body by its tag, its schema, its type, its name, or most shared fields. */
export function counterpart(
  reader: SchemaReader,
  { schema, tags }: Alternative,
  others: readonly Alternative[],
): Alternative | undefined {
  const index = indexOf(reader, others);
  if (tags.length > 0 && index.tag.size > 0)
    return tags.flatMap((tag) => index.tag.get(tag) ?? [])[0];
  const shape = typeKindOf(reader, schema);
  const same = index.structure.get(`${shape} ${schema.identity}`)?.[0];
  if (same || shape !== "object") return same ?? index.shape.get(shape)?.[0];
  const [namesake, ...rivals] =
    reader.edition >= 2 ? (index.subject.get(subjectOf(schema)) ?? []) : [];
  if (namesake && rivals.length === 0) return namesake;
  // A field that all of several have tells none from the others.
  const names = [...schema.properties.keys()];
  const suggested = names
    .map((name) => index.field.get(name) ?? [])
    .filter(({ length }) => length === 1 || (length < others.length && length <= MOST_HOLDERS));
  const [best, next] = [...new Set(suggested.flat())]
    .map((one) => ({ one, shared: names.filter((name) => one.schema.properties.has(name)).length }))
    .sort((a, b) => b.shared - a.shared);
  return best?.shared === next?.shared ? undefined : best?.one;
}

/** A variant is named by its tag, its schema's name or title, its type, or a field that only it has. */
export function variantName(
  reader: SchemaReader,
  variant: Alternative,
  all: readonly Alternative[],
  index: number,
): string {
  const { schema, tags } = variant;
  const title = keywordText({ read: schema }, "title");
  const known = indexOf(reader, all);
  const unshared = (
    by: "name" | "title" | "field",
    word: string | undefined,
  ): string | undefined => (known[by].get(word)?.length === 1 ? word : undefined);
  const given =
    (tags.length === 1 ? tags[0] : undefined) ??
    unshared("name", schema.name) ??
    (title && title.length <= LONGEST_TITLE ? unshared("title", title) : undefined) ??
    tags[0];
  if (given !== undefined) return attributeName(given);
  const shape = typeKindOf(reader, schema);
  if (shape === "list") {
    const element = elementOf(reader, schema);
    return attributeName(`${element.name ?? element.type ?? ""} list`);
  }
  if (shape !== "object") return shape === "map" ? shape : (schema.type ?? shape);
  if (known.shape.get("object")?.length === 1) return "object";
  const own = [...schema.properties.keys()]
    .filter((name) => unshared("field", name) !== undefined)
    .sort();
  const field = own.find((name) => schema.required.has(name)) ?? own[0];
  return field === undefined ? `variant_${String(index + 1)}` : attributeName(field);
}
