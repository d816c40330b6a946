import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeObject } from "../../src/runtime/protocol/codec/decode-value.js";
import { encodeObject } from "../../src/runtime/protocol/codec/encode-value.js";
import * as t from "../../src/runtime/builders.js";
import type { Type } from "../../src/definition/attribute.js";
import { Decimal } from "../../src/runtime/values/decimal.js";
import { isList, isObject, UNKNOWN, type Value } from "../../src/runtime/values/value.js";

const awkward = ["__proto__", "__proto___", "constructor", "", "0", `\ufeff${"x".repeat(300)}`];
const text = fc.oneof(fc.constantFrom(...awkward), fc.string({ unit: "binary" }));
const number = fc
  .oneof(
    fc.bigInt(-(2n ** 65n), 2n ** 65n),
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.tuple(fc.bigInt(), fc.integer({ min: -9999, max: 9999 })).map((parts) => parts.join("e")),
  )
  .map((each) => Decimal.from(each));

interface Shape {
  type: Type;
  values: fc.Arbitrary<Value>;
}

const shape = (type: Type, known: fc.Arbitrary<Value>): Shape => ({
  type,
  values: fc.oneof(
    { weight: 6, arbitrary: known },
    { weight: 1, arbitrary: fc.constantFrom(null, UNKNOWN) },
  ),
});
const entries = (values: fc.Arbitrary<Value>) =>
  fc.uniqueArray(fc.tuple(text, values), { selector: ([key]) => key.normalize(), maxLength: 4 });
const byName = (value: Type, as: "list" | "set" | "map") =>
  t.orderedSet(t.object({ name: t.required(t.string()), value: t.optional(value) }), {
    keys: ["name"],
    as,
  });

const wrappers: ((inner: Shape) => Shape)[] = [
  ({ type, values }) => shape(t.list(type), fc.array(values, { maxLength: 4 })),
  ({ type, values }) => shape(t.map(type), entries(values).map(Object.fromEntries)),
  ({ type, values }) =>
    shape(
      t.object({ a: t.optional(type), constructor: t.computed(type) }),
      fc.tuple(values, values).map(([a, constructor]) => ({ a, constructor })),
    ),
  ...(["list", "set", "map"] as const).map(
    (as) =>
      ({ type, values }: Shape) =>
        shape(
          byName(type, as),
          // A map has no order of its own, so its elements come in that of a record's keys.
          entries(values).map((all) =>
            Object.entries(
              Object.fromEntries(all.map(([name, value]) => [name.normalize(), value])),
            ).map(([name, value]) => ({ name, value })),
          ),
        ),
  ),
];
const scalars = [shape(t.string(), text), shape(t.number(), number), shape(t.bool(), fc.boolean())];
const samples = fc
  .tuple(fc.constantFrom(...scalars), fc.array(fc.constantFrom(...wrappers), { maxLength: 4 }))
  .map(([scalar, layers]) => layers.reduce((inner, wrap) => wrap(inner), scalar))
  .chain(({ type, values }) => values.map((x) => ({ type, x })));

/** Records as entries, because `toEqual` gives some keys a meaning. */
function plain(value: Value): unknown {
  if (isList(value)) return value.map(plain);
  return isObject(value)
    ? { entries: Object.entries(value).map(([k, v]) => [k, plain(v)]) }
    : value;
}

test("a value of any type survives MessagePack", () => {
  const roundTrip = fc.property(samples, ({ type, x }) => {
    const attributes = { x: t.optional(type) };
    const bytes = encodeObject({ x }, attributes, { report: ({ detail }) => expect.fail(detail) });
    expect(plain(decodeObject(bytes, attributes))).toEqual(plain({ x }));
  });
  fc.assert(roundTrip, { seed: 6, numRuns: 500 });
});
