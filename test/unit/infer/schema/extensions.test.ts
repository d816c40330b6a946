import path from "node:path";
import { describe, expect, test } from "vitest";
import {
  inferAttributes,
  SchemaReader,
  child,
  rootRef,
} from "../../../../src/generator/infer/schema/index.js";
import { loadSpec } from "../../../../src/generator/load/load-spec.js";
import { writeFiles } from "../../../support/files.js";
import { scratchDir } from "../../../support/paths.js";
import { array, infer, inferOne, integer, object, ref, string } from "./support.js";

const plain = (...names: string[]) => names.map((name) => ({ kind: "plain", name }));
const normalized = (rules: unknown, schema: object = string) => ({
  ...schema,
  "x-normalize": rules,
});

describe("x-identifying-keys", () => {
  const member = object({
    userName: string,
    id: { ...string, readOnly: true },
    n: integer,
    peer: object({ hostName: string }),
    body: normalized("sha256"),
  });
  const keyed = (keys: unknown, items: object = member) =>
    inferOne(array(items, { "x-identifying-keys": keys }));

  test.each([
    [
      ["userName", "peer.hostName"],
      { keys: ["user_name", "peer.host_name"], as: "list", extra: "drift" },
    ],
    [["id"], { keys: ["id"], as: "list", extra: "drift" }],
    [[], { keys: [], as: "list", extra: "drift" }],
    [
      { keys: ["userName"], as: "map", extra: "ignore" },
      { keys: ["user_name"], as: "map", extra: "ignore" },
    ],
  ])("%j on the array, its items or an override", (keys, identity) => {
    const extension = { "x-identifying-keys": keys };
    for (const result of [
      keyed(keys),
      inferOne(array({ ...ref("M"), ...extension }), { schemas: { M: member } }),
      inferOne(array(member), { overrides: { a: extension } }),
      inferOne(array(member), { read: object({ a: { allOf: [array(member), extension] } }) }),
    ]) {
      expect(result.type("a")).toMatchObject({ identity });
      expect(result.codes).toEqual([]);
    }
  });

  test("on an inner array stays there", () => {
    const type = inferOne(array(array(string, { "x-identifying-keys": [] }))).type("a");
    expect(type).not.toHaveProperty("identity");
    expect(type).toHaveProperty("element.identity");
  });

  test.each([
    [["user_name"], 'Did you mean "userName"?'],
    [{ kyes: [] }, 'Did you mean "keys"?'],
    [{ keys: [], as: "sett" }, 'Did you mean "set"?'],
    ["id", "expected a list or a mapping"],
    [{ keys: ["id"], as: "map" }, "a map needs one key"],
    [{ keys: ["n"], as: "map" }, "a map needs one key"],
    [{ keys: ["userName", "n"], as: "map" }, "a map needs one key"],
    [{ keys: ["id"], as: "set" }, "no write-only attribute in a set"],
    [["body"], "sha256"],
  ])("refuses %j", (keys, text) => {
    expect(keyed(keys).messages).toEqual([expect.stringContaining(text)]);
  });

  test("needs an array, and fields for its keys", () => {
    expect(keyed(["id"], string).messages[0]).toContain("no fields");
    expect(inferOne({ ...member, "x-identifying-keys": [] }).messages[0]).toContain("no array");
    expect(inferOne({ ...string, "x-identifying-keys": [] }).messages[0]).toContain("no array");
  });
});

