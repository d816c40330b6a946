import fc from "fast-check";
import { expect, it } from "vitest";
import { block, call, Code, Commented } from "../../src/generator/emit/code.js";
import { formatModule, formatTypeScript } from "../../src/generator/emit/format.js";
import { withoutShortLines } from "../../src/generator/emit/short-lines.js";

const PIECES = ['"', "'", "\\", "\n", "{", "}", "[[", ", ", "$0", "é", "名", "some words "];
const text = fc.oneof(
  fc.nat(90).map((length) => "x".repeat(length)),
  fc.array(fc.constantFrom(...PIECES)).map((pieces) => pieces.join("")),
);
const key = fc.constantFrom("a", "name", "lines", "$0", "x-y", "1", "é", "readonly", "__proto__");

const { value } = fc.letrec((tie) => {
  const commented = tie("value").map((inner) => new Commented("a: 1", inner));
  const member = fc.oneof({ weight: 9, arbitrary: tie("value") }, commented);
  const object = fc.array(fc.tuple(key, member), { maxLength: 4 }).map(Object.fromEntries);
  return {
    value: fc.oneof(
      { maxDepth: 5, depthSize: "max" },
      fc.oneof(text, fc.constantFrom(0, -1.5, 1e21, 1e-7, true, null, new Code("rules.trim"))),
      object,
      object.map(block),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.array(tie("value"), { maxLength: 2 }).map((args) => call("t.optional", ...args)),
    ),
  };
});

it("formats a module as Prettier alone does", async () => {
  const property = fc.asyncProperty(fc.array(fc.tuple(key, value)), async (entries) => {
    const source = `export default ${call("define", block(Object.fromEntries(entries))).text};`;
    expect(await formatModule(source)).toBe(await formatTypeScript(source));
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

it("agrees with Prettier on each side of the line's end, at any depth", async () => {
  for (let length = 66; length < 82; length++) {
    let inner = block({ a: { b: "x".repeat(length) }, c: 1 });
    for (let depth = 0; depth < 5; depth++) inner = block({ inner });
    const member = `readonly ${"x".repeat(length)}?: Model;`;
    const source = `interface A {\n${member}\n}\nconst a = ${inner.text};`;
    expect(await formatModule(source)).toBe(await formatTypeScript(source));
  }
});

it("gives Prettier one property for a run of short ones", () => {
  const long = "x".repeat(100);
  const { text } = block({ a: call("t.string", { minLength: 1 }), b: [1, 2], c: long });
  expect(withoutShortLines(text, 100).source).toBe(`{\nlines: $0,\nc: "${long}"\n}`);
});
