import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { FakeApi } from "../../fakes/fake-api.js";
import type { Json } from "../../support/index.js";
import { array, integer, object, string } from "../../support/small-spec.js";
import { managed, queueSpec } from "../guarantees/support.js";
import { open, started } from "../runtime/http/support.js";
import { recordingMock } from "./support.js";

const FORM = "application/x-www-form-urlencoded";
const [list, size] = [array(string), object({ w: integer, h: integer })];

/** The create's request, once the mock has shown that it holds what was configured. */
async function created(mediaType: string, fields: object, encoding: object, config: Json) {
  const spec = queueSpec(fields, {
    create: { mediaType, encoding },
    update: { mediaType, encoding },
  });
  const api = await recordingMock(spec);
  const queue = await managed(spec, api);
  await queue.apply({ name: "q", ...config });
  expect(queue.warnings()).toEqual([]);
  expect(await queue.action({ name: "q", ...config })).toBe("none");
  return api.takeWrites()[0];
}

it.each([
  [{ a: list, b: list }, { a: { explode: false } }, "a=1%2C2,3&b=4&b=5"],
  [{ a: list, b: list }, { b: { style: "pipeDelimited" } }, "a=1%2C2&a=3&b=4%7C5"],
  [{ b: list, c: size }, { c: { style: "deepObject" } }, "b=4&b=5&c%5Bw%5D=6&c%5Bh%5D=7"],
  [{ b: list, c: size }, { c: { explode: true } }, "b=4&b=5&w=6&h=7"],
  [{ b: list, c: size }, { c: { explode: false } }, "b=4&b=5&c=w,6,h,7"],
  [{ c: size }, { c: { contentType: "application/json" } }, "c=%7B%22w%22%3A6%2C%22h%22%3A7%7D"],
  [{ b: list, c: size }, { b: { explode: false } }, "b=4,5&c%5Bw%5D=6&c%5Bh%5D=7"],
  [{ b: list, c: size }, {}, "b%5B%5D=4&b%5B%5D=5&c%5Bw%5D=6&c%5Bh%5D=7"],
])("applies an encoding to its own field alone: %#", async (fields, encoding, text) => {
  const config = { a: ["1,2", "3"], b: ["4", "5"], c: { w: 6, h: 7 } };
  expect((await created(FORM, fields, encoding, config)).text).toBe(`name=q&${text}`);
});

it("writes multipart with line ends as they are, and a part for each element", async () => {
  const { text, headers } = await created(
    "multipart/form-data",
    { script: string, tags: list, one: list, sizes: array(size), ids: list },
    { script: { contentType: "text/x-sh" }, ids: { explode: false } },
    {
      script: "a\nb\r\nc\ré\n",
      tags: ["x", "y"],
      one: ["[1]"],
      sizes: [{ w: 1 }],
      ids: ["1", "2"],
    },
  );
  const boundary = `--${headers["content-type"]?.split("boundary=")[1]}`;
  const part = (name: string, value: string, type?: string) =>
    `${boundary}\r\nContent-Disposition: form-data; name="${name}"\r\n` +
    `${type ? `Content-Type: ${type}\r\n` : ""}\r\n${value}\r\n`;
  const parts = [
    part("name", "q"),
    part("script", "a\nb\r\nc\ré\n", "text/x-sh"),
    part("tags", "x"),
    part("tags", "y"),
    part("one", "[1]"),
    part("sizes", '{"w":1}', "application/json"),
    part("ids", "1,2"),
  ];
  expect(text).toBe(`${parts.join("")}${boundary}--\r\n`);
});

it("clears with null in a merge patch, but not inside a list", async () => {
  const note = object({ a: string, b: string });
  const labels = { type: "object", additionalProperties: string };
  const spec = queueSpec(
    {
      text: string,
      on: { type: "boolean" },
      n: integer,
      tags: list,
      gone: note,
      kept: note,
      rows: array(note),
      labels,
    },
    { verb: "PATCH", update: { mediaType: "application/merge-patch+json" } },
  );
  const api = await recordingMock(spec);
  const queue = await managed(spec, api);
  const [both, less] = [
    { a: "1", b: "2" },
    { name: "q", kept: { a: "1" }, rows: [{ a: "1" }] },
  ];
  await queue.apply({
    name: "q",
    text: "t",
    on: true,
    n: 1,
    tags: ["x"],
    gone: both,
    kept: both,
    rows: [both],
    labels: both,
  });
  api.takeWrites();
  await queue.apply(less);
  expect(queue.warnings()).toEqual([]);
  const nulls = { text: null, on: null, n: null, tags: null, gone: null };
  const [{ body }, ...more] = api.takeWrites();
  expect(body).toMatchObject({ ...nulls, kept: { b: null }, labels: { a: null, b: null } });
  expect(JSON.stringify(body.rows)).not.toContain("null");
  expect(more).toEqual([]);
  expect(await queue.action(less)).toBe("none");
});

it.each([
  ['"1"', false, '"1"'],
  ['W/"1"', false, undefined],
  ['W/"1"', true, "*"],
])("for the ETag %s, and If-Match required %s, sends %s", async (etag, required, sent) => {
  const parameters = [{ name: "If-Match", in: "header", required, schema: string }];
  let body: Json;
  const api = new FakeApi()
    .route("GET /queues/1", () => (body ? { body, headers: { etag } } : { status: 404 }))
    .route("(POST|PUT|DELETE) /queues(/1)?", (request) => {
      const isMatched = [undefined, "*", '"1"'].includes(request.headers["if-match"]);
      return isMatched
        ? { body: (body = request.body && { ...request.body, id: "1" }) }
        : { status: 412 };
    });
  const queue = await managed(
    queueSpec({}, { update: { parameters }, remove: { parameters } }),
    api,
  );
  await queue.apply({ name: "a" });
  await queue.apply({ name: "b" });
  await queue.destroy();
  expect(api.takeWrites().map(({ headers }) => headers["if-match"])).toEqual([
    undefined,
    sent,
    sent,
  ]);
});

async function replyWith(coding: string, text: Buffer) {
  const reply = { text, headers: { "content-encoding": coding } };
  const { endpoint } = await started(new FakeApi().route("GET /a", () => reply));
  return (await open({ endpoint, max_reply_megabytes: 1 }).send("GET /a")).text;
}

it.each([
  ["gzip", gzipSync("é")],
  ["deflate", deflateSync("é")],
  ["br", brotliCompressSync("é")],
  ["deflate, GZIP", gzipSync(deflateSync("é"))],
  ["utf-8", Buffer.from("é")],
])("reads a reply in %s", async (coding, bytes) => {
  expect(await replyWith(coding, bytes)).toBe("é");
});

it("limits a reply by its size once it is decompressed, and refuses a broken one", async () => {
  await expect(replyWith("gzip", gzipSync(Buffer.alloc(2e6)))).rejects.toThrow("larger than 1 MB");
  await expect(replyWith("gzip", Buffer.from("{}"))).rejects.toThrow("cannot be decompressed");
  expect(await replyWith("gzip", Buffer.alloc(0))).toBe("");
});
