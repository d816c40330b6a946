import type { Json } from "../../support/engine-output.js";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { inspectionJson } from "../../../src/cli/inspection/json.js";
import { inspectionText } from "../../../src/cli/inspection/text.js";
import { inspect } from "../../../src/generator/inspect.js";
import { writeFiles } from "../../support/files.js";
import { inRepository, scratchDir } from "../../support/paths.js";

const text = { type: "string" };
const whole = { type: "integer" };
const object = (properties: object) => ({ type: "object", properties });
const array = (items: object) => ({ type: "array", items });
const thing = object({ id: { ...text, readOnly: true }, name: text, key: text });
const content = (schema: object) => ({ content: { "application/json": { schema } } });
const get = (schema: object, query: Record<string, object> = {}) => ({
  parameters: Object.entries(query).map(([name, schema]) => ({ name, in: "query", schema })),
  responses: { 200: content(schema) },
});

function family(path: string, list: object = get(array(thing)), sent: object = thing) {
  return {
    [path]: { get: list, post: { requestBody: content(sent), responses: { 201: content(thing) } } },
    [`${path}/{id}`]: { get: get(thing), delete: { responses: { 204: {} } } },
  };
}

async function infer(paths: object, extension: object = {}, only?: string[]) {
  const spec = { openapi: "3.1.0", info: {}, "x-terraform": extension, paths };
  const folder = writeFiles(scratchDir("spec"), { "spec.json": JSON.stringify(spec, null, 1) });
  const result = await inspect({ spec: join(folder, "spec.json"), only });
  const named: Json = result.provider.dataSources ?? {};
  return { ...result, named, names: Object.keys(named) };
}

describe("names", () => {
  test.each([
    ["/api/v1/orgs/{org}/labels", ["org_label", "org_labels"]],
    ["/dns", ["dns", "dns_list"]],
    ["/pet", ["pet", "pet_list"]],
  ])("%s", async (path, expected) => {
    expect((await infer(family(path))).names).toEqual(expected);
  });

  test("an entry renames, removes or adds, and --only keeps a resource's own", async () => {
    const paths = { ...family("/cats"), ...family("/dogs"), "/version": { get: get(thing) } };
    const dataSources = {
      cat: false,
      litter: { read: "GET /cats" },
      about: { read: "get /version" },
    };
    expect((await infer(paths, { dataSources })).names).toEqual(["about", "dog", "dogs", "litter"]);
    expect((await infer(paths, { dataSources }, ["cat"])).names).toEqual(["litter"]);
    expect((await infer(paths, { dataSources }, ["dog", "about"])).names).toEqual([
      "about",
      "dog",
      "dogs",
    ]);
  });

  test("of two with one name neither is generated, and the remedy names them", async () => {
    const put = { requestBody: content(thing), responses: { 204: {} } };
    const paths = { ...family("/v1/cats"), "/v2/cats": { get: get(thing), put } };
    const { names, diagnostics } = await infer(paths);
    expect([names, diagnostics.map(({ code }) => code)]).toEqual([["cat"], ["name-clash"]]);
    const overlay = parse(diagnostics[0]?.remedy.split("\n\n")[1] ?? "");
    const mended = await infer(paths, overlay.actions[0].update["x-terraform"]);
    expect([mended.names, mended.diagnostics]).toEqual([["cat", "cats_item", "cats_list"], []]);
  });

  test("naming resources that clash parts their lists too", async () => {
    const resources = { old: { read: "GET /v1/cats/{id}" }, new: { read: "GET /v2/cats/{id}" } };
    const { names } = await infer({ ...family("/v1/cats"), ...family("/v2/cats") }, { resources });
    expect(names).toEqual(["new", "new_list", "old", "old_list"]);
  });
});

test.each([
  [{ dataSources: { catz: false } }, 'Did you mean "cat'],
  [{ dataSources: { all: { read: "GET /cast" } } }, 'Did you mean "GET /cats"'],
  [{ dataSources: { all: { read: "POST /cats" } } }, "Give a GET"],
  [{ dataSources: { "All cats": { read: "GET /cats" } } }, "lower-case"],
  [{ dataSources: { cats: { envelop: "data" } } }, '"envelope"'],
  [{ dataSources: { cats: { attributes: { nmae: { ignore: true } } } } }, '"name"'],
  [{ dataSources: { cat: { parameters: { ids: "x" } } } }, '"id"'],
  [{ paging: { "GET /cast": false } }, '"GET /cats"'],
  [{ paging: { "GET /cats": { cursor: "at" } } }, "nextCursor"],
])("%j is an error with a line", async (extension, hint) => {
  const { diagnostics } = await infer(family("/cats"), extension);
  expect(diagnostics).toMatchObject([
    { severity: "error", location: { line: expect.any(Number) } },
  ]);
  expect(`${diagnostics[0]?.message} ${diagnostics[0]?.remedy}`).toContain(hint);
});

