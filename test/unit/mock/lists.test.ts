import { expect, it } from "vitest";
import type { Paging } from "../../../src/definition/paging.js";
import { pageOf } from "../../../src/lab/mock/paging.js";
import { type PageSource, readPages } from "../../../src/runtime/calls/paging/read-pages.js";
import { stringifyJson } from "../../../src/runtime/values/json.js";
import { id, json, mockOf, object, parameter, specWith, text } from "./support.js";

it.each<Paging>([
  { page: "page", size: "size", pageSize: 100 },
  { page: "page", firstPage: 0, total: ["meta", "total"] },
  { offset: "skip", more: ["more"] },
  { cursor: "cursor", nextCursor: ["next"] },
  { cursor: "after", elementCursor: ["id"], more: ["more"] },
  { nextUrl: ["next"] },
  { page: "page", nextUrl: ["next"] },
])("gives a provider the whole list in small pages with %j", async (paging) => {
  const all = ["a", "b", "c", "d", "e"].map((id) => ({ id }));
  const request = { method: "GET", path: "/things", envelope: ["data"], paging } as const;
  const [sizes, warnings]: unknown[][] = [[], []];
  const source: PageSource = {
    saysGone: () => false,
    async send({ url = new URL("http://127.0.0.1/things"), query = {} }) {
      for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
      const { status, body = null } = pageOf(request, url, all, (one) => one);
      sizes.push(JSON.parse(stringifyJson(body)).data.length);
      return { status, url, text: stringifyJson(body), headers: {}, label: "", secrets: [] };
    },
  };
  const call = {
    signal: new AbortController().signal,
    report: (one: unknown) => warnings.push(one),
  };
  expect(await readPages(request, source, call)).toEqual(all);
  expect(sizes.filter(Boolean)).toEqual([2, 2, 1]);
  expect(warnings).toEqual([]);
});

it("lists an object that has no read of its own, and filters by a field", async () => {
  const thing = object({ id, name: text });
  const api = await mockOf(
    specWith({
      "/things": {
        get: {
          parameters: [parameter("name", "query")],
          responses: { 200: json({ type: "array", items: thing }) },
        },
        post: { requestBody: json(thing), responses: { 201: json(thing) } },
      },
      "/things/{id}": {
        delete: { parameters: [parameter("id")], responses: { 204: { description: "OK" } } },
      },
    }),
  );
  const [a, b] = [
    (await api("POST /things", { name: "a" })).body,
    (await api("POST /things", { name: "b" })).body,
  ];
  expect((await api("GET /things")).body).toEqual([b, a]);
  expect((await api("GET /things?name=a")).body).toEqual([a]);
  await api(`DELETE /things/${a.id}`);
  expect((await api("GET /things")).body).toEqual([b]);
});
