import { describe, expect, test } from "vitest";
import { array, infer, inferOne, integer, object, ref, string, type Input } from "./support.js";

const readOnly = { ...string, readOnly: true };
const a = object({ a: string });
const brief = object({ id: integer, name: string });

describe("merging the bodies", () => {
  test.each<[string, Input, string[]]>([
    [
      "modes and requests",
      {
        create: object({ a: string, b: string, c: string }, { required: ["a"] }),
        update: object({ a: string, c: string, d: string }, { required: ["d"] }),
        read: object({ a: string, b: string, d: string, e: string }),
      },
      [
        "a required string",
        "b optional string forceNew sentOn=create",
        "c optional string returned=false",
        "d optional string sentOn=update",
        "e computed string",
      ],
    ],
    [
      "properties that are a $ref to those of another schema",
      {
        all: { properties: { $ref: "#/components/schemas/A/properties" }, required: ["a"] },
        schemas: { A: a },
      },
      ["a required string"],
    ],
    [
      "the same at depth, said once",
      {
        create: object({ o: object({ a: string, b: string }), fixed: a }),
        update: object({ o: a }),
        read: object({ o: object({ b: string, c: string }) }),
      },
      [
        "o optional object",
        "o.a optional string returned=false",
        "o.b optional string forceNew sentOn=create",
        "o.c computed string",
        "fixed optional object forceNew returned=false sentOn=create",
        "fixed.a optional string",
      ],
    ],
    ["no update", { create: a, read: a }, ["a optional string forceNew sentOn=create"]],
    ["a singleton", { update: { ...a, required: ["a"] }, read: a }, ["a required string"]],
    [
      "a create with no body",
      { create: "empty", update: a, read: a },
      ["a optional string sentOn=update"],
    ],
    ["no bodies at all", { create: "empty" }, []],
    [
      "a free-form update and no reply schema",
      { create: a, update: { type: "object" } },
      ["a optional string"],
    ],
    [
      "a free-form create",
      { create: {}, update: {}, read: object({ a: string, id: readOnly }) },
      ["a optional string", "id computed string"],
    ],
    [
      "only a reply",
      {
        read: object(
          { o: { ...a, required: ["a"] }, s: { ...string, writeOnly: true } },
          { required: ["o"] },
        ),
      },
      ["o computed object", "o.a computed string"],
    ],
    [
      "a readOnly property listed as required",
      { all: object({ id: readOnly }, { required: ["id"] }) },
      ["id computed string"],
    ],
    [
      "a writeOnly string",
      { all: object({ a: { ...string, writeOnly: true } }) },
      ["a optional string returned=false sensitive"],
    ],
    [
      "a field shown once",
      { all: a, created: object({ a: string, token: string }) },
      ["a optional string", "token computed string returned=false sensitive"],
    ],
    ["a body that is a list", { all: array(string) }, ["value required list<string> inline"]],
    [
      "omitted and taken names",
      { all: object({ org: string, team: string }), omit: ["org"], taken: ["team"] },
      ["team_value optional string wire=team"],
    ],
    [
      "allOf with two members, and readOnly beside a $ref",
      {
        all: {
          allOf: [
            ref("Base"),
            object(
              {
                b: { allOf: [ref("Text"), { readOnly: true }] },
                c: { ...ref("Text"), deprecated: true },
              },
              { required: ["a"] },
            ),
          ],
        },
        schemas: { Base: object({ a: string, d: string }, { required: ["d"] }), Text: string },
      },
      [
        "a required string",
        "d required string",
        "b computed string",
        "c optional string deprecated",
      ],
    ],
    [
      "properties with no type, and map values in allOf",
      {
        all: {
          properties: {
            o: { properties: { a: string } },
            m: { additionalProperties: { allOf: [ref("A")] } },
          },
        },
        schemas: { A: a },
      },
      ["o optional object", "o.a optional string", "m optional map<object>", "m.a optional string"],
    ],
    [
      "the same nested name at two paths",
      { all: object({ x: object({ o: a }), y: object({ o: object({ a: integer }) }) }) },
      [
        "x optional object",
        "x.o optional object",
        "x.o.a optional string",
        "y optional object",
        "y.o optional object",
        "y.o.a optional number",
      ],
    ],
    [
      "collections of collections",
      { all: object({ g: array(array(a)), s: array(array(string)) }) },
      [
        "g optional list<object>",
        "g.items required list<object> inline",
        "g.items.a optional string",
        "s optional list<list<string>>",
      ],
    ],
    [
      "volatile names",
      {
        all: object({
          updatedAt: readOnly,
          etag: readOnly,
          created_at: readOnly,
          revision: string,
        }),
      },
      [
        "updated_at computed string volatile wire=updatedAt",
        "etag computed string volatile",
        "created_at computed string",
        "revision optional string",
      ],
    ],
  ])("%s", (_, input, lines) => {
    const result = infer(input);
    expect(result.lines).toEqual(lines);
    expect(result.codes).toEqual([]);
  });

  test("says why", () => {
    expect(
      infer({ create: { ...a, required: ["a"] }, update: brief, read: a }).attributes[0]?.reasons,
    ).toEqual(["required: the request requires it", "replaces: the update does not take it"]);
  });
});