test("filters get free names, and leave out what paging sets", async () => {
  const query = { page: whole, items: text, count: text, "a-b": text, a_b: text, api_key: text };
  const { named, explanations } = await infer(
    family("/cats", get(array(thing), { ...query, range: thing, rows: array(thing) })),
  );
  expect(
    Object.entries<Json>(named.cats.filters).map(([name, { type, mode, ...options }]) => [
      name,
      options,
    ]),
  ).toEqual([
    ["items_value", { wire: "items" }],
    ["count_value", { wire: "count" }],
    ["a_b", { wire: "a-b" }],
    ["a_b_2", { wire: "a_b" }],
    ["api_key", { sensitive: true }],
    ["range", {}],
  ]);
  expect(explanations.dataSources.cats.guesses.map(({ text }) => text)).toEqual([
    expect.stringContaining('"rows" nests more'),
  ]);
});

test.each([[undefined], [["other"]]])(
  "a data source with attributes of its own keeps the resource's secrets (--only %j)",
  async (only) => {
    const sent = object({
      name: { ...text, format: "password" },
      key: { ...text, "x-normalize": "sha256" },
    });
    const dataSources = { other: { read: "GET /cats", attributes: { id: { name: "uid" } } } };
    const { named } = await infer(family("/cats", undefined, sent), { dataSources }, only);
    expect(Object.entries(named.other.attributes)).toMatchObject([
      ["uid", {}],
      ["name", { sensitive: true }],
      ["key", { writeOnly: true }],
      ["key_sha256", {}],
    ]);
  },
);

describe("paging", () => {
  test.each(["cdn", "cdn-flat"])("reaches the versions and the children of %s", async (example) => {
    const update = { "x-terraform": { paging: { "*": { page: "page" } } } };
    const overlay = {
      overlay: "1.0.0",
      info: { title: "", version: "1" },
      actions: [{ target: "$", update }],
    };
    const folder = writeFiles(scratchDir("overlay"), { "paged.json": JSON.stringify(overlay) });
    const flat = example === "cdn-flat" ? [inRepository("specs/overlays/cdn-flat.yaml")] : [];
    const overlays = [...flat, join(folder, "paged.json")];
    const { provider } = await inspect({ spec: inRepository("specs/cdn.yaml"), overlays });
    const lists = Object.values(provider.resources).flatMap(({ versioning: it }) => [
      ...(it ? [it.versions.list] : []),
      ...(it?.role === "nested" ? Object.values(it.kinds).flatMap(({ list }) => list ?? []) : []),
      ...(it?.role === "child" && it.list ? [it.list] : []),
    ]);
    expect(lists.map(({ source }) => source?.split("/").at(-1))).toEqual(
      expect.arrayContaining(["versions", "backends"]),
    );
    expect(lists.filter(({ paging }) => !paging)).toEqual([]);
  });

  const page = (fields: object) => object({ data: array(thing), ...fields });
  test.each<[Record<string, object>, object, object | undefined]>([
    [{ size: whole }, page({}), undefined],
    [
      { page: whole, size: { ...whole, maximum: 30 } },
      page({}),
      { page: "page", size: "size", pageSize: 30 },
    ],
    [
      { "page[number]": { ...whole, default: 0 } },
      page({}),
      { page: "page[number]", firstPage: 0 },
    ],
    [
      { offset: whole },
      page({ count: whole, next: text }),
      { offset: "offset", nextUrl: ["next"] },
    ],
    [
      { skip: whole },
      page({ meta: object({ total: whole }) }),
      { offset: "skip", total: ["meta", "total"] },
    ],
    [
      { pageToken: text },
      page({ nextPageToken: text }),
      { cursor: "pageToken", nextCursor: ["nextPageToken"] },
    ],
    [{ offset: text }, page({ offset: text }), { cursor: "offset", nextCursor: ["offset"] }],
    [
      { starting_after: text },
      page({ has_more: { type: "boolean" } }),
      { cursor: "starting_after", elementCursor: ["id"], more: ["has_more"] },
    ],
  ])("from the parameters %j", async (query, reply, expected) => {
    const { named } = await infer(family("/cats", get(reply, query)));
    expect(named.cats.list.paging).toEqual(expected);
  });

  test("what is stated replaces the way to turn a page, and keeps the rest", async () => {
    const list = get(array(thing), { page: whole, limit: whole });
    const paging = { "*": { offset: "from" }, "GET /dogs": false };
    const { named } = await infer(
      { ...family("/cats", list), ...family("/dogs", list) },
      { paging },
    );
    expect(named.cats.list.paging).toEqual({
      offset: "from",
      size: "limit",
      pageSize: 100,
    });
    expect(named.dogs.list.paging).toBe(false);
  });
});

test("inspect lists data sources as text and as JSON", async () => {
  const result = await inspect({ spec: inRepository("specs/library.yaml") });
  expect(inspectionText(result)).toMatch(
    /data source members\n {2}list +GET \/members\n[^]*cursor: cursor/,
  );
  expect(JSON.parse(inspectionJson(result)).dataSources).toContainEqual(
    expect.objectContaining({ name: "shelves", operations: { read: "GET /shelves" } }),
  );
});
