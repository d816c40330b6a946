import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { beforeAll, describe, expect, test } from "vitest";
import { inline, paragraphs } from "../../src/generator/docs/markdown.js";
import { generate, type GenerateOptions } from "../../src/index.js";
import { MANIFEST_FILE } from "../../src/generator/output/manifest.js";
import { awkwardSpec } from "../support/awkward-spec.js";
import { readFiles, writeFiles } from "../support/files.js";
import { collectionsSpec } from "../support/inline-spec.js";
import { inRepository, scratchDir } from "../support/paths.js";

function repository(spec: object = awkwardSpec) {
  const root = writeFiles(scratchDir("docs"), { "spec.json": JSON.stringify(spec) });
  const run = async (options: Partial<GenerateOptions> = {}) => {
    const base = {
      spec: join(root, "spec.json"),
      name: "acme",
      out: join(root, "src"),
      docsRoot: root,
    };
    const { diagnostics, changes } = await generate({ ...base, ...options });
    return { codes: diagnostics.map(({ code }) => code), changed: changes.map(({ path }) => path) };
  };
  return { root, run, page: join(root, "docs/resources/thing.md") };
}

test.each([
  ["a <b>\r\n`<c>` **d**<br>e", "a \\<b> `<c>` **d** e"],
  ["an open ` and [bracket", "an open \\` and \\[bracket"],
  ["[a](https://example.com/a_b) [b](/b) [c](javascript:x)", "[a](https://example.com/a_b) b c"],
  ["![a](https://example.com/a)", "[a](https://example.com/a)"],
  ["\\\\<i> C:\\", "\\\\\\<i> C:\\\\"],
])("the description %j stays text", (text, shown) => {
  expect(inline(text)).toBe(shown);
});

test("a description opens no heading, rule, fence or callout", () => {
  expect(paragraphs("# A\n\n---\n\n```\nb\n\n~> c\n- d\n* e")).toBe(
    "A\n\n\\---\n\n\\`\\`\\` b\n\n\\~> c\n\n- d\n- e",
  );
});

describe("a page", () => {
  let page = "";
  beforeAll(async () => {
    const made = repository();
    await made.run();
    page = readFileSync(made.page, "utf8");
  });

  test("has front matter, and only its own headings and fences", () => {
    expect(load(page.split(/^---$/m)[1] ?? "")).toMatchObject({
      page_title: "acme_thing Resource - acme",
    });
    const headings = ["Example Usage", "Schema", "Unordered Lists", "Equal Spellings", "Import"];
    expect(page.match(/(?<=^##? ).*/gm)?.slice(1)).toEqual(["acme_thing (Resource)", ...headings]);
    expect(page.match(/^```/gm)).toHaveLength(8);
    expect(page).not.toMatch(/hunter2|[^\\]<script/);
  });

  test.each([
    "- `routes`: an element is known by its `path`. Elements that you never configured are left alone.",
    '- `name`: `` "a`b" `` equals `"c"`; where `storage_class` is `"hot"`, white space at either end is ignored.',
    '- `storage_class` (String) One of `"$${hot}"`, `"hot"`.',
    "- `weight` (Number) Must be at least 5.",
    "- `work` (Attributes) (see [below for nested schema](#nestedatt--home))",
    "= var.password\n",
    "= var.version_value\n",
    "terraform import acme_thing.example 'it'\\''s%2F$(x)'",
  ])("says %s", (line) => {
    expect(page).toContain(line);
  });
});

test("no page or example tells what the provider is made with", () => {
  const published = Object.entries(readFiles(inRepository("generated"))).filter(([path]) =>
    /\/(docs|examples)\//.test(path),
  );
  const telling = published.filter(([, text]) =>
    /(type|java|ecma)script|\bnode\.?js|\bnpm\b|\.ts\b|openapi-to-provider/i.test(text),
  );
  expect(published.length).toBeGreaterThan(100);
  expect(telling.map(([path]) => path)).toEqual([]);
});

test("a page that the Registry would cut gets a note", async () => {
  const properties = { id: { type: "string", description: "long ".repeat(101_000) } };
  const { run } = repository(
    collectionsSpec({ "/things": { update: "put", schema: { properties } } }),
  );
  expect((await run({ check: true })).codes).toContain("page-too-large");
});

describe("docs at the repository's root", () => {
  test("are checked, rewritten and removed, and leave the author's guides alone", async () => {
    const { root, run, page } = repository();
    writeFiles(root, { "docs/guides/start.md": "mine" });
    await run();
    expect((await run()).changed).toEqual([]);
    writeFileSync(page, "edited");
    expect((await run({ check: true })).changed).toEqual(["../docs/resources/thing.md"]);
    expect((await run()).codes).toContain("edits-replaced");
    await run({ docs: false });
    expect(readFiles(join(root, "docs"))).toEqual({ "guides/start.md": "mine" });
    expect(existsSync(join(root, "examples"))).toBe(false);
  });

  test("never replace the author's page", async () => {
    const { root, run } = repository();
    const before = readFiles(writeFiles(root, { "docs/index.md": "mine" }));
    await expect(run()).rejects.toThrow("../docs/index.md is in the way");
    expect(readFiles(root)).toEqual(before);
  });

  test("move out of the output folder, and stay where a run no longer names their place", async () => {
    const { root, run, page } = repository();
    await run({ docsRoot: undefined });
    await run();
    expect([existsSync(join(root, "src/docs")), existsSync(page)]).toEqual([false, true]);
    expect((await run({ docsRoot: undefined })).codes).toContain("docs-left-behind");
    expect(existsSync(page)).toBe(true);
  });

  test.each(["../spec.json", "../docs/../spec.json"])(
    "give the manifest no right to %s",
    async (path) => {
      const { root, run } = repository();
      const manifest = { name: "acme", docsRoot: "..", files: { [path]: "a b" } };
      writeFiles(root, { [`src/${MANIFEST_FILE}`]: JSON.stringify(manifest) });
      await expect(run()).rejects.toThrow("is not a path inside the folder");
    },
  );
});
