import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  attributeName,
  resolve,
  RESERVED_NAMES,
} from "../../../../src/generator/infer/schema/index.js";
import { LIMITS } from "../../../../src/generator/infer/schema/tree.js";
import { array, infer, inferOne, integer, object, ref, string } from "./support.js";

describe("types", () => {
  test.each([
    [
      { ...string, enum: ["x", 1, null], maxLength: 3, minLength: 0 },
      { kind: "string", enum: ["x", "1"], maxLength: 3 },
    ],
    [{ const: "x" }, { kind: "string", enum: ["x"] }],
    [
      { ...string, pattern: "^\\p{L}+$" },
      { kind: "string", pattern: "^\\p{L}+$" },
    ],
    [
      { ...integer, minimum: 0, maximum: "9223372036854775807" },
      { kind: "number", integer: true, minimum: 0, maximum: "9223372036854775807" },
    ],
    [
      { type: ["integer", "number", "null"], exclusiveMaximum: 1 },
      { kind: "number", exclusiveMaximum: 1 },
    ],
    [{ type: ["string", "boolean"] }, { kind: "json", hints: { shaped: true } }],
    [{ type: "object", additionalProperties: true }, { kind: "json" }],
    [
      { type: "object", patternProperties: { "^a": string } },
      { kind: "map", element: { kind: "string" } },
    ],
    [
      { type: "array", minItems: 1 },
      { kind: "list", element: { kind: "json" }, minItems: 1 },
    ],
    [{ type: 7, properties: [], enum: "x", allOf: 1 }, { kind: "json" }],
    [null, { kind: "json" }],
  ])("%j", (schema, type) => {
    expect(inferOne(schema).type("a")).toEqual(type);
  });

  test.each(["(?P<x>a)", "\\Aa\\z", "[[:alpha:]]", "(?i)a", "\\p{Alnum}"])(
    "drops the pattern %s",
    (pattern) => {
      const result = inferOne({ ...string, pattern });
      expect([result.type("a"), result.codes]).toEqual([
        { kind: "string" },
        ["unsupported-pattern"],
      ]);
    },
  );

  test.each([
    [
      { type: ["string", "null"], default: "x" },
      { nullable: true, default: "x" },
    ],
    [{ nullable: true, allOf: [string] }, { nullable: true }],
    [{ ...integer, default: "7" }, {}],
    [{ ...string, enum: ["x"], default: "y" }, {}],
  ])("options of %j", (schema, options) => {
    expect(inferOne(schema).options("a")).toEqual(options);
  });

  test.each([
    ["clientSecret", true],
    ["api_key", true],
    ["token_type", undefined],
    ["next_page_token", undefined],
    ["key", undefined],
  ])("whether %s is secret", (name, secret) => {
    expect(infer({ all: object({ [name]: string }) }).attributes[0]?.options.sensitive).toBe(
      secret,
    );
  });
});

describe("names", () => {
  const namesOf = (wires: string[]) =>
    new Map(
      infer({
        all: object(Object.fromEntries(wires.map((wire) => [wire, string]))),
      }).attributes.map(({ name, options }) => [options.wire ?? name, name]),
    );

  test.each([
    ["userIDs", "user_ids"],
    ["IPv6Address", "ipv6_address"],
    ["HTTPServer", "http_server"],
    ["größe", "grosse"],
    ["名", "u540d"],
    ["2fa", "_2fa"],
    ["__proto__", "proto"],
    ["", "field"],
  ])("%s is %s", (wire, name) => {
    expect(attributeName(wire)).toBe(name);
  });

  test("that would clash are told apart", () => {
    expect([...namesOf(["+1", "-1", "fooBar", "foo_bar", "count"]).values()]).toEqual([
      "plus_1",
      "minus_1",
      "foo_bar_2",
      "foo_bar",
      "count_value",
    ]);
  });

  test("are valid, distinct and independent of order", () => {
    const wire = fc.oneof(
      fc.string({ unit: "binary", maxLength: 3 }),
      fc.constantFrom("a_b", "aB", "a-b", "a_b_2", "count", "count_value", "__proto__"),
    );
    fc.assert(
      fc.property(fc.uniqueArray(wire, { minLength: 1 }), (wires) => {
        const names = namesOf(wires);
        expect(namesOf(wires.toReversed())).toEqual(names);
        expect(new Set(names.values()).size).toBe(wires.length);
        for (const name of names.values())
          expect(/^[a-z_][a-z0-9_]*$/.test(name) && !RESERVED_NAMES.has(name)).toBe(true);
      }),
      { seed: 1 },
    );
  });
});

describe("references", () => {
  const Node = object({ name: string, children: array(ref("Node")), next: ref("Node") });

  test("a schema that refers to itself is cut and stays writable", () => {
    const result = infer({ all: ref("Node"), schemas: { Node } });
    expect(result.lines).toEqual([
      "name optional string",
      "children optional list<json>",
      "next optional json",
    ]);
    expect(result.diagnostics).toMatchObject([
      { code: "recursive-schema", pointer: "#/components/schemas/Node" },
    ]);
  });

  test("an override reaches below a cut", () => {
    const result = infer({ all: ref("Node"), schemas: { Node }, overrides: { "next.name": {} } });
    expect(result.lines).toContain("next.name optional string");
    expect(result.lines).toContain("next.next optional json");
  });

  test("a cut does not expose a secret", () => {
    const schemas = { User: object({ password: string, boss: ref("User") }) };
    expect(infer({ all: ref("User"), schemas }).lines).toContain("boss optional json sensitive");
  });

  test.each([
    ["properties", (next: object) => object({ l: next, r: next })],
    ["allOf", (next: object) => ({ allOf: [next, next] })],
    ["arrays", (next: object) => array(next)],
    [
      "unions",
      (next: object) => ({
        oneOf: ["l", "r"].map((side) => ({ ...next, properties: { [side]: next } })),
      }),
    ],
  ])("fan-out through %s stays in the budget and spares the top level", (_, level) => {
    const schemas = Object.fromEntries(
      Array.from({ length: 60 }, (_, i) => [`S${String(i)}`, level(ref(`S${String(i + 1)}`))]),
    );
    const { lines } = infer({
      all: object({ big: ref("S0"), last: object({ a: string }) }),
      schemas: { ...schemas, S60: string },
    });
    expect(lines.length).toBeLessThan(LIMITS.writable * 1.1);
    expect(lines).toContain("last.a optional string");
  });

  test("a dangling one is reported only where it is touched", () => {
    const schemas = { Unused: ref("Gone") };
    expect(inferOne(string, { schemas }).dangling).toEqual([]);
    expect(inferOne(array(ref("Gone"))).dangling).toMatchObject([
      { target: "#/components/schemas/Gone" },
    ]);
  });

  test("resolve lays siblings over the target and survives a circle", () => {
    const document = { "a b": { in: "path", name: "x" }, loop: { $ref: "#/loop" } };
    const found = resolve(document, { node: { $ref: "#/a%20b", name: "y" }, pointer: "#/p" });
    expect(found.node).toEqual({ in: "path", name: "y" });
    expect([found.field("in").pointer, found.field("name").pointer]).toEqual([
      "#/a b/in",
      "#/p/name",
    ]);
    expect(resolve(document, { node: document.loop, pointer: "#/loop" }).dangling).toBeDefined();
  });
});
