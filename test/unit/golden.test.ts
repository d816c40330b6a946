import { cpSync, readFileSync, rmSync } from "node:fs";
import { afterEach, beforeAll, beforeEach, expect, it } from "vitest";
import { generate } from "../../src/index.js";
import { hash, MANIFEST_FILE } from "../../src/generator/output/manifest.js";
import { assertGolden } from "../../src/cli/testing/index.js";
import { specOf, thingSchema } from "../support/cli.js";
import { readFiles, writeFiles } from "../support/files.js";
import { inRepository, scratchDir } from "../support/paths.js";

const OPTIONS = { spec: "api.json", name: "acme", out: "gen" };
const NOTE = "gen/resources/note.ts";
const read = (file: string) => readFileSync(file, "utf8");
const write = (files: Record<string, string>) => writeFiles(".", files);
let original: string;

beforeAll(async () => {
  original = writeFiles(scratchDir("golden"), { "api.json": specOf(["note"]) });
  await generate({ name: "acme", spec: `${original}/api.json`, out: `${original}/gen` });
});
beforeEach(() => {
  process.chdir(scratchDir("golden"));
  cpSync(original, ".", { recursive: true });
});
afterEach(() => process.chdir(inRepository()));

it("passes beside the author's own files and with CRLF, by the configuration file", async () => {
  write({
    "openapi-to-provider.yaml": "spec: api.json\nname: acme\nout: gen\n",
    "gen/mine.ts": "export {};",
    [NOTE]: read(NOTE).replaceAll("\n", "\r\n"),
  });
  await expect(assertGolden()).resolves.toBeUndefined();
});

const withProperties = (properties: object) => specOf(["note"], thingSchema(properties));

function editAndRecord() {
  const [before, manifest] = [read(NOTE), `gen/${MANIFEST_FILE}`];
  const after = `${before}// mine\n`;
  write({ [NOTE]: after, [manifest]: read(manifest).replace(hash(before), hash(after)) });
}

it.each([
  ["a new resource", () => write({ "api.json": specOf(["note", "tag"]) }), /Missing: .*tag\.ts/],
  ["a breaking change", () => write({ "api.json": withProperties({}) }), /accept-breaking[^]*\n-/],
  ["a missing file", () => rmSync(NOTE), /Missing: resources\/note\.ts/],
  ["a left-over file", () => cpSync(NOTE, "gen/resources/old.ts"), /Left over.*old\.ts/],
  ["an edit that the manifest vouches for", editAndRecord, /^-\/\/ mine/m],
  ["a broken spec", () => write({ "api.json": "{" }), /api\.json:1/],
])("fails on %s, and writes nothing", async (_, change, message) => {
  change();
  const before = readFiles(".");
  await expect(assertGolden(OPTIONS)).rejects.toThrow(message);
  expect(readFiles(".")).toEqual(before);
});
