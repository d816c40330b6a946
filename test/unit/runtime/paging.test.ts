import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseLinks } from "../../../src/runtime/calls/paging/page.js";
import type { ApiClient } from "../../../src/runtime/http/types.js";
import type { Operation } from "../../../src/definition/operation.js";
import { ResourceApi } from "../../../src/runtime/calls/resource-api.js";
import * as t from "../../../src/runtime/builders.js";
import type { Paging } from "../../../src/definition/paging.js";

type Answer = { status?: number; body?: unknown; headers?: Record<string, string> };
type Server = (query: URLSearchParams) => Answer;

const things = (count: number) => Array.from({ length: count }, (_, n) => ({ id: `t${n}` }));
const number = (query: URLSearchParams, name: string, absent = 0) =>
  Number(query.get(name) ?? absent);

/** A list at `data`, behind a client that makes no connection. */
function open(paging: Paging | false | undefined, server: Server) {
  const urls: URL[] = [];
  const warnings: string[] = [];
  const client: ApiClient = {
    globals: {},
    async send({ url: link, path, query }) {
      const url = link ?? new URL(`http://api.test${path}?${new URLSearchParams(query)}`);
      urls.push(url);
      const { status = 200, body = {}, headers = {} } = server(url.searchParams);
      const text = JSON.stringify(body);
      return { url, label: "GET /things", status, headers, text, secrets: [] };
    },
  };
  const api = new ResourceApi({ id: t.required(t.string()) }, () => client);
  const operation: Operation = { method: "GET", path: "/things", envelope: ["data"], paging };
  const call = {
    signal: new AbortController().signal,
    report: ({ detail }: { detail: string }) => void warnings.push(detail),
  };
  return {
    urls,
    warnings,
    list: () => api.list(operation, {}, call),
    find: (id: string) => api.read({ ...operation, find: { id: "id" } }, { id }, call),
  };
}

const byPage: Paging = { page: "page", size: "limit", pageSize: 100 };
const byCursor: Paging = { cursor: "at", nextCursor: ["next"] };

type Style = (query: URLSearchParams, all: { id: string }[], cap: number) => Answer;
const from = (start: number, all: unknown[], cap: number) => ({
  data: all.slice(start, start + cap),
  end: start + cap < all.length ? start + cap : undefined,
});
const numbered =
  (first: number, past?: (last: unknown[]) => Answer): Style =>
  (query, all, cap) => {
    const index = Math.max(number(query, "page") - first, 0);
    const { data } = from(index * cap, all, cap);
    if (past && index > 0 && data.length === 0) return past(all.slice(-(all.length % cap || cap)));
    return { body: { data } };
  };
const linked =
  (answer: (end: number | undefined) => Answer): Style =>
  (query, all, cap) => {
    const { data, end } = from(number(query, "at"), all, cap);
    const { body, headers } = answer(end);
    return { headers, body: { data, ...(body as object) } };
  };

const styles: Record<string, [Paging | undefined, Style]> = {
  "page numbers": [byPage, numbered(1)],
  "page numbers from 0": [{ ...byPage, firstPage: 0 }, numbered(0)],
  "404 past the end": [byPage, numbered(1, () => ({ status: 404 }))],
  "400 past the end": [byPage, numbered(1, () => ({ status: 400 }))],
  "a limit that the spec does not state": [
    byPage,
    (query, ...rest) => (query.has("limit") ? { status: 422 } : numbered(1)(query, ...rest)),
  ],
  "an offset": [{ offset: "at" }, linked(() => ({}))],
  "a cursor": [byCursor, linked((end) => ({ body: { next: end ?? "" } }))],
  "a URL where a cursor was expected": [
    byCursor,
    linked((end) => ({ body: { next: end && `/things?at=${end}` } })),
  ],
  "a URL in the body": [
    { nextUrl: ["next"] },
    linked((end) => ({ body: { next: end ? `?at=${end}` : null } })),
  ],
  "a Link header that the spec lacks": [
    undefined,
    linked((end) => ({ headers: end ? { link: `</things?at=${end}>; rel=next` } : undefined })),
  ],
  "the last element's id": [
    { cursor: "after", elementCursor: ["id"], more: ["more"] },
    (query, all, cap) => {
      const { data, end } = from(
        all.findIndex(({ id }) => id === query.get("after")) + 1,
        all,
        cap,
      );
      return { body: { data, more: end !== undefined } };
    },
  ],
};

test.each(Object.entries(styles))("%s: the whole list, at any cap", (_, [paging, style]) =>
  fc.assert(
    fc.asyncProperty(fc.nat(12), fc.integer({ min: 1, max: 5 }), async (count, cap) => {
      const { list, warnings } = open(paging, (query) => style(query, things(count), cap));
      expect(await list()).toEqual(things(count));
      expect(warnings).toEqual([]);
    }),
    { seed: 1, numRuns: 40 },
  ),
);

