import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, it } from "vitest";
import { upgradeHooksIn } from "../../../src/generator/hooks/upgrade-hooks.js";
import { runCli } from "../../../src/cli/run-cli.js";
import {
  parseRecord,
  RECORD_FILE,
  recordText,
} from "../../../src/generator/compatibility/record-text.js";
import { exampleNames } from "../../golden/examples.js";
import { specOf, thingSchema } from "../../support/cli.js";
import { readFiles, writeFiles } from "../../support/files.js";
import { inRepository, scratchDir } from "../../support/paths.js";

const text = { type: "string" };
const FIRST = { title: text, size: text };

async function generate(properties: object, flags = "", settings?: object) {
  const spec = JSON.parse(specOf(["note", "tag"], thingSchema(properties)));
  writeFiles(".", { "api.json": JSON.stringify({ ...spec, "x-terraform": settings }) });
  const output = { stdout: "", stderr: "" };
  const status = await runCli(
    `generate api.json --name acme --out gen --no-validate ${flags}`.trim().split(" "),
    {
      stdout: { write: (text) => (output.stdout += text) },
      stderr: { write: (text) => (output.stderr += text) },
    },
  );
  return { status, ...output };
}

const says = (status: number, part: string | RegExp) => ({
  status,
  stderr: typeof part === "string" ? expect.stringContaining(part) : expect.stringMatching(part),
});

let first: object;
beforeEach(async () => {
  process.chdir(scratchDir("breaking"));
  await generate(FIRST);
  first = readFiles("gen");
});
afterEach(() => process.chdir(inRepository()));

it("refuses a removed attribute until it is accepted, once", async () => {
  const listed = "  - resource acme_note: size is gone\n  - resource acme_tag: size is gone\n";
  expect(await generate({ title: text })).toMatchObject(says(1, `${listed}  If an attribute`));
  expect(await generate({ title: text }, "--check")).toMatchObject({
    ...says(1, listed),
    stdout: expect.stringContaining("-  size string optional replaces"),
  });
  expect((await generate({ title: text }, "--check --accept-breaking")).status).toBe(1);
  expect(readFiles("gen")).toEqual(first);

  expect(await generate({ title: text }, "--accept-breaking --strict")).toMatchObject(
    says(0, listed),
  );
  expect(await generate({ title: text }, "--check")).toMatchObject({ status: 0, stderr: "" });
});

it("records an addition without a word, whatever the order and the line ends", async () => {
  writeFiles("gen", { [RECORD_FILE]: `\ufeff${first[RECORD_FILE].replaceAll("\n", "\r\n")}` });
  expect(await generate({ more: text, size: text, title: text })).toMatchObject({
    status: 0,
    stderr: "",
  });
  expect(await generate(FIRST)).toMatchObject(says(1, "more is gone"));
});

it("refuses what --only would remove", async () => {
  expect(await generate(FIRST, "--only note")).toMatchObject(says(1, /acme_tag is gone.*--only/s));
  expect(readFiles("gen")).toEqual(first);
});

it("takes a rename, and then refuses to let its version fall", async () => {
  const name = { ...text, "x-terraform": { renamedFrom: "title" } };
  expect(await generate({ name, size: text })).toMatchObject(says(0, "title is now name"));
  expect(await generate({ name: text, size: text })).toMatchObject(
    says(1, /falls.*schemaVersion/s),
  );
});

it("takes a new type only with both a version and its hook", async () => {
  const sized = { title: text, size: { type: "object", properties: { gb: text } } };
  const versions = { resources: { note: { schemaVersion: 1 }, tag: { schemaVersion: 1 } } };
  expect(await generate(sized, "", versions)).toMatchObject(says(1, "size was string"));
  writeFiles("gen", {
    "hooks.ts": `const upgrades = { 0: (stored) => ({ ...stored, size: { gb: stored.size } }) };
      export default withHooks(provider, { resources: { note: { upgrades }, tag: { upgrades } } });`,
  });
  expect((await generate(sized)).status).toBe(1);
  expect(await generate(sized, "", versions)).toMatchObject(says(0, "upgraded-change"));
});

it("says when the record is broken or lost", async () => {
  writeFiles("gen", { [RECORD_FILE]: "format 1\n<<<<<<< HEAD\n" });
  expect(await generate(FIRST)).toMatchObject(says(1, `${RECORD_FILE}:2: error`));
  expect((await generate(FIRST, "--accept-breaking")).status).toBe(0);
  rmSync(join("gen", RECORD_FILE));
  expect(await generate(FIRST)).toMatchObject(says(0, "warning missing-schema-record"));
  expect(readFiles("gen")).toEqual(first);
});

it("finds upgrade hooks across files, spreads and annotations, and names those files", () => {
  writeFiles("gen/hooks", {
    "index.ts": `import * as all from "./all.js";
      import { disk as other } from "./all.js";
      const loop = { ...loop };
      // rack: { upgrades: { 0: same } }
      const hooked = withHooks(provider, { resources: { ...all.more, "disk": other, loop } });
      export default hooked;`,
    "all.ts": `export const disk: Hooks = { upgrades: { 1(stored) { return stored; } } };
      export const more = ({ site: { upgrades: { "0": same } }, rack: {} }) satisfies object;`,
  });
  const files = new Set<string>();
  const has = upgradeHooksIn("gen", (file) => files.add(file));
  const asked = [has("disk", 1), has("site", 0), has("disk", 0), has("rack", 0), has("loop", 0)];
  expect(asked).toEqual([true, true, false, false, false]);
  expect([...files]).toContainEqual(expect.stringMatching(/all\.ts$/));
});

it("reads back every example's record as it was written", () => {
  for (const name of exampleNames) {
    const written = readFileSync(inRepository("generated", name, RECORD_FILE), "utf8");
    const lines = (all: string) => all.split("\n").map((line) => [...line].sort().join(""));
    expect(lines(recordText(parseRecord(written, name)))).toEqual(lines(written));
  }
});
