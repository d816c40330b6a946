import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Attribute, Attributes, Type } from "../../src/definition/attribute.js";
import { finishAttributes } from "../../src/generator/infer/finish.js";
import { Expression, sampleAttributes, sampleValue } from "../../src/generator/samples/index.js";
import { validateConfig } from "../../src/runtime/lifecycle/validate.js";
import { parseJson } from "../../src/runtime/values/json.js";
import type { ObjectValue } from "../../src/runtime/values/value.js";
import { infer, inferOne } from "./infer/schema/support.js";

const attribute = (
  name: string,
  type: Type,
  mode: Attribute["mode"] = "required",
  options = {},
) => ({ [name]: { type, mode, ...options } });
const all = (parts: Attributes[]): Attributes => Object.assign({}, ...parts);
const text = { kind: "string" } as const;
const object = (...attributes: Attributes[]) =>
  ({ kind: "object", attributes: all(attributes) }) as const;
const keyed = (as: "list" | "map") =>
  ({
    kind: "list",
    element: object(attribute("key", text, "optional"), attribute("port", { kind: "number" })),
    identity: { keys: ["key"], as, extra: "drift" },
  }) as const;

function problems(attributes: Attributes[], values: object) {
  const config = parseJson(JSON.stringify(values)) as ObjectValue;
  return validateConfig(all(attributes), config, { writeOnly: true }).map(({ detail }) => detail);
}

describe("one value", () => {
  test.each([
    [{ type: "string", example: "eu-1" }, "eu-1", "example"],
    [{ type: "string", examples: ["a", "b"] }, "a", "b"],
    [{ type: "string", example: "far too long", maxLength: 7 }, "example", "eample2"],
    [{ type: "string", enum: ["", "a", "b"] }, "a", "b"],
    [{ type: "string", enum: ["only"] }, "only", "only"],
    [{ type: "string", format: "date-time" }, "2035-01-01T12:00:00Z", "2035-01-02T12:01:00Z"],
    [{ type: "string", format: "email" }, "user@example.com", "user2@example.com"],
    [{ type: "string", "x-normalize": "duration" }, "1h", "2h"],
    [{ type: "string", minLength: 9 }, "examplexx", "example2x"],
    [{ type: "integer", example: "seven", exclusiveMinimum: 4 }, 5, 6],
    [{ type: "integer", maximum: -3 }, -3, -4],
    [{ type: "number", exclusiveMinimum: 0, exclusiveMaximum: 0.75 }, 0.375, 0.25],
    [{ type: "boolean", example: false }, false, true],
    [{ type: "object", example: { a: 1 } }, '{"a":1}', '{"key":"value"}'],
    [{ type: "array", items: { type: "string" }, example: ["x", "y"] }, ["x"], ["y"]],
  ])("%j", (schema, first, second) => {
    const type = inferOne(schema).type("a") as Type;
    expect([0, 1].map((variation) => sampleValue(type, "a", { variation }))).toEqual([
      first,
      second,
    ]);
  });

  test.each([
    ["^[A-Z]{2}-\\d{4}$", {}],
    ["^[0-9a-f]+$", { minLength: 64, maxLength: 64 }],
    ["^\\p{Lu}[\\p{L}\\p{N}]+!$", {}],
    ["^(?=.*[A-Z])(?=.*\\d)(?=.*[^\\w]).{12,}$", {}],
    ["^/[^/ ]{1,2000}/$", { maxLength: 10 }],
    ["^(\\d{1,3}\\.){3}\\d{1,3}/\\d\\d$", {}],
  ])("the pattern %s gives two values, the same each time", (pattern, lengths) => {
    const attributes = [attribute("a", { kind: "string", pattern, ...lengths })];
    const make = () => [0, 1].map((variation) => sampleAttributes(all(attributes), { variation }));
    expect(make().flatMap((values) => problems(attributes, values))).toEqual([]);
    expect(make()[0]).not.toEqual(make()[1]);
    expect(make()).toEqual(make());
  });

  test.each([
    { kind: "string", pattern: "^(?!.)x" },
    { kind: "string", pattern: "^((x{999}){999}){999}$" },
    { kind: "string", minLength: 2e9 },
    { kind: "number", minimum: 2, maximum: 1 },
    { kind: "list", element: { kind: "bool" }, minItems: 2e9 },
  ] as const)("%j is reported as unmet", (type) => {
    const unmet: string[] = [];
    sampleAttributes(attribute("o", object(attribute("a", type))), {
      onUnmet: (path) => unmet.push(path),
    });
    expect(unmet).toEqual(["o.a"]);
  });

  test("an example on which the pattern backtracks without end is passed over", () => {
    const hints = { examples: [`${"a".repeat(60)}!`] };
    expect(sampleValue({ kind: "string", pattern: "^([a-z]+-?)*$", hints }, "a")).toBe("example");
  });

  test("any range or length that can be met is met", () => {
    const numbers = fc.tuple(fc.integer(), fc.nat(5)).map(([minimum, span]): Type => ({
      kind: "number",
      integer: true,
      minimum,
      maximum: minimum + span,
    }));
    const texts = fc.tuple(fc.nat(40), fc.nat(3)).map(([minLength, span]): Type => ({
      kind: "string",
      minLength,
      maxLength: minLength + span,
    }));
    const check = (type: Type, variation: number) => {
      const attributes = [attribute("name", type)];
      expect(
        problems(attributes, sampleAttributes(all(attributes), { variation, suffix: "k3" })),
      ).toEqual([]);
    };
    fc.assert(fc.property(fc.oneof(numbers, texts), fc.nat(3), check), { seed: 7 });
  });
});

