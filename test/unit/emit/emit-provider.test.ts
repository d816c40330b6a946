import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { format } from "prettier";
import ts from "typescript";
import { describe, expect, it } from "vitest";
import { NO_EXPLANATIONS } from "../../../src/definition/explanations.js";
import { emitProvider } from "../../../src/generator/emit/emit-provider.js";
import { commentText, identifier, stringLiteral } from "../../../src/generator/emit/escape.js";
import { planOutput } from "../../../src/generator/output/plan-output.js";
import { writeOutput } from "../../../src/generator/output/write-output.js";
import { inRepository, scratchDir } from "../../support/paths.js";
import { object, render, resource, text } from "./support.js";

const sourceOf = async (one, explanations?) =>
  (await render({ a: one }, explanations))["resources/a.ts"];
const plain = (name) => ({ kind: "plain", name });
const normalized = (...normalize) => ({ kind: "string", normalize }) as const;
const list = (element, identity?) => ({ kind: "list", element, identity }) as const;
const custom = (file, exportName) => ({ kind: "custom", file, exportName });

describe("a type", () => {
  it.each([
    [{ kind: "number", integer: true, minimum: -1 }, "t.integer({ minimum: -1 })", "?: Decimal;"],
    [{ kind: "bool" }, "t.optional(t.bool())", "?: boolean;"],
    [{ kind: "json" }, "t.optional(t.json())", "?: string;"],
    [{ kind: "map", element: text }, "t.map(t.string())", "Readonly<Record<string, string>>"],
    [list(list(text)), "t.list(t.list(t.string()))", "readonly (readonly string[])[]"],
    [
      list(object({ uuid: text }), { keys: ["uuid"], as: "list", extra: "ignore" }),
      'const accountsSet = t.orderedSet(accountObject, { keys: ["uuid"], extra: "ignore" });',
      "accounts?: readonly AccountModel[];",
    ],
    [
      normalized(plain("dns-name")),
      "const dnsNameString = t.string({ normalize: [rules.dnsName] });",
      "accounts: t.optional(dnsNameString)",
    ],
    [
      normalized({ kind: "when", fields: { type: ["A"] }, then: [plain("ip")] }),
      'rules.when({ type: ["A"] }, [rules.ip])',
      "t.optional(accountsString)",
    ],
    [
      normalized(custom("/repo/spec/rules.ts", "sku")),
      'import { sku as skuRule } from "../../spec/rules.js";',
      'rules.custom("sku", skuRule)',
    ],
  ])("%j", async (type, ...expected) => {
    const source = await sourceOf(resource({ accounts: type }));
    for (const part of expected) expect(source).toContain(part);
  });
});

it("declares equal objects of one name once, and borrows no other's name", async () => {
  const user = object({ login: text });
  const source = await sourceOf(
    resource({ owner: user, author: user, last: object({ owner: user }) }),
  );
  expect(source.match(/const \w+Object/g)).toEqual(
    ["ownerObject", "authorObject", "lastObject"].map((name) => `const ${name}`),
  );
});

it("leaves the short name to a top-level attribute", async () => {
  const template = object({ spec: object({ image: text }) });
  const source = await sourceOf(resource({ spec: object({ template }) }));
  expect(source).toContain("spec: t.optional(specObject)");
  expect(source).toContain("spec?: TemplateSpecModel;");
});

it("gives a schema that several modules use a module under its own name", async () => {
  const tag = () => object({ name: text, colour: object({ hex: text }, "Colour") }, "NestedTag");
  const files = await render({
    a: resource({ tags: list(tag()), place: object({ city: text }, "Place") }),
    b: resource({ badge: tag() }),
    c: resource({ tag: object({ name: text }, "NestedTag") }),
  });
  expect(Object.keys(files).filter((path) => !path.startsWith("resources/"))).toEqual([
    "schemas/nested_tag.ts",
  ]);
  expect(files["schemas/nested_tag.ts"]).toMatch(/interface NestedTagModel.*const colourObject/s);
  expect(files["resources/b.ts"]).toContain(
    'import nestedTagObject, { type NestedTagModel } from "../schemas/nested_tag.js";',
  );
  expect(files["resources/a.ts"]).toContain("tags: t.optional(t.list(nestedTagObject))");
  expect(files["resources/c.ts"]).toContain("const tagObject");
});

