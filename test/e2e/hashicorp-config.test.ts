import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { inspect } from "../../src/generator/inspect.js";
import { LibraryApi } from "../fakes/library-api.js";
import { startCli } from "../support/cli.js";
import { writeFiles } from "../support/files.js";
import { buildProvider, engines, inRepository, scratchDir, Workspace } from "../support/index.js";
import type { Provider } from "../support/index.js";

const spec = inRepository("specs/library.yaml");
const config = readFileSync(inRepository("specs/hashicorp/library.yml"), "utf8");

function inspectWith(text: string) {
  const folder = writeFiles(scratchDir("config"), { "generator_config.yml": text });
  return inspect({ spec, hashicorpConfig: join(folder, "generator_config.yml") });
}

let provider: Provider;
beforeAll(async () => {
  const folder = writeFiles(scratchDir("repository"), {
    "generator_config.yml": `\ufeff${config.replaceAll("\n", "\r\n")}`,
    "openapi-to-provider.yaml": JSON.stringify({
      spec,
      out: "out",
      "hashicorp-config": "generator_config.yml",
    }),
  });
  const { status, output } = await startCli(["generate", "--strict"], folder).finished;
  expect(status, output).toBe(0);
  provider = await buildProvider(join(folder, "out"));
});

test.each(engines)("the provider that the file describes works under $name", async (engine) => {
  const api = await new LibraryApi().start();
  onTestFinished(() => api.stop());
  api.route("POST /shelves/2/books", ({ body }) => {
    api.books.push(body);
    return { status: 201, body };
  });
  const workspace = new Workspace(engine, provider, { endpoint: api.endpoint });
  await workspace.apply(`
    data "lending_rack" "it" { id = 2 }
    resource "lending_book" "it" {
      shelf = data.lending_rack.it.id
      isbn  = "new"
      title = data.lending_rack.it.name
    }
    data "lending_books" "all" {
      shelf_id   = 2
      depends_on = [lending_book.it]
    }`);
  const { items } = workspace.state()["data.lending_books.all"];
  expect(items).toHaveLength(9);
  expect(items[8]).toEqual({ isbn: "new", title: "Shelf 2", author: null, text_sha256: null });
  expect(workspace.state()["lending_book.it"]).not.toHaveProperty("author");
});

test("only what the file and the spec name is generated, with overrides and ignores", async () => {
  const { resources, dataSources = {} } = (await inspectWith(config)).provider;
  expect(Object.keys(resources)).toEqual(["book"]);
  expect(Object.keys(dataSources)).toEqual(["books", "genres", "opening_hours", "rack"]);
  expect(resources.book.operations).not.toHaveProperty("delete");
  expect(resources.book.attributes.title.description).toBe("As on the cover.");
  expect(Object.keys(dataSources.books.filters)).toEqual(["in_print", "author"]);
});

test.each([
  ["[author]", "[auther]", "warning", 10, 'Ignoring "auther"'],
  ["ignores: [author]", "ignore: [author]", "warning", 10, '"ignores"'],
  ["{ shelf_id: id }", "{ shelf: id }", "warning", 21, "no such parameter"],
  ["{isbn}", "{id}", "error", 8, "GET /shelves/{shelf_id}/books/{isbn}"],
])("%s written as %s is reported at its line", async (right, wrong, severity, line, words) => {
  const result = await inspectWith(config.replace(right, wrong));
  const diagnostics = result.diagnostics.filter((each) => each.severity !== "info");
  const location = { file: expect.stringContaining("generator_config.yml"), line };
  expect(diagnostics).toMatchObject([{ severity, location }]);
  expect(`${diagnostics[0]?.message} ${diagnostics[0]?.remedy}`).toContain(words);
});

test("a file of another kind is refused", async () => {
  await expect(inspectWith("resources: {}\n")).rejects.toThrow("provider");
});