describe("an object", () => {
  const attributes = [
    attribute("name", { ...text, hints: { examples: ["shop"] } }, "required", { forceNew: true }),
    attribute(
      "hook",
      { ...text, hints: { format: "uri", examples: ["https://real.io/"] } },
      "optional",
    ),
    attribute("old", text, "optional", { deprecated: true }),
    attribute("size", { kind: "number" }, "optional", { default: 5 }),
    attribute("rules", keyed("list"), "optional"),
    attribute("id", text, "computed"),
  ];
  const rules = (port: number) => [
    { key: "example", port },
    { key: "example2", port: port + 1 },
  ];

  test("has what its fill asks for", () => {
    const full = { name: "shop", hook: "https://real.io/", size: 5, rules: rules(8080) };
    expect(sampleAttributes(all(attributes))).toEqual({ name: "shop" });
    expect(sampleAttributes(all(attributes), { fill: "full" })).toEqual(full);
    expect(sampleAttributes(all(attributes), { fill: "reply" })).toEqual({
      ...full,
      old: "example",
      id: "example",
    });
  });

  test("for a server has a unique name and no real host, and an update keeps keys and what replaces", () => {
    const options = { fill: "full", suffix: "k3", inPlace: true } as const;
    expect(
      [0, 1].map((variation) => sampleAttributes(all(attributes), { ...options, variation })),
    ).toEqual([
      { name: "examplek3", hook: "https://example.test/example", size: 5, rules: rules(8080) },
      { name: "examplek3", hook: "https://example.test/example2", size: 10, rules: rules(8081) },
    ]);
  });

  test("takes what is given, merged into objects", () => {
    const reference = new Expression("a.b.id");
    const nested = [attribute("o", object(...attributes)), attribute("gone", text)];
    expect(
      sampleAttributes(all(nested), { given: { o: { size: reference }, gone: null, extra: 1 } }),
    ).toEqual({
      o: { name: "shop", size: reference },
      extra: 1,
    });
  });

  test("sets one variant, and one form of a secret", () => {
    const variants = ["a", "b"].map((name) => attribute(name, text, "optional", { variant: {} }));
    expect(sampleAttributes(all(variants), { fill: "full" })).toEqual({ a: "example" });
    expect(sampleAttributes(all(variants), { alternative: 1 })).toEqual({ b: "example" });
    expect(sampleAttributes(all(variants), { given: { b: "x" } })).toEqual({ b: "x" });
    const secret = [attribute("s", text), attribute("s_wo", text, "optional", { insteadOf: "s" })];
    expect(sampleAttributes(all(secret), { fill: "full" })).toEqual({ s: "example" });
    expect(sampleAttributes(all(secret), { given: { s_wo: "x" } })).toEqual({ s_wo: "x" });
  });

  test("shows a list as a map where the engine does, and repeats no element of a set", () => {
    expect(sampleValue(keyed("map"), "a")).toEqual({ example: { port: 8080 } });
    const identity = { keys: [], as: "set", extra: "drift" } as const;
    expect(
      sampleValue({ kind: "list", element: { kind: "bool" }, identity }, "a", { elements: 5 }),
    ).toEqual([true, false]);
  });
});

test("a far variation needs no count of those before it", () => {
  const far = { variation: 1e9 };
  expect(sampleValue(text, "word", far)).toBe("example1000000001");
  expect(sampleValue({ kind: "number" }, "rank", far)).toBe(1e9 + 1);
  expect(["a", "b"]).toContain(sampleValue({ kind: "string", enum: ["a", "b"] }, "word", far));
});

test("a list in which the server puts the id is not invented", () => {
  const list = { kind: "list", element: object(attribute("id", text, "optional")) } as const;
  const attributes = [
    attribute("id", text, "computed", { readFrom: ["links", 0, "id"] }),
    attribute("links", list, "optional"),
    attribute("peers", list, "optional"),
  ];
  expect(Object.keys(sampleAttributes(all(attributes), { fill: "full" }))).toEqual(["peers"]);
});

test("no document is invented for JSON that must have a shape", () => {
  const self = { $ref: "#/components/schemas/Node" };
  const properties = {
    parent: self,
    children: { type: "array", items: self },
    size: { type: ["string", "boolean"] },
    free: { type: "object" },
  };
  const schemas = { Node: { type: "object", required: ["children"], properties } };
  const sample = sampleAttributes(finishAttributes(infer({ all: self, schemas }).attributes), {
    fill: "full",
  });
  expect(sample).toEqual({ children: [], free: '{"key":"value"}' });
});
