import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { format } from "prettier";
import ts from "typescript";
import { describe, expect, it } from "vitest";
import { emitProvider } from "../../../src/generator/emit/emit-provider.js";
import { commentText, identifier, stringLiteral } from "../../../src/generator/emit/escape.js";
import { resourceFile } from "../../../src/generator/emit/resource-file.js";
import { planOutput } from "../../../src/generator/output/plan-output.js";
import { writeOutput } from "../../../src/generator/output/write-output.js";
import { attribute, get, object, provider, resource, text } from "../../support/models.js";
import { inRepository, scratchDir } from "../../support/paths.js";

const options = { name: "acme", out: "/repo/generated" };
const render = (model) => resourceFile(model, options).render();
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
      list(object(attribute("uuid")), { keys: ["uuid"], as: "list", extra: "ignore" }),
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
    const source = await render(resource("thing", [attribute("accounts", type as never)]));
    for (const part of expected) expect(source).toContain(part);
  });
});

it("declares equal objects once", async () => {
  const user = object(attribute("login"));
  const source = await render(resource("a", [attribute("owner", user), attribute("author", user)]));
  expect(source.match(/t\.object</g)).toHaveLength(1);
  expect(source).toContain("author: t.optional(ownerObject)");
});

it("leaves the short name to a top-level attribute", async () => {
  const template = attribute("template", object(attribute("spec", object(attribute("image")))));
  const source = await render(resource("a", [attribute("spec", object(template))]));
  expect(source).toContain("spec: t.optional(specObject)");
  expect(source).toContain("spec?: TemplateSpecModel;");
});

it("copies fields that it does not know, and leaves the explanations out", async () => {
  const operations = { read: get("/a/{id}", "/a/{ID}"), later: { poll: get("/jobs"), every: 2 } };
  const id = attribute("id", text, { options: { later: [1] } as never, reasons: ["A reason."] });
  const source = await render(resource("a", [id], { operations, guesses: ["A guess."] }));
  expect(source).toContain("t.optional(t.string(), { later: [1] })");
  expect(source).toContain(
    '// In the spec: GET /a/{ID}\n    read: { method: "GET", path: "/a/{id}" }',
  );
  expect(source).toContain('poll: { method: "GET", path: "/jobs" },\n      every: 2,');
  expect(source).not.toMatch(/reason|guess/);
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
  const nested = (leaf) => object(attribute("owner", object(attribute("owner", object(leaf)))));
  const attributes = [
    ...names.map((name) => attribute(name, object(attribute(name, { kind: "number" })))),
    ...["a", "a1", "a_1"].map((name) => attribute(name, nested(attribute(name)))),
    attribute("empty", object(), { mode: "carried" }),
    attribute("set", list(list(text), { keys: [], as: "set", extra: "drift" }), {
      mode: "required",
    }),
    attribute("own", normalized(custom(one, "t"), custom(two, "t"), custom(two, "default"))),
  ];
  const resources = ["record", "decimal", "main", "../up"].map((name) =>
    resource(name, attributes),
  );
  const files = emitProvider(provider(...resources), { name: "acme", out });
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
