import type { Path } from "../../definition/json.js";
import type { Operation } from "../../definition/operation.js";
import type { Paging } from "../../definition/paging.js";
import { jsonAt, withJsonAt } from "../../runtime/api.js";
import { Decimal, isScalar, type Json } from "../../runtime/values/index.js";
import { type MockReply, Refusal } from "./exchange.js";
import { withAll } from "./fields.js";

/** The limit holds whatever size is asked for, so that a few objects fill several pages. */
const MAX_PAGE_SIZE = 2;

/** The result is the page of a list that a URL asks for. `show` makes an element. */
export function pageOf<Element>(
  operation: Operation,
  url: URL,
  all: readonly Element[],
  show: (element: Element) => Json,
): MockReply {
  const paging = operation.paging || {};
  const { page, offset, cursor, nextUrl } = paging;
  const canTurn = (page ?? offset ?? cursor ?? nextUrl) !== undefined;
  const size = canTurn ? Math.min(numberIn(url, paging.size) || Infinity, MAX_PAGE_SIZE) : Infinity;
  const start = canTurn ? startOf(paging, url, size, () => all.map(show)) : 0;
  const elements = all.slice(start, start + size).map(show);
  const end = start + elements.length;
  const hasMore = end < all.length;
  const next = nextQuery(paging, end, size, elements.at(-1));
  const link = new URL(url);
  link.searchParams.set(next.name, next.value);
  const facts: [Path | undefined, Json][] = [
    [paging.total, Decimal.from(all.length)],
    [paging.more, hasMore],
    [paging.nextCursor, hasMore ? (cursor ? next.value : link.href) : null],
    [nextUrl, hasMore ? link.href : null],
  ];
  const body = withAll(withJsonAt(undefined, operation.envelope ?? [], elements), facts);
  return { status: 200, body };
}

/** A link takes this parameter where the spec names none. */
const OWN_CURSOR = "after";

function numberIn(url: URL, name: string | undefined): number | undefined {
  const text = name === undefined ? null : url.searchParams.get(name);
  if (text === null) return undefined;
  if (/^\d+$/.test(text)) return Number(text);
  throw new Refusal(400, `The query parameter ${name ?? ""} names no place in the list.`);
}

function cursorOf({ elementCursor }: Paging, element: Json | undefined): string | undefined {
  const value = elementCursor && jsonAt(element, elementCursor);
  return isScalar(value) ? String(value) : undefined;
}

function startOf(paging: Paging, url: URL, size: number, shown: () => Json[]): number {
  const { page, offset, cursor = OWN_CURSOR, firstPage = 1 } = paging;
  const given = url.searchParams.get(cursor);
  if (given !== null && paging.elementCursor && !paging.nextCursor) {
    return shown().findIndex((element) => cursorOf(paging, element) === given) + 1;
  }
  const pagesBefore = Math.max((numberIn(url, page) ?? firstPage) - firstPage, 0);
  return numberIn(url, cursor) ?? numberIn(url, offset) ?? pagesBefore * size;
}

function nextQuery(
  paging: Paging,
  end: number,
  size: number,
  last: Json | undefined,
): { name: string; value: string } {
  const { page, offset, cursor, nextCursor, firstPage = 1 } = paging;
  if (cursor && nextCursor) return { name: cursor, value: String(end) };
  if (page) return { name: page, value: String(firstPage + Math.ceil(end / size)) };
  if (offset) return { name: offset, value: String(end) };
  return { name: cursor ?? OWN_CURSOR, value: cursorOf(paging, last) ?? String(end) };
}
