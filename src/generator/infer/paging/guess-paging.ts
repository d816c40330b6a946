import type { Path } from "../../../definition/json.js";
import type { Paging } from "../../../definition/paging.js";
import { memoize } from "../../util/memoize.js";
import type { SpecOperation, SpecParameter } from "../operations/spec-operation.js";
import { dotted, fieldsOf, itemsOf, schemaAt } from "../resources/fields.js";
import { attributeName, type SchemaReader, type SchemaRef } from "../schema/index.js";

// Each pattern is for a name in snake_case. Of several, an earlier one wins.
const PAGE = [/^(page(_?(number|num|no|index))?|current_page)$/];
const OFFSET = [/^(page_)?(offset|skip)$/, /^(start_(index|at)|first(_result)?)$/, /^start$/];
const JOINED_OFFSET = /^(start(index|at|row)|first(result|row))$/;
const CURSOR = [
  /^((next|page|next_page|pagination|continuation|start|starting|skip)_?)(token|cursor)$/,
  /^(cursor|marker|continue|continuation|bookmark|next|(page_|starting_)?after)$/,
  /^(offset|start|page)$/,
];
const AFTER_ELEMENT = /^(starting_after|after_id|since_id)$/;
const SIZE = [
  /^(per_?page|page_?(size|len|limit)|(items|results)_per_page)$/,
  /^(limit|max_(results|items))$/,
];
/** These names size a page only beside a parameter that turns it. */
const LOOSE_SIZE = [/^(size|count|max|top|take)$/];

// The next patterns are for a field's whole path.
const NEXT_CURSOR = [
  /(^|_)(next_?(page_)?(token|cursor|marker)|(end|after)_cursor|continuation_token)$/,
  /(^|_)(cursors?_(next|after)|next_after)$/,
];
const NEXT_URL = [/(^|_)next(_?page)?_?(ur[il]|link|href)$/, /(^|_)next(_page)?$/];
const TOTAL = [/(^|_)total_?(count|items|results|elements|entries|records|size)$/, /(^|_)total$/];
const MORE = [/(^|_)(has_(more|next)(_page)?|more|is_truncated)$/];

const PAGE_SIZE = 100;
const MAX_FIELD_DEPTH = 3;

interface Named {
  readonly word: string;
  readonly type: string | undefined;
}

function first<T extends Named>(all: readonly T[], patterns: readonly RegExp[]): T | undefined {
  return patterns.flatMap((pattern) => all.filter(({ word }) => pattern.test(word)))[0];
}

const isWhole = ({ type }: Named): boolean => type === "integer" || type === "number";
const isText = ({ type }: Named): boolean => type === "string" || type === undefined;

/** A list may have hundreds of filters, whose schemas need not be read. */
const mayPage = memoize((name) =>
  [PAGE, OFFSET, JOINED_OFFSET, CURSOR, AFTER_ELEMENT, SIZE, LOOSE_SIZE]
    .flat()
    .some((pattern) => pattern.test(attributeName(name))),
);

/** The guess rests on the names of a list's query parameters and of its reply's fields. */
export function guessPaging(
  reader: SchemaReader,
  operation: SpecOperation,
  envelope: Path,
): Paging {
  const query = operation.parameters
    .filter((parameter) => parameter.in === "query" && mayPage(parameter.name))
    .map((parameter) => ({
      ...parameter,
      word: attributeName(parameter.name),
      type: reader.flatten(parameter.schema).type,
    }));
  const reply = operation.reply?.schema;
  const fields = replyFields(reader, reply, []);
  const texts = fields.filter(isText);
  const nextUrl = first(texts, NEXT_URL);

  const token = first(query.filter(isText), CURSOR);
  const echo = token && texts.find(({ path }) => path.at(-1) === token.name);
  // A reply's `page` or `page_token` is that of this page, not of the next.
  const namesake = token && !/page|start/.test(token.word) ? echo : undefined;
  const bareNext = nextUrl && /next$/.test(nextUrl.word) ? nextUrl : undefined;
  const isCounter = token !== undefined && /^(offset|start|page)$/.test(token.word);
  const nextCursor =
    token && (first(texts, NEXT_CURSOR) ?? namesake ?? (isCounter ? undefined : bareNext));
  const flags = fields.filter(({ type }) => type === "boolean");
  const more = first(flags, MORE);
  const after = query.find(({ word }) => AFTER_ELEMENT.test(word) || (more && word === "after"));
  const hasIds = fieldsOf(reader, itemsOf(reader, schemaAt(reader, reply, envelope))).has("id");
  const page = first(query, PAGE);
  const offset = first(
    query.filter(isWhole),
    reader.edition >= 2 ? [...OFFSET, JOINED_OFFSET] : OFFSET,
  );

  let turning: Paging | undefined;
  if (token && nextCursor) turning = { cursor: token.name, nextCursor: nextCursor.path };
  else if (page) turning = { page: page.name, ...(startsAtZero(reader, page) && { firstPage: 0 }) };
  else if (offset && !isPosition(reader, offset)) turning = { offset: offset.name };
  else if (after && hasIds) turning = { cursor: after.name, elementCursor: ["id"] };

  const size = first(query, SIZE) ?? (turning && first(query.filter(isWhole), LOOSE_SIZE));
  const isPaged = (turning ?? nextUrl ?? size) !== undefined;
  const total = isPaged ? first(fields.filter(isWhole), TOTAL) : undefined;
  return {
    ...turning,
    ...(nextUrl && nextUrl !== nextCursor && { nextUrl: nextUrl.path }),
    ...(size && { size: size.name, pageSize: pageSizeOf(reader, size) }),
    ...(total && { total: total.path }),
    ...(more && { more: more.path }),
  };
}

/** Only scalars outside every array count, the shallowest first. */
function replyFields(
  reader: SchemaReader,
  schema: SchemaRef | undefined,
  above: Path,
): (Named & { path: Path })[] {
  if (above.length >= MAX_FIELD_DEPTH) return [];
  return [...fieldsOf(reader, schema)]
    .flatMap(([name, field]) => {
      const path = [...above, name];
      if (fieldsOf(reader, field).size > 0) return replyFields(reader, field, path);
      return [{ path, word: attributeName(dotted(path)), type: reader.flatten(field).type }];
    })
    .sort((a, b) => a.path.length - b.path.length);
}

function keyword(reader: SchemaReader, { schema }: SpecParameter, name: string): number {
  return Number(reader.flatten(schema).keywords.get(name) ?? NaN);
}

/** The start is 0 in doubt: a server that starts at 1 then repeats a page, and none is lost. */
function startsAtZero(reader: SchemaReader, page: SpecParameter): boolean {
  const stated = [keyword(reader, page, "default"), keyword(reader, page, "minimum")];
  const start = stated.find((value) => !Number.isNaN(value));
  if (start !== undefined) return start === 0;
  return /\b(zero|0)[- ](based|indexed)|\b(at|from|with) (zero|0)\b/i.test(page.description ?? "");
}

/** An index that counts from 1, or a time, is no number of elements to skip. */
function isPosition(reader: SchemaReader, offset: SpecParameter): boolean {
  const start = [keyword(reader, offset, "default"), keyword(reader, offset, "minimum")];
  return start.includes(1) || /\b(1-based|time(stamp)?|date)\b/i.test(offset.description ?? "");
}

function pageSizeOf(reader: SchemaReader, size: SpecParameter): number {
  const [maximum, usual] = [keyword(reader, size, "maximum"), keyword(reader, size, "default")];
  return Math.min(maximum >= 1 ? maximum : Infinity, Math.max(PAGE_SIZE, usual || 0));
}
