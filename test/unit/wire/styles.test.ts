import { expect, it } from "vitest";
import { upgradeState } from "../../../src/runtime/lifecycle/upgrade.js";
import type { Request } from "../../fakes/fake-api.js";
import { StoreApi } from "../../fakes/store-api.js";
import type { Json } from "../../support/index.js";
import { array, crud, integer, object, smallSpec, string } from "../../support/small-spec.js";
import { managed, queueSpec, readOnly } from "../guarantees/support.js";
import { open, started } from "../runtime/http/support.js";
import { recordingMock } from "./support.js";

const SCHEMAS = [string, array(string), object({ R: integer, G: integer, B: integer })];
const VALUES = ["blue", ["blue", "black", "brown"], { r: 100, g: 200, b: 150 }];
const none = undefined;

/** The place, the style, `explode`, and what a string, an array and an object are written as. */
// prettier-ignore
const TABLE: [string, string | undefined, boolean | undefined, ...(string | undefined)[]][] = [
  ["path", none, none, "blue", "blue,black,brown", "R,100,G,200,B,150"],
  ["path", "simple", false, "blue", "blue,black,brown", "R,100,G,200,B,150"],
  ["path", "simple", true, "blue", "blue,black,brown", "R=100,G=200,B=150"],
  ["path", "label", false, ".blue", ".blue,black,brown", ".R,100,G,200,B,150"],
  ["path", "label", true, ".blue", ".blue.black.brown", ".R=100.G=200.B=150"],
  ["path", "matrix", false, ";color=blue", ";color=blue,black,brown", ";color=R,100,G,200,B,150"],
  ["path", "matrix", true, ";color=blue", ";color=blue;color=black;color=brown", ";R=100;G=200;B=150"],
  ["query", none, none, "color=blue", "color=blue&color=black&color=brown", "R=100&G=200&B=150"],
  ["query", "form", false, "color=blue", "color=blue,black,brown", "color=R,100,G,200,B,150"],
  ["query", "form", true, "color=blue", "color=blue&color=black&color=brown", "R=100&G=200&B=150"],
  ["query", "spaceDelimited", false, none, "color=blue%20black%20brown", "color=R%20100%20G%20200%20B%20150"],
  ["query", "pipeDelimited", false, none, "color=blue%7Cblack%7Cbrown", "color=R%7C100%7CG%7C200%7CB%7C150"],
  ["query", "deepObject", true, none, none, "color%5BR%5D=100&color%5BG%5D=200&color%5BB%5D=150"],
  ["query", "deepObject", none, none, none, "color%5BR%5D=100&color%5BG%5D=200&color%5BB%5D=150"],
  ["header", none, none, "blue", "blue,black,brown", "R,100,G,200,B,150"],
  ["header", "simple", true, "blue", "blue,black,brown", "R=100,G=200,B=150"],
  ["cookie", none, none, "color=blue", "color=blue; color=black; color=brown", "R=100; G=200; B=150"],
  ["cookie", "form", false, "color=blue", "color=blue,black,brown", "color=R,100,G,200,B,150"],
  ["cookie", "cookie", false, "color=blue", none, none],
  ["cookie", "cookie", true, "color=blue", "color=blue; color=black; color=brown", "R=100; G=200; B=150"],
];

const thing = object({ id: readOnly, name: string });

function specWith(parameter: Json) {
  const item = parameter.in === "path" ? "/paints/{color}/things/{id}" : "/things/{id}";
  const parameters = [{ name: "color", required: true, ...parameter }];
  const operations = Object.entries(crud(item, thing, thing));
  return smallSpec(
    Object.fromEntries(operations.map(([line, one]) => [line, { ...one, parameters }])),
    // A header that is one string would otherwise be a provider setting.
    parameter.schema === string ? { "x-terraform": { globals: [] } } : {},
  );
}

function written(place: string, { target, headers }: Request) {
  const [path, query] = target.split("?");
  return { path: path.split("/")[2], query, header: headers.color, cookie: headers.cookie }[place];
}

/** Takes an object through its life on the mock, and gives each way that the parameter was written. */
async function sentFor(parameter: Json, color: Json) {
  const spec = specWith(parameter);
  const api = await recordingMock(spec);
  const resource = await managed(spec, api);
  await resource.apply({ color, name: "a" });
  await resource.apply({ color, name: "b" });
  expect(await resource.action({ color, name: "b" })).toBe("none");
  await resource.destroy();
  expect(new Set(api.requests.map(({ method }) => method)).size).toBe(4);
  return [...new Set(api.requests.map((request) => written(parameter.in, request)))];
}

