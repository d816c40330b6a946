import { expect, test } from "vitest";
import type { Attribute, Attributes, Type } from "../../src/definition/attribute.js";
import { mapRecord } from "../../src/definition/records.js";
import type { Rule } from "../../src/definition/rule.js";
import type { ApiClient } from "../../src/runtime/http/types.js";
import { Dice } from "../support/lifecycle/dice.js";
import { SimulatedEngine } from "../support/lifecycle/simulated-engine.js";

type Element = Record<string, string>;

// Values are compared and indexed only through their rules, so this rule counts the work.
let work = 0;
const counter: Rule = { kind: "text", name: "counter", canonical: (text) => (work++, text) };
const text: Type = { kind: "string", normalize: [counter] };

const BITS = [...Array(10).keys()];
const NAMED = (n: number) => ({ name: `element ${String(n)}`, group: `group ${String(n % 3)}` });
const CASES: [string, keys: string[] | undefined, element: (n: number) => Element][] = [
  ["a written key", ["name"], NAMED],
  ["a generated key", ["id"], NAMED],
  ["no key", [], NAMED],
  [
    "no key and no rare value",
    [],
    (n) => Object.fromEntries(BITS.map((b) => [`b${String(b)}`, String((n >> b) & 1)])),
  ],
  ["an order that counts", undefined, NAMED],
];

/** Gives each new element an id and a default, and shuffles where the order means nothing. */
function serverOf(shuffles: boolean): ApiClient {
  const dice = new Dice(1);
  let [items, lastId] = [[] as Element[], 0];
  return {
    globals: {},
    send({ method, body }) {
      const sent = body && (JSON.parse(body.content as string).items as Element[]);
      items = sent?.map((one) => ({ id: String(++lastId), zone: "default", ...one })) ?? items;
      const reply = JSON.stringify({ id: "1", items: shuffles ? dice.shuffle(items) : items });
      return Promise.resolve({ label: method, status: 200, headers: {}, text: reply, secrets: [] });
    },
  };
}

/** Create, an insertion with a removal and a reorder, an import, and an empty plan after each. */
async function workFor(size: number, keys: string[] | undefined, make: (n: number) => Element) {
  const optional: Attribute = { type: text, mode: "optional" };
  const id: Attribute = { type: text, mode: "computed", stable: true };
  const element = { id, zone: optional, ...mapRecord(make(0), () => optional) };
  const type: Type = {
    kind: "list",
    element: { kind: "object", attributes: element },
    ...(keys && { identity: { keys, as: "list", extra: "drift" } }),
  };
  const attributes: Attributes = { id, items: { type, mode: "required" } };
  const engine = new SimulatedEngine(attributes, serverOf(keys !== undefined));
  const configOf = (numbers: number[]) => ({
    id: null,
    items: numbers.map((n) => ({ id: null, zone: null, ...make(n) })),
  });
  const numbers = [...Array(size).keys()];
  const edited = configOf(new Dice(2).shuffle(numbers.map((n) => n + size / 4)));

  work = 0;
  for (const config of [configOf(numbers), edited]) {
    await engine.apply(config);
    expect((await engine.plan(config)).action).toBe("none");
  }
  engine.import("1");
  expect((await engine.plan(edited)).action).toBe("none");
  return work;
}

test.each(CASES)(
  "with %s, eight times the elements take under ten times the work",
  async (_, keys, make) => {
    const [small, large] = [await workFor(48, keys, make), await workFor(384, keys, make)];
    expect(large / small).toBeLessThan(10);
  },
);
