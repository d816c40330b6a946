import fc from "fast-check";
import { format } from "prettier";
import ts from "typescript";
import { expect, it } from "vitest";
import { emitProvider } from "../../src/generator/emit/emit-provider.js";
import * as t from "../../src/runtime/builders.js";

const PIECES = [
  ...['"', "'", "`", "\\", "${boom()}", "*/", "/*", "//", "\n", "\r", "\u2028", "\ud800", "\0"],
  ...["boom();", "{{notice}}", "}})", "@ts-nocheck", "prettier-ignore", "__proto__", "../", "a"],
];
const anyText = fc.oneof(
  fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((pieces) => pieces.join("")),
  fc.string({ unit: "binary" }),
);

/** Runs a generated module against a runtime that only records, and gives its default export. */
function evaluate(source: string) {
  const compilerOptions = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2023 };
  const compiled = ts.transpileModule(source, { compilerOptions, reportDiagnostics: true });
  expect(compiled.diagnostics).toEqual([]);
  const same = (definition) => definition;
  const rules = { aliases: same, unset: same, custom: same, replace: (...args) => args };
  const runtime = { t, rules, defineResource: same, defineProvider: same };
  const exports = { default: undefined };
  const boom = () => expect.fail("Text became code.");
  new Function("require", "exports", "boom", compiled.outputText)(() => runtime, exports, boom);
  return exports.default;
}

it("formats attributes just as Prettier formats their whole file", async () => {
  const words = fc.stringMatching(/^[a-z][a-z ]{0,130}$/, { size: "max" });
  const texts = fc.oneof(words, fc.stringMatching(/^[x$"'\\:é漢 ]{0,50}$/u, { size: "max" }));
  const leaf = fc
    .tuple(texts, fc.array(texts, { minLength: 1, maxLength: 3 }))
    .map(([description, values]) => t.optional(t.string({ enum: values }), { description }));
  const leaves = fc.dictionary(
    words.map((text) => text.replaceAll(" ", "_")),
    leaf,
    { minKeys: 1 },
  );
  const property = fc.asyncProperty(leaves, async (shared) => {
    const attributes = { ...shared, "a-b": t.optional(t.list(t.object(shared))) };
    const resources = { one: { attributes, operations: { read: { method: "GET", path: "/" } } } };
    const [, , file] = emitProvider({ resources } as never, { name: "acme", out: "/out" });
    const source = await file.render();
    expect(source).toBe(await format(source, { parser: "babel-ts", printWidth: 100 }));
    expect(evaluate(source)).toEqual(resources.one);
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

it("keeps any text of a spec as that text", async () => {
  const property = fc.asyncProperty(anyText, anyText, async (name, text) => {
    const record = Object.fromEntries([[name, text]]);
    const normalize = [
      { kind: "aliases", words: record },
      { kind: "replace", pattern: name, with: text },
      { kind: "unset", word: text },
      // A module that exists has no carriage return in its name.
      { kind: "custom", file: `/rules/${text.replaceAll("\r", "")}.ts`, exportName: name },
    ] as const;
    const options = { description: text, wire: name, default: record };
    const named = (value) => Object.fromEntries([[name, value]]);
    const leaf = t.optional(t.string({ enum: [text], normalize }), options);
    const resource = {
      description: text,
      attributes: named(t.optional(t.object(named(leaf)))),
      operations: { read: { method: "GET", path: text, source: name } },
    };
    const settings = { description: text, endpoint: name };
    const guesses = [[], ["attributes", name]].map((about) => ({ about, text }));
    const [, providerFile, file] = emitProvider(
      { resources: named(resource), ...settings },
      { name: "acme", out: "/out" },
      { resources: named({ guesses }) } as never,
    );

    const source = await file.render();
    const type = t.string({ enum: [text], normalize: [record, [name, text], text, name] as never });
    const inner = t.object(Object.fromEntries([[name, t.optional(type, options)]]));
    // As JSON, where a key that became the prototype is missing.
    expect(JSON.stringify(evaluate(source))).toBe(
      JSON.stringify({
        description: text,
        attributes: Object.fromEntries([[name, t.optional(inner)]]),
        operations: { read: { method: "GET", path: text } },
      }),
    );
    expect(source).not.toMatch(/^\s*(\/\/|\/\*).*[^\\]@/m);
    expect(file.path).toMatch(/^resources\/[\w+-]*\.ts$/);
    const definition = evaluate(await providerFile.render());
    expect(definition).toMatchObject(settings);
    expect(Object.keys(definition.resources)).toEqual([name]);
  });
  await fc.assert(property, { seed: 1, numRuns: 150, examples: [["__proto__", "*/ boom() /*"]] });
});
