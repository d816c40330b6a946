import { existsSync, readdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, it } from "vitest";
import { MANIFEST_FILE } from "../../../src/generator/output/manifest.js";
import { planOutput } from "../../../src/generator/output/plan-output.js";
import { renderDiff } from "../../../src/generator/output/render-diff.js";
import { writeOutput } from "../../../src/generator/output/write-output.js";
import { readFiles, writeFiles } from "../../support/files.js";
import { scratchDir } from "../../support/paths.js";

const FILES = { "a.ts": "a\n", "sub/b.ts": "b\n" };
let out: string;
let rendered: string[];

async function plan(texts: Record<string, string>) {
  rendered = [];
  const files = Object.entries(texts).map(([path, text]) => ({
    path,
    input: text,
    render: async () => (rendered.push(path), text),
  }));
  const { changes, diagnostics } = await planOutput(files, { name: "acme", out });
  return { changes, codes: diagnostics.map(({ code }) => code) };
}

async function write(texts: Record<string, string>) {
  const { changes, codes } = await plan(texts);
  writeOutput(out, changes);
  return codes;
}

function onDisk() {
  const { [MANIFEST_FILE]: manifest, ...files } = readFiles(out);
  return files;
}

beforeEach(async () => {
  out = join(scratchDir("output"), "new", "folder");
  await write(FILES);
});

it("neither renders nor rewrites an unchanged file", async () => {
  const { ino } = statSync(join(out, "a.ts"));
  await write({ ...FILES, "sub/b.ts": "c\n" });
  expect(rendered).toEqual(["sub/b.ts"]);
  expect(statSync(join(out, "a.ts")).ino).toBe(ino);
  expect(onDisk()).toEqual({ "a.ts": "a\n", "sub/b.ts": "c\n" });
});

it("sees no difference in a CRLF checkout", async () => {
  for (const [path, text] of Object.entries(readFiles(out))) {
    writeFiles(out, { [path]: text.replaceAll("\n", "\r\n") });
  }
  expect(await plan(FILES)).toEqual({ changes: [], codes: [] });
});

it("removes its stale files and their folder, and leaves the author's", async () => {
  writeFiles(out, { "mine.ts": "mine" });
  await write({ "a.ts": "a\n" });
  expect(onDisk()).toEqual({ "a.ts": "a\n", "mine.ts": "mine" });
  expect(existsSync(join(out, "sub"))).toBe(false);
});

it("keeps a stale file that was edited", async () => {
  writeFiles(out, { "sub/b.ts": "edited" });
  expect(await write({ "a.ts": "a\n" })).toEqual(["edited-file-kept"]);
  expect(onDisk()["sub/b.ts"]).toBe("edited");
});

it("restores an edited file and a deleted one", async () => {
  writeFiles(out, { "a.ts": "edited" });
  rmSync(join(out, "sub/b.ts"));
  expect(await write(FILES)).toEqual(["edits-replaced"]);
  expect(onDisk()).toEqual(FILES);
});

it.each([
  ["a file", () => writeFiles(out, { "c.ts": "mine" })],
  ["a folder", () => writeFiles(out, { "c.ts/mine": "mine" })],
  ["a link", () => symlinkSync("a.ts", join(out, "c.ts"))],
])("refuses to replace %s of the author's", async (_, create) => {
  create();
  expect((await plan({ ...FILES, "c.ts": "c\n" })).codes).toEqual(["foreign-file"]);
});

it("takes over identical files when the manifest is lost", async () => {
  const before = readFiles(out);
  rmSync(join(out, MANIFEST_FILE));
  expect(await write(FILES)).toEqual([]);
  expect(readFiles(out)).toEqual(before);
});

it.each(["<<<<<<< HEAD", "null", '{"name":"acme","files":{"../outside":"1 2"}}'])(
  "refuses the manifest %s",
  async (text) => {
    writeFiles(out, { [MANIFEST_FILE]: text });
    await expect(plan(FILES)).rejects.toMatchObject({ diagnostics: [{ code: "broken-manifest" }] });
  },
);

it("opens a manifest that states no format, and refuses one of a later format", async () => {
  const { format, ...rest } = JSON.parse(readFiles(out)[MANIFEST_FILE]!);
  expect(format).toBe(1);
  writeFiles(out, { [MANIFEST_FILE]: JSON.stringify(rest) });
  expect(await write({ ...FILES, "a.ts": "changed\n" })).toEqual([]);
  expect(rendered).toEqual(["a.ts"]);

  writeFiles(out, { [MANIFEST_FILE]: '{"format":2}' });
  await expect(plan(FILES)).rejects.toMatchObject({ diagnostics: [{ code: "later-manifest" }] });
});

it("undoes everything when one file cannot be written", async () => {
  const { changes } = await plan({ "a.ts": "changed\n", "new.ts": "new\n", "blocked/c.ts": "c\n" });
  const before = readFiles(writeFiles(out, { blocked: "a file where a folder is needed" }));
  expect(() => writeOutput(out, changes)).toThrow("Nothing was changed");
  expect(readFiles(out)).toEqual(before);
  expect(readdirSync(out).sort()).toEqual(["a.ts", "blocked", MANIFEST_FILE, "sub"]);
});

it("shows a diff", async () => {
  const { changes } = await plan({ "a.ts": "changed\n", "c.ts": "c\n" });
  expect(renderDiff(changes)).toBe(
    "--- a.ts\ton disk\n+++ a.ts\tgenerated\n@@ -1,1 +1,1 @@\n-a\n+changed\n" +
      "Missing: c.ts\nNo longer generated: sub/b.ts\n",
  );
});
