import type { Path } from "../../../definition/json.js";
import {
  anyWord,
  ID_LIKE,
  IDS,
  isGeneric,
  NAMES,
  NUMBERS,
  RARER_IDS,
} from "../../../definition/words.js";
import { isOneOf, type PathTemplate } from "../operations/path-template.js";
import {
  type SpecOperation,
  type SpecParameter,
  trimmedText,
} from "../operations/spec-operation.js";
import { attributeName, type SchemaReader, type SchemaRef } from "../schema/index.js";
import { type FieldSchemas, fieldsOf, isScalar, itemsOf } from "./fields.js";
import { nounOf, snakeWords } from "./resource-name.js";

export interface KeySearch {
  readonly parameter: SpecParameter;
  /** The noun is what the path calls the object, in the singular. */
  readonly noun: string;
  readonly schemaName?: string | undefined;
  readonly parents?: readonly string[];
  readonly fields: FieldSchemas;
  readonly written: FieldSchemas;
}

type KeyRule = (reader: SchemaReader, search: KeySearch) => string | Path | undefined;

const KEY_ENDING = new RegExp(`${anyWord(IDS, NAMES, NUMBERS)}$`);
/** Objects of these names describe the object itself. In any other, an id is some other object's. */
const ABOUT_ITSELF = /^(meta|metadata|attributes|properties|sys|links|self)$/;

export function soundsLikeId(name: string): boolean {
  return ID_LIKE.test(attributeName(name));
}

/** In `/things/thingId?thingId=7` and `/things/thing?thing=a`, the last segment stands for the key. */
export function keyInQuery({ template, parameters }: SpecOperation): SpecParameter | undefined {
  const [before, last] = [template.segments.at(-2), template.segments.at(-1)];
  const inQuery = parameters.filter(({ in: place, required }) => required && place === "query");
  return isOneOf(last, before)
    ? inQuery.find(({ name }) => name === last?.text || isGeneric(name))
    : inQuery.find(({ name }) => name === last?.text && soundsLikeId(name));
}

/** The object's own id in the query picks one of many. */
export function idInQuery({ template, parameters }: SpecOperation): SpecParameter | undefined {
  const ids = ["id", `${nounOf(template)}_id`];
  return parameters.find(
    ({ name, in: place, required }) =>
      required && place === "query" && ids.includes(snakeWords(name)),
  );
}

/** An id that the server joins from several parts is not the part that the author gives. */
export function withoutJoinedIds(reader: SchemaReader, fields: FieldSchemas): FieldSchemas {
  const isJoined = ([wire, schema]: [string, SchemaRef]): boolean =>
    soundsLikeId(wire) &&
    /\b(concatenation|combination) of\b|\bcomposite (id|key)/i.test(
      String(reader.flatten(schema).keywords.get("description")),
    );
  return reader.edition < 2 ? fields : new Map([...fields].filter((one) => !isJoined(one)));
}

/** `a_b_c` gives itself, `b_c` and `c`. */
function endingsOf(name: string): string[] {
  return name.split("_").map((_, at, words) => words.slice(at).join("_"));
}

function spellings({ parameter, noun }: KeySearch): string[] {
  const whole = attributeName(parameter.name);
  const alternatives = whole.replace(/_for_.*|v?\d+$/, "").split("_or_");
  const derived = alternatives.flatMap((name) => {
    const full = name.replace(/identifier$/, "id");
    const withoutNoun = full.startsWith(`${noun}_`) ? [full.slice(noun.length + 1)] : [];
    const glued = KEY_ENDING.exec(full)?.[0] ?? full;
    return [name, full, ...withoutNoun, ...endingsOf(full), glued];
  });
  return [whole, ...derived];
}

function isNumeric(reader: SchemaReader, schema: SchemaRef | undefined): boolean {
  const type = schema && reader.flatten(schema).type;
  return type === "integer" || type === "number";
}

function scalars(reader: SchemaReader, fields: FieldSchemas): [string, SchemaRef][] {
  return [...fields].filter(
    ([, schema]) => isScalar(reader, schema) && reader.flatten(schema).type !== "boolean",
  );
}

/** The result is the wire name of the first of `wanted` that is a scalar field. */
function pick(
  reader: SchemaReader,
  fields: FieldSchemas,
  wanted: readonly string[],
): string | undefined {
  const squash = (name: string): string => attributeName(name).replaceAll("_", "");
  const names = scalars(reader, fields).map(([name]) => [squash(name), name] as const);
  const byName = new Map(names.reverse());
  return wanted.map((name) => byName.get(squash(name))).find((name) => name !== undefined);
}

function sole(fields: readonly [string, SchemaRef][]): string | undefined {
  return fields.length === 1 ? fields[0]?.[0] : undefined;
}

/** `{org}` in `/orgs/{org}` says what it picks, but not by what. */
function isNoun({ parameter, noun }: KeySearch): boolean {
  return endingsOf(noun).includes(attributeName(parameter.name));
}