describe("a server that goes in circles", () => {
  test("gives the last page again past the end", async () => {
    const style = numbered(1, (data) => ({ body: { data } }));
    const { list, warnings } = open(byPage, (query) => style(query, things(7), 3));
    expect([await list(), warnings]).toEqual([things(7), []]);
  });

  test("takes page 0 for page 1", async () => {
    const { list } = open({ ...byPage, firstPage: 0 }, (query) => numbered(1)(query, things(7), 3));
    expect(await list()).toEqual(things(7));
  });

  test("repeats a cursor: each element once, and a warning", async () => {
    const style = linked((end) => ({ body: { next: end ?? 6 } }));
    const { list, warnings, urls } = open(byCursor, (query) => style(query, things(7), 3));
    expect(await list()).toEqual(things(7));
    expect(warnings).toEqual([expect.stringContaining("pointed back to an earlier page")]);
    expect(urls).toHaveLength(3);
  });

  test.each([
    ["a total that agrees", 7, "7", []],
    ["no total", 7, "", [expect.stringContaining("gave the same page again")]],
  ])("ignores the page parameter, with %s", async (_, count, total, expected) => {
    const answer = { body: { data: things(count) }, headers: { "x-total-count": total } };
    const { list, warnings } = open(byPage, () => answer);
    expect([await list(), warnings]).toEqual([things(count), expected]);
  });

  test("never ends", async () => {
    const endless: Server = (query) => ({ body: { data: [{ id: query.get("page") }] } });
    const { list, urls } = open({ page: "page", maxPages: 5 }, endless);
    await expect(list()).rejects.toThrow("has not ended after 5 pages");
    expect(urls).toHaveLength(5);
  });
});

test.each<[string, Paging | undefined, Server, string]>([
  [
    "an ignored page parameter below the total",
    { ...byPage, total: ["total"] },
    () => ({ body: { data: things(3), total: 9 } }),
    "same page again after 3 of 9",
  ],
  [
    "an ignored page parameter with a full page",
    byPage,
    () => ({ body: { data: things(100) } }),
    "same page",
  ],
  [
    "a repeated cursor with more to come",
    { ...byCursor, more: ["more"] },
    () => ({ body: { data: things(3), next: "a", more: true } }),
    "incomplete",
  ],
  [
    "new links that lead to the same page",
    undefined,
    (query) => ({
      body: { data: things(3) },
      headers: { link: `<?at=${number(query, "at") + 3}>; rel=next` },
    }),
    "same page again",
  ],
  [
    "a total and no way to turn the page",
    undefined,
    () => ({ body: { data: things(3) }, headers: { "x-total-count": "9" } }),
    "no way to ask",
  ],
  [
    "a promised page that is missing",
    byCursor,
    (query) => (query.has("at") ? { status: 404 } : { body: { data: things(3), next: "a" } }),
    "404",
  ],
  [
    "a failure on a later page",
    byPage,
    (query) => (query.get("page") === "2" ? { status: 500 } : { body: { data: things(3) } }),
    "500",
  ],
  ["another envelope", byPage, () => ({ body: { things: things(3) } }), "holds no list at data"],
])("%s is an error, and no object is taken for gone", async (_, paging, server, message) => {
  await expect(open(paging, server).list()).rejects.toThrow(message);
  await expect(open(paging, server).find("absent")).rejects.toThrow(message);
});

test("a read through a list stops at the page that holds the object", async () => {
  const { find, urls } = open(byPage, (query) => numbered(1)(query, things(12), 3));
  expect(await find("t4")).toEqual({ id: "t4" });
  expect(urls).toHaveLength(2);
  expect(await find("absent")).toBeNull();
});

test("an element that shifts to the next page is listed once", async () => {
  const pages = [things(3), things(5).slice(2), []];
  const { list } = open(byPage, (query) => ({ body: { data: pages[number(query, "page") - 1] } }));
  expect(await list()).toEqual(things(5));
});

test("pages are counted where the links name another origin", async () => {
  const { list, urls } = open(byPage, (query) => ({
    ...numbered(1)(query, things(5), 3),
    headers:
      query.get("page") === "1" ? { link: '<http://inner.test/?page=2>; rel="next"' } : undefined,
  }));
  expect(await list()).toEqual(things(5));
  expect(urls.map(({ host }) => host)).toEqual(["api.test", "api.test"]);
});

test("paging: false reads one reply", async () => {
  const answer = { body: { data: things(2) }, headers: { link: "<?at=2>; rel=next" } };
  const { list, urls } = open(false, () => answer);
  expect([await list(), urls.length]).toEqual([things(2), 1]);
});

test.each([
  ['</a?x=1,2>; rel="prev", </b>; rel="next"', "/b"],
  ['</a>; title="x, <y>; rel=next", </b> ; REL = Next', "/b"],
  ['</a>; rel="last next"', "/a"],
  ['</a>; rel="next-archive"', undefined],
])("the next link of %s", (header, target) => {
  expect(parseLinks(header).get("next")).toBe(target);
});