describe("a reply of another type", () => {
  test.each([
    [integer, brief, "a optional number readFrom=a,id"],
    [string, object({ value: string, label: string }), "a optional string readFrom=a,value"],
    [array(integer), array(brief), "a optional list<number> readFrom=a,id"],
    [{ oneOf: [integer, brief] }, brief, "a optional number readFrom=a,id"],
    [string, object({ login: string, name: string }), "a optional string returned=false"],
    [
      { ...string, description: "The login." },
      object({ login: string, name: string }),
      "a optional string readFrom=a,login",
    ],
    [array(string), string, "a optional list<string> returned=false"],
    [integer, string, "a optional number"],
  ])("%j read as %j", (input, reply, line) => {
    const { lines } = inferOne(input, { read: object({ a: reply }) });
    expect(lines[0]).toBe(line);
    expect(lines[1]).toMatch(/^a_details computed \S+ wire=a$/);
  });

  test("is no clash where one of its variants fits", () => {
    expect(inferOne(string, { read: object({ a: { anyOf: [string, brief] } }) }).lines).toEqual([
      "a optional string",
    ]);
  });

  test("an id is found in the object that it names", () => {
    const result = infer({
      all: object({ ownerId: integer, tag_ids: array(integer) }),
      read: object({ owner: brief, tags: array(brief, { "x-identifying-keys": ["id"] }) }),
    });
    expect(result.options("owner_id")?.readFrom).toEqual(["owner", "id"]);
    expect(result.options("tag_ids")?.readFrom).toEqual(["tags", "id"]);
    expect(result.type("tag_ids")).toMatchObject({ identity: { keys: [] } });
  });
});

describe("x-terraform", () => {
  test.each<[object, object, string[]]>([
    [string, { name: "b" }, ["b optional string wire=a"]],
    [string, { ignore: true }, ["a carried json"]],
    [readOnly, { ignore: true }, []],
    [string, { constant: "x" }, ["a carried json constant=x"]],
    [string, { computed: true }, ["a computed string sentOn=update"]],
    [readOnly, { computed: false }, ["a optional string"]],
    [readOnly, { required: true }, ["a required string"]],
    [string, { forceNew: true, sensitive: true }, ["a optional string forceNew sensitive"]],
    [{ ...string, format: "password" }, { sensitive: false }, ["a optional string"]],
  ])("%j with %j, on the property or as an override", (schema, settings, lines) => {
    expect(inferOne({ ...schema, "x-terraform": settings }).lines).toEqual(lines);
    expect(inferOne(schema, { overrides: { a: settings } }).lines).toEqual(lines);
  });

  test.each([{ "x-terraform": { sensitive: true } }, { writeOnly: true }])(
    "%j on the elements makes a collection sensitive",
    (mark) => {
      const element = { ...string, ...mark };
      for (const schema of [{ items: element }, { additionalProperties: element }]) {
        expect(inferOne(schema).lines).toEqual([expect.stringContaining("sensitive")]);
      }
    },
  );

  test("on the reply's schema applies to the input", () => {
    const read = object({ a: { ...string, "x-terraform": { sensitive: true } } });
    expect(inferOne(string, { read }).lines).toEqual(["a optional string sensitive"]);
  });

  test("an override skips arrays and tries a literal name first", () => {
    const { lines } = infer({
      all: object({ "l.a": string, l: array(object({ a: string, b: string })) }),
      overrides: { "l.a": { sensitive: true }, "l.b": { name: "c" } },
    });
    expect(lines).toEqual([
      "l_a optional string sensitive wire=l.a",
      "l optional list<object>",
      "l.a optional string",
      "l.c optional string wire=b",
    ]);
  });

  test.each([
    [{ "owner.nmae": {} }, 'Did you mean "owner.name"?'],
    [{ "onwer.name": {} }, 'Did you mean "owner.name"?'],
    [{ "owner.name.x": {} }, "no such field"],
    [{ owner: { sensitve: true } }, 'Did you mean "sensitive"?'],
    [{ owner: { "x-normalise": "trim" } }, 'Did you mean "x-normalize"?'],
    [{ owner: { name: "count" } }, "reserved"],
    [{ owner: { name: "Big" } }, "lower-case"],
  ])("refuses %j", (overrides, text) => {
    expect(infer({ all: object({ owner: brief }), overrides }).messages).toEqual([
      expect.stringContaining(text),
    ]);
  });
});