function saysId({ parameter: { description = "" } }: KeySearch): boolean {
  return /\bid(entifier)?\b/i.test(description) && !/\bname\b/i.test(description);
}

/** The name of a top-level field may say that it holds the parameter. */
export function namedField(reader: SchemaReader, search: KeySearch): string | undefined {
  const isGlued =
    reader.edition >= 2 && attributeName(search.parameter.name).replaceAll("_", "") === search.noun;
  if (!isNoun(search) && !isGlued) return pick(reader, search.fields, spellings(search));
  // A comment's `comment` is its text.
  const hasId = reader.edition >= 2 && saysId(search) && pick(reader, search.fields, IDS);
  return hasId ? undefined : pick(reader, search.fields, spellings(search).slice(0, 1));
}

/** A reply may hold `user_id` as `user.id`. */
export function referenceIn(
  reader: SchemaReader,
  wire: string,
  fields: FieldSchemas,
): Path | undefined {
  const [, owner, key = ""] = /^(.+)_([^_]+)$/.exec(attributeName(wire)) ?? [];
  const [outer, schema] = [...fields].find(([name]) => attributeName(name) === owner) ?? [];
  const inner = pick(reader, fieldsOf(reader, schema), [key]);
  return outer === undefined || inner === undefined ? undefined : [outer, inner];
}

/** A field counts if it alone refers to the same component as the parameter. */
const sameSchema: KeyRule = (reader, { parameter, fields }) => {
  const { name } = reader.flatten(parameter.schema);
  if (name === undefined) return undefined;
  return sole(scalars(reader, fields).filter(([, schema]) => reader.flatten(schema).name === name));
};

/** A field counts if it alone has the parameter's example. */
const sameExample: KeyRule = (reader, { parameter, fields }) => {
  if (reader.edition < 2) return undefined;
  const examplesOf = (schema: SchemaRef): unknown[] =>
    ["example", "examples"].flatMap((key) => reader.flatten(schema).keywords.get(key) ?? []);
  const wanted = [parameter.example, ...examplesOf(parameter.schema)].filter(
    // Any field may have "1" or "string" as its example.
    (each) => typeof each === "string" && each.length > 6,
  );
  return sole(
    scalars(reader, fields).filter(([, schema]) =>
      examplesOf(schema).some((each) => wanted.includes(each)),
    ),
  );
};

/** The key may lie in `metadata.name` or `links[0].id`. */
const nested: KeyRule = (reader, search) => {
  for (const [outer, schema] of search.fields) {
    if (!ABOUT_ITSELF.test(attributeName(outer))) continue;
    const items = itemsOf(reader, schema);
    const inner = namedField(reader, { ...search, fields: fieldsOf(reader, items ?? schema) });
    if (inner !== undefined) return items ? [outer, 0, inner] : [outer, inner];
  }
  return undefined;
};

const customary: KeyRule = (reader, search) => {
  const { parameter, noun, fields, written } = search;
  const word = attributeName(parameter.name);
  const id = pick(reader, fields, IDS);
  if (NUMBERS.includes(word) || word === `${noun}_number`)
    return pick(reader, fields, [...NUMBERS, ...IDS]);
  if (soundsLikeId(word)) return id;
  if (isNumeric(reader, parameter.schema)) return pick(reader, fields, [...IDS, ...NUMBERS]);
  // A `username` beside an address signs in to another system.
  const isLogin =
    reader.edition >= 2 &&
    ["url", "password"].every((one) => written.has(one)) &&
    !noun.includes("user");
  const names = NAMES.filter((one) => !isLogin || one !== "username");
  const name = pick(reader, written, names) ?? pick(reader, fields, names);
  const description = parameter.description ?? "";
  const isId = reader.edition >= 2 && saysId(search);
  const ownId = isId ? pick(reader, fields, [`${noun}_id`, "identifier"]) : undefined;
  if (/slug$/.test(word) && reader.edition >= 2 && !/\bname\b/i.test(description))
    return isId ? (id ?? ownId) : undefined;
  if (/(name|slug)$/.test(word)) return name;
  if (!word.split("_").some((each) => noun.includes(each))) return undefined;
  const saysName = /\bname\b/i.test(description) && !/\bid\b/i.test(description);
  const title = trimmedText(reader.flatten(parameter.schema).keywords.get("title")) ?? description;
  const saysKey =
    reader.edition >= 2 && snakeWords(title).replace(/^(the|an?)_/, "") === `${noun}_key`;
  if (saysKey && fields.has("key")) return "key";
  if (id === undefined && ownId !== undefined) return ownId;
  const idIsNumber = id !== undefined && isNumeric(reader, fields.get(id));
  // A server makes a slug from the name so that it can stand in a URL.
  const slug = reader.edition >= 2 && !saysName ? pick(reader, fields, ["slug"]) : undefined;
  const handle = slug ?? name;
  return saysName || idIsNumber ? (handle ?? id) : (id ?? handle);
};