it("copies options that it does not know, and puts each guess beside what it decided", async () => {
  const attributes = { id: { type: text, mode: "optional", later: [1] } };
  const operations = { read: { method: "GET", path: "/a/{id}", source: "GET /a/{ID}" } };
  const guesses = [
    { about: ["attributes", "id"], text: "It is the key." },
    { about: ["operations", "read", "envelope"], text: "It is bare." },
    { about: [], text: "It is a thing." },
  ];
  const explanations = { ...NO_EXPLANATIONS, resources: { a: { guesses, reasons: {} } } };
  const source = await sourceOf({ attributes, operations }, explanations);
  expect(source).toContain(
    "// Guess: It is the key.\n    id: t.optional(t.string(), { later: [1] })",
  );
  expect(source).toContain(
    '// In the spec: GET /a/{ID}\n    // Guess: It is bare.\n    read: { method: "GET", path: "/a/{id}" }',
  );
  expect(source).toContain("// Guess: It is a thing.\nexport default");
});

it.each([
  [stringLiteral('a"\n\u2028\u202e'), String.raw`"a\"\n\u{2028}\u{202e}"`],
  [commentText("a */ b\n@ts-nocheck"), String.raw`a *\/ b \@ts-nocheck`],
  [identifier("2fa code", "Model", "type"), "_2faCodeModel"],
  [identifier("名前", "Set", "value"), "_Set"],
])("escapes to %s", (actual, expected) => {
  expect(actual).toBe(expected);
});

it("writes awkward names as formatted code that passes strict tsc", async () => {
  const out = scratchDir("emit");
  const [one, two] = ["one.ts", "two.ts"].map((file) => join(out, file));
  for (const file of [one, two]) {
    writeFileSync(file, "const f = (s: string): string => s;\nexport { f as t, f as default };");
  }
  writeFileSync(join(out, "package.json"), '{ "type": "module" }');
  const names = ["__proto__", "constructor", "class", "t", "rules", "record", "2fa", "x-y", "x_y"];
  const holding = (name, type, schemaName?) =>
    object(Object.fromEntries([[name, type]]), schemaName);
  const nested = (leaf) => object({ owner: object({ owner: leaf }) });
  const types = Object.fromEntries([
    ...names.map((name) => [name, holding(name, { kind: "number" })]),
    ...names.map((name) => [`shared ${name}`, holding(name, { kind: "number" }, name)]),
    ...["a", "a1", "a_1"].map((name) => [name, nested(holding(name, text))]),
    ["empty", object({})],
    ["set", list(list(text), { keys: [], as: "set", extra: "drift" })],
    ["own", normalized(custom(one, "t"), custom(two, "t"), custom(two, "default"))],
  ]);
  const resources = Object.fromEntries(
    ["record", "decimal", "main", "../up"].map((name) => [name, resource(types)]),
  );
  const { attributes, operations } = resource(types);
  const dataSources = { any: { attributes, ...operations } };
  const files = [...emitProvider({ resources, dataSources } as never, { name: "acme", out })];
  const { changes } = await planOutput(files, { name: "acme", out });
  writeOutput(out, changes);

  for (const { path, after } of changes) {
    expect(await format(after, { filepath: path, printWidth: 100 })).toBe(after);
  }
  const program = ts.createProgram([join(out, "main.ts")], {
    strict: true,
    noUnusedLocals: true,
    verbatimModuleSyntax: true,
    target: ts.ScriptTarget.ES2023,
    module: ts.ModuleKind.NodeNext,
    paths: { "openapi-to-provider/runtime": [inRepository("src/runtime/index.ts")] },
  });
  const errors = files
    .flatMap(({ path }) => program.getSemanticDiagnostics(program.getSourceFile(join(out, path))))
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"));
  expect(errors).toEqual([]);
});
