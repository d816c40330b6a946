import { decode, encode, ExtData } from "@msgpack/msgpack";
import { describe, expect, test } from "vitest";
import { decodeObject } from "../../../../src/runtime/protocol/codec/decode-value.js";
import { encodeObject } from "../../../../src/runtime/protocol/codec/encode-value.js";
import { encodePath } from "../../../../src/runtime/protocol/codec/path.js";
import { encodeSchema } from "../../../../src/runtime/protocol/codec/schema.js";
import * as t from "../../../../src/runtime/builders.js";
import type { Attribute, Type } from "../../../../src/definition/attribute.js";
import { Decimal } from "../../../../src/runtime/values/decimal.js";
import { UNKNOWN, type Value } from "../../../../src/runtime/values/value.js";

const item = t.object({ name: t.required(t.string()), on: t.optional(t.bool()) });
const keyed = (as: "list" | "set" | "map") => t.orderedSet(item, { keys: ["name"], as });
const holding = (type: Type) => ({ x: t.optional(type) });
const unknown = new ExtData(0, new Uint8Array(1));
const n = (text: string) => Decimal.from(text);

describe("from the engine", () => {
  const received = (type: Type, x: unknown) =>
    decodeObject(encode({ x }, { useBigInt64: true }), holding(type))?.x;

  test.each<[Type, unknown, Value]>([
    [t.number(), 9223372036854775807n, n("9223372036854775807")],
    [t.number(), 0.1, n("0.1")],
    [t.number(), `1${"0".repeat(500)}`, n("1e500")],
    [t.string(), new ExtData(12, encode({ 1: false })), UNKNOWN],
    [t.list(t.json()), ["{}", unknown, null], ["{}", UNKNOWN, null]],
    [keyed("map"), { a: { on: true } }, [{ name: "a", on: true }]],
    [keyed("map"), { a: unknown }, [{ name: "a", on: UNKNOWN }]],
  ])("%#: %j", (type, packed, value) => {
    expect(received(type, packed)).toEqual(value);
  });

  test("names what no API can take", () => {
    expect(() => received(t.list(t.number()), [Infinity])).toThrow("x.0 is infinite");
    expect(() => received(keyed("map"), { a: null })).toThrow("x.a is null");
  });
});

describe("to the engine", () => {
  test.each<[Type, Value, unknown, string?]>([
    [t.number(), n("-9223372036854775808"), -9223372036854775808n],
    [t.number(), n("9223372036854775808"), "9223372036854775808"],
    [t.number(), n("0.1"), "0.1"],
    [t.number(), n("1e999999999"), "1e999999999"],
    [t.string(), "a\ud800😀", "a\ufffd😀"],
    [t.object({ a: t.computed(t.bool()), b: t.carried(t.bool()) }), { b: true }, { a: null }],
    [keyed("map"), [{ name: "a" }, { name: UNKNOWN }], unknown],
    [keyed("map"), [{ name: "é" }, { name: "e\u0301" }], { é: { on: null } }, "1 repeats"],
    [keyed("map"), [{ on: true }], {}, "0 has no name"],
    [t.list(t.bool()), [true, "yes"], [true, null], "x.1 is not of type bool"],
  ])("case %#", (type, x, packed, complaint) => {
    const details: string[] = [];
    const bytes = encodeObject({ x }, holding(type), { report: (d) => details.push(d.detail) });
    expect(decode(bytes, { useBigInt64: true })).toEqual({ x: packed });
    expect(details).toEqual(complaint ? [expect.stringContaining(complaint)] : []);
  });
});

test.each([
  [keyed("list"), [0, "on"], [{ elementKeyInt: 0 }, { attributeName: "on" }]],
  [keyed("set"), [0, "on"], []],
  [keyed("map"), [0, "on"], [{ elementKeyString: "a" }, { attributeName: "on" }]],
  [keyed("map"), [0, "name"], [{ elementKeyString: "a" }]],
  [keyed("map"), [1, "on"], []],
  [t.map(t.json()), ["k", "inside"], [{ elementKeyString: "k" }]],
])("path %#", (type, path, steps) => {
  const encoded = encodePath(["x", ...path], holding(type), { x: [{ name: "a" }] });
  expect(encoded.steps).toEqual([{ attributeName: "x" }, ...steps]);
});

describe("schema", () => {
  const encoded = (x: Attribute, owner: "resource" | "provider" = "resource") =>
    encodeSchema({ attributes: { x } }, owner).block!.attributes[0];
  const flags = (attribute = {}) =>
    Object.entries(attribute).flatMap(([name, value]) => (value === true ? [name] : []));

  test.each([
    [t.required(t.string()), "resource", ["required"]],
    [t.optional(t.string()), "resource", ["optional", "computed"]],
    [t.optional(t.string(), { writeOnly: true }), "resource", ["optional", "writeOnly"]],
    [t.optional(t.string(), { sensitive: true }), "provider", ["optional", "sensitive"]],
  ] as const)("flags %#", (attribute, owner, expected) => {
    expect(flags(encoded(attribute, owner))).toEqual(expected);
  });

  test("a child inherits computed and write-only", () => {
    const child = (parent: Attribute) => flags(encoded(parent)?.nestedType?.attributes[0]);
    expect(child(t.computed(item))).toEqual(["computed"]);
    expect(child(t.optional(item, { writeOnly: true }))).toEqual(["required", "writeOnly"]);
  });

  test("hides a carried attribute and the key of a map", () => {
    expect(encoded(t.carried(t.string()))).toBeUndefined();
    const nested = encoded(t.optional(keyed("map")))?.nestedType;
    expect(nested).toMatchObject({ nesting: 4, attributes: [{ name: "on" }] });
  });

  test("writes a collection of scalars as a type", () => {
    const type = t.map(t.orderedSet(t.json(), { as: "set" }));
    expect(String(encoded(t.optional(type))?.type)).toBe('["map",["set","string"]]');
  });
});