/** `zone_id` may hold `{id}`, `sink_id` may hold `{logsink_id}`, and `ip` may hold `{floating_ip}`. */
const withNoun: KeyRule = (reader, search) => {
  const { parameter, noun, schemaName, fields } = search;
  const nouns = [noun, attributeName(schemaName ?? noun)];
  const endings = [...spellings(search), ...(soundsLikeId(parameter.name) ? IDS : [])];
  const isAbout = (field: string, ending: string): boolean => {
    const prefix = field.slice(0, -ending.length - 1);
    return field.endsWith(`_${ending}`) && nouns.some((each) => each.endsWith(prefix));
  };
  const names = scalars(reader, fields).map(([name]) => name);
  const found = endings.flatMap((end) => names.filter((name) => isAbout(attributeName(name), end)));
  return found[0] ?? pick(reader, fields, spellings(search));
};

/** `{name}` may be in the one `…_name` that is neither deprecated nor a parent's. */
const someName: KeyRule = (reader, { parameter, parents = [], fields }) => {
  if (attributeName(parameter.name) !== "name") return undefined;
  const ofParents = parents.map((parent) => `${attributeName(parent)}_name`);
  return sole(
    scalars(reader, fields).filter(([wire, schema]) => {
      const { deprecated, keywords } = reader.flatten(schema);
      const retired = deprecated || /^deprecated/i.test(String(keywords.get("description")));
      const name = attributeName(wire);
      return name.endsWith("_name") && !ofParents.includes(name) && !retired;
    }),
  );
};

/** An "id" may have a rarer name, or really be a name or a number. */
const idOfAnotherKind: KeyRule = (reader, { parameter, fields }) => {
  const rare = soundsLikeId(parameter.name) ? pick(reader, fields, RARER_IDS) : undefined;
  if (rare !== undefined) return rare;
  if (isNumeric(reader, parameter.schema)) return pick(reader, fields, NUMBERS);
  return /\bname\b/i.test(parameter.description ?? "") ? pick(reader, fields, ["name"]) : undefined;
};

/** The surest sign comes first. */
const RULES = [
  namedField,
  sameSchema,
  nested,
  sameExample,
  customary,
  withNoun,
  someName,
  idOfAnotherKind,
];

/** A key is sure if more than custom says that the field at `path` holds the parameter. */
export function isSureKey(reader: SchemaReader, search: KeySearch, path: Path): boolean {
  const [wire] = path;
  const isOwnId = soundsLikeId(search.parameter.name) && wire === "id";
  const named = [namedField, sameSchema, nested, sameExample, withNoun].map((rule) =>
    rule(reader, search),
  );
  return isOwnId || named.some((found) => [found].flat().join(".") === path.join("."));
}

export function keyField(reader: SchemaReader, search: KeySearch): Path | undefined {
  const apply = (rules: readonly KeyRule[], fields: FieldSchemas): Path | undefined => {
    for (const rule of rules) {
      const found = rule(reader, { ...search, fields });
      if (found !== undefined) return typeof found === "string" ? [found] : found;
    }
    return undefined;
  };
  if (!isNumeric(reader, search.parameter.schema)) return apply(RULES, search.fields);
  // Text holds a numeric parameter only where nothing else does and its name says so.
  const noText = [...search.fields].filter(
    ([, schema]) => reader.flatten(schema).type !== "string",
  );
  return apply(RULES, new Map(noText)) ?? apply([namedField], search.fields);
}

/** The search's own fields come before `others`. `aliases` are the parameter's names in all paths. */
export function bestKeyField(
  reader: SchemaReader,
  search: KeySearch,
  others: FieldSchemas,
  aliases: readonly string[],
): Path | undefined {
  const shown = keyField(reader, search);
  // A name that fits says more than a custom does.
  const named = namedField(reader, { ...search, fields: others });
  const isOtherId =
    shown?.join() === "id" &&
    named !== undefined &&
    /^(uu?id|guid)$/i.test(named) &&
    !search.written.has(named);
  if (shown && (reader.edition < 2 || (!isOtherId && isSureKey(reader, search, shown))))
    return shown;
  if (named !== undefined) return [named];
  // Where the read says `{param}`, a write may say `{thingId}`.
  const name = reader.edition < 2 ? undefined : aliases.find(soundsLikeId);
  const alias =
    name === undefined ? search : { ...search, parameter: { ...search.parameter, name } };
  return keyField(reader, alias) ?? shown ?? keyField(reader, { ...search, fields: others });
}

/** A query parameter on the collection may name the object that the item's last parameter does. */
export function isKeyOf(item: PathTemplate, { name, in: place }: SpecParameter): boolean {
  const key = attributeName(item.segments.at(-1)?.parameters.at(-1) ?? "");
  const bare = (word: string): string => word.replace(`${nounOf(item)}_`, "");
  return place === "query" && bare(attributeName(name)) === bare(key);
}