it.each(
  TABLE.flatMap(([place, style, explode, ...texts]) =>
    texts.flatMap((text, kind) => (text ? [{ place, style, explode, kind, text }] : [])),
  ),
)(
  "writes $text for $place, $style, explode $explode",
  async ({ place, style, explode, kind, text }) => {
    const parameter = { in: place, style, explode, schema: SCHEMAS[kind] };
    expect(await sentFor(parameter, VALUES[kind])).toEqual([text]);
  },
);

const list = array(string);
const map = { type: "object", additionalProperties: string };

it.each([
  [{ in: "query", explode: false, schema: list }, ["a,b", "c d&é"], "color=a%2Cb,c%20d%26%C3%A9"],
  [
    { in: "query", allowReserved: true, schema: string },
    "a/b:c&d#+%41%",
    "color=a/b:c%26d%23%2B%41%25",
  ],
  [{ in: "query", style: "deepObject", schema: map }, { "a&": "=" }, "color%5Ba%26%5D=%3D"],
  [{ in: "path", schema: list }, ["a,b", "c/d"], "a%2Cb,c%2Fd"],
  [{ in: "path", style: "matrix", schema: string }, "a;b=c", ";color=a%3Bb%3Dc"],
  [{ in: "header", schema: list }, ["a b", "c/d"], "a b,c/d"],
  [{ in: "cookie", schema: string }, "a; admin=1", "color=a%3B%20admin%3D1"],
  [{ in: "cookie", style: "cookie", schema: string }, "a%20b==", "color=a%20b=="],
])("keeps a value apart from its separators: %j", async (parameter, value, text) => {
  expect(await sentFor(parameter, value)).toEqual([text]);
});

it.each([
  [{ in: "cookie", style: "cookie", schema: string }, "a; admin=1"],
  [{ in: "header", schema: list }, ["a\r\nb: c"]],
  [{ in: "path", schema: list }, []],
  [{ in: "path", schema: list }, [".."]],
  [{ in: "path", style: "label", schema: string }, "."],
])("refuses at plan what its place cannot hold: %j", async (parameter, color) => {
  const api = new StoreApi();
  const resource = await managed(specWith(parameter), api);
  expect(await resource.failure({ color })).toContain("cannot be addressed");
  expect(api.requests).toEqual([]);
});

it.each([
  [list, ["a,b", "c/d"], "a%252Cb,c%2Fd"],
  [SCHEMAS[2], { r: 1, b: 2 }, "b=2,r=1"],
])(
  "imports by a list or an object, and opens a state that has it as text",
  async (schema, color, text) => {
    const spec = specWith({ in: "query", schema });
    const resource = await managed(spec, await recordingMock(spec));
    await resource.apply({ color, name: "a" });
    const before = resource.state();
    await resource.import(`${before.id}/${text}`);
    expect(await resource.action({ color, name: "a" })).toBe("none");
    const stored = { ...before, color: decodeURIComponent(text) };
    expect(upgradeState(resource, stored, 0)).toEqual(before);
  },
);

it("keeps separators and cookies beside a key of the provider block", async () => {
  const api = await started(new StoreApi());
  const keys = { sid: { in: "cookie", name: "sid" } } as const;
  const settings = { endpoint: api.endpoint, token: "k", sid: "s" };
  await open(settings, { token: { in: "query", name: "key" }, keys }).send("GET /queues", {
    query: { ids: ["1", "2"] },
    queryFormats: { ids: { delimiter: "," } },
    headers: { Cookie: "color=blue" },
  });
  expect(api.requests).toMatchObject([
    { target: "/queues?ids=1,2&key=k", headers: { cookie: "color=blue; sid=s" } },
  ]);
});

it("takes a constant for a list as already joined", async () => {
  const parameters = [{ name: "with", in: "query", explode: false, schema: list }];
  const api = new StoreApi();
  const spec = queueSpec({}, { parameters, entry: { read: { query: { with: "a,b" } } } });
  await (await managed(spec, api)).apply({ name: "q" });
  expect(api.requests.at(-1)?.target).toMatch(/\?with=a,b$/);
});