describe("x-normalize", () => {
  test.each([
    [normalized(["trim", "lowercase"]), plain("trim", "lowercase")],
    [{ ...string, format: "date-time" }, plain("timestamp")],
    [normalized("ip", { ...string, format: "ipv6" }), plain("ip")],
    [normalized({ unset: 0 }), [{ kind: "unset", word: "0" }]],
    [
      normalized({ aliases: { primary: "Master" } }),
      [{ kind: "aliases", words: { primary: "Master" } }],
    ],
    [
      normalized({ replace: { pattern: "^.*/", with: "" } }),
      [{ kind: "replace", pattern: "^.*/", with: "" }],
    ],
    [{ anyOf: [normalized("trim"), { type: "null" }] }, plain("trim")],
  ])("%j", (schema, normalize) => {
    const { hints, ...type } = inferOne(schema).type("a");
    expect(type).toEqual({ kind: "string", normalize });
  });

  test("on a collection goes to the elements, except empty", () => {
    expect(inferOne(normalized(["empty", "trim"], array(string))).type("a")).toEqual({
      kind: "list",
      normalize: plain("empty"),
      element: { kind: "string", normalize: plain("trim") },
    });
  });

  test("on an object is reported", () => {
    expect(inferOne(normalized("trim", object({ b: string }))).codes).toEqual(["idle-rule"]);
  });

  test("when looks in every enclosing object", () => {
    const content = normalized({ when: { type: ["A", "AAAA"] }, then: "ip" });
    const result = infer({ all: object({ type: string, records: array(object({ content })) }) });
    expect(result.codes).toEqual([]);
    expect(result.type("records.content")?.normalize).toEqual([
      { kind: "when", fields: { type: ["A", "AAAA"] }, then: plain("ip") },
    ]);
  });

  test("sha256 gives a write-only attribute and a digest that replaces", () => {
    const body = object({ a: normalized(["trim", "sha256"]) });
    const result = infer({ create: body, read: body });
    expect(result.lines).toEqual([
      "a optional string sentOn=create writeOnly",
      "a_sha256 computed string digestOf=a forceNew",
    ]);
    expect(result.type("a")?.normalize).toEqual(plain("trim"));
    expect(infer({ read: body }).lines).toEqual([]);
  });

  test("a digest keeps its name beside a field of the API that has it too", () => {
    const { lines } = infer({ all: object({ a: normalized("sha256"), a_sha256: string }) });
    expect(lines).toContain("a_sha256 computed string digestOf=a");
    expect(lines).toContain("a_sha256_value optional string wire=a_sha256");
  });

  test("sha256 on elements gives the collection one digest", () => {
    expect(inferOne(array(normalized("sha256"))).lines).toEqual([
      "a optional list<string> writeOnly",
      "a_sha256 computed string digestOf=a",
    ]);
  });

  test.each([
    ["lowercas", 'Did you mean "lowercase"?'],
    [{ alias: { a: "b" } }, 'Did you mean "aliases"?'],
    [{ replace: { patern: "a", with: "" } }, 'Did you mean "pattern"?'],
    [{ replace: { pattern: "(", with: "" } }, "regular expression"],
    [{ when: { b: "x" }, then: "ip" }, 'Did you mean "a"?'],
    [{ when: { a: "x" }, then: ["dnsname"] }, 'Did you mean "dns-name"?'],
    [{ when: { a: "x" } }, '"then" is not valid: it is missing'],
    [{ unset: "x", custom: "./a.ts#b" }, "cannot stand beside"],
    [["sha256", "trim"], "must come last"],
    [{ custom: "./a.ts" }, "#exportName"],
    [{ custom: "./a.ts#b" }, "there is no file"],
    [7, "expected a word or a mapping"],
  ])("refuses %j", (rules, text) => {
    const read = object({ a: normalized(rules) });
    expect(inferOne(string, { read }).messages).toEqual([expect.stringContaining(text)]);
  });
});

test("an overlay's file is where its mistakes are shown and its functions are found", async () => {
  const folder = scratchDir();
  writeFiles(folder, {
    "api.json": JSON.stringify({
      openapi: "3.1.0",
      paths: {},
      components: { schemas: { A: object({ a: string }) } },
    }),
    "more/rules.ts": "",
    "more/overlay.yaml": [
      "overlay: 1.0.0",
      "info: { title: t, version: '1' }",
      "actions:",
      "  - target: $.components.schemas.A.properties.a",
      "    update:",
      "      x-normalize: { custom: './rules.ts#slug' }",
      "      x-terrafrom: {}",
    ].join("\n"),
  });
  const overlay = path.join(folder, "more/overlay.yaml");
  const spec = await loadSpec({ spec: path.join(folder, "api.json"), overlays: [overlay] });
  const create = child(rootRef(spec.document), "components", "schemas", "A");
  const { attributes, diagnostics } = inferAttributes(new SchemaReader(spec), { create });
  expect(attributes[0]?.type.normalize).toEqual([
    { kind: "custom", file: path.join(folder, "more/rules.ts"), exportName: "slug" },
  ]);
  expect(diagnostics).toMatchObject([
    { remedy: 'Did you mean "x-terraform"?', location: { file: overlay, line: 7 } },
  ]);
});
