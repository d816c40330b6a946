import { existsSync, lstatSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterEach, beforeEach, expect, it } from "vitest";
import { parse } from "yaml";
import { cli, specOf } from "../support/cli.js";
import { readFiles, writeFiles } from "../support/files.js";
import { inRepository, scratchDir } from "../support/paths.js";
import { run } from "../support/programs.js";

const INIT = "init api.json --name acme";
const manifest = () => JSON.parse(readFiles(".")["package.json"]);

beforeEach(() => {
  const dir = join(scratchDir("init"), 'café "x" #1');
  process.chdir(writeFiles(dir, { "api.json": specOf(["note", "tag"]) }));
});
afterEach(() => process.chdir(inRepository()));

it("makes a repository that generates with no warning, and builds", async () => {
  expect(await cli(`${INIT} --only note`)).toMatchObject({ status: 0 });
  expect(await cli("generate --strict")).toMatchObject({ status: 0, stderr: "" });
  expect(await cli("build")).toMatchObject({ status: 0, stderr: "" });

  const files = readFiles(".");
  expect(Object.keys(readFiles("src/resources"))).toEqual(["note.ts"]);
  expect(files).toHaveProperty(["bin/terraform-provider-acme"]);
  expect(files["dev.tfrc"]).toContain(`"example.test/me/acme" = ${JSON.stringify(resolve("bin"))}`);
  expect(Object.keys(manifest().scripts).join()).toBe("probe,generate,check,build,test,package");
  const tool = manifest().devDependencies["openapi-to-provider"].replace("file:", "");
  expect(tool).toMatch(/^vendor\/[^/]+\.tgz$/);
  expect(await run("tar", ["-tzf", tool])).toContain("package/templates/main.ts.hbs\n");
  expect(parse(files[".github/workflows/ci.yml"]).jobs.test.steps.at(-1).run).toBe("npm test");
  expect(files[".github/workflows/release.yml"]).toContain(": ${{ secrets.GPG_PRIVATE_KEY }}");
});

it("overwrites nothing, and writes what is missing", async () => {
  await cli(INIT);
  const mine = Object.entries(readFiles(".")).map(([path, text]) => [path, `${text}\n\n`]);
  writeFiles(".", Object.fromEntries(mine));
  rmSync("dev.tfrc");
  const before = readFiles(".");

  const { stdout, stderr } = await cli("init");
  expect([stdout.match(/^Created.*/gm), stderr]).toEqual([["Created dev.tfrc"], ""]);
  expect(readFiles(".")).toEqual({ ...before, "dev.tfrc": expect.any(String) });
  expect((await cli("init --only tag")).stderr).toContain("differs from this command in only");
});

it("leaves a link to nothing, and hooks in a folder", async () => {
  symlinkSync("nowhere", "README.md");
  writeFiles(".", { "src/hooks/index.ts": "// mine" });
  expect((await cli(INIT)).stdout).toContain("Kept README.md");
  expect(lstatSync("README.md").isSymbolicLink()).toBe(true);
  expect(["nowhere", "src/hooks.ts"].filter(existsSync)).toEqual([]);
});

it("keeps an author's package.json, and says how to add the scripts", async () => {
  const text = '\uFEFF{ "name": "mine", "scripts": { "build": "openapi-to-provider build" } }\r\n';
  writeFiles(".", { "package.json": text });
  const { stderr } = await cli(INIT);
  expect(readFiles(".")["package.json"]).toBe(text);
  expect(stderr).toContain('npm pkg set "scripts.probe=openapi-to-provider probe"');
  expect(stderr).not.toContain("scripts.build");
});

it("adds the scripts to what npm wrote when it installed the tool", async () => {
  const stub = { dependencies: { "openapi-to-provider": "git+https://example.test/tool.git" } };
  writeFiles(".", { "package.json": JSON.stringify(stub) });
  expect(await cli(INIT)).toMatchObject({ stderr: "" });
  expect(manifest()).toMatchObject({ ...stub, scripts: { build: "openapi-to-provider build" } });
});

it("copies in an archive that was installed from outside the repository", async () => {
  const stub = { devDependencies: { "openapi-to-provider": "file:../tool.tgz" } };
  const lock = JSON.stringify({ packages: { "": stub } });
  writeFiles(".", { "package.json": JSON.stringify(stub), "package-lock.json": lock });
  writeFiles("..", { "tool.tgz": "the archive" });
  expect(await cli(INIT)).toMatchObject({ status: 0, stderr: "" });
  const { devDependencies } = manifest();
  const files = readFiles(".");
  expect(files[devDependencies["openapi-to-provider"].replace("file:", "")]).toBe("the archive");
  expect(JSON.parse(files["package-lock.json"]).packages[""]).toEqual({ devDependencies });

  writeFiles(".", { "package.json": JSON.stringify({ ...manifest(), ...stub }) });
  expect((await cli("init")).stderr).toContain("tool-is-local");
});

it("warns of a spec outside the repository", async () => {
  mkdirSync("inner");
  process.chdir("inner");
  expect((await cli("init ../api.json --name acme")).stderr).toContain("../api.json is outside");
});

it.each([
  ["init none.json --name acme", 1, "no such file"],
  ["init api.json --name my_api", 2, "underscore"],
  [`${INIT} --provider-source me/other`, 1, "NAMESPACE/acme"],
])("%s writes nothing", async (line, status, message) => {
  expect(await cli(line)).toMatchObject({ status, stderr: expect.stringContaining(message) });
  expect(Object.keys(readFiles("."))).toEqual(["api.json"]);
});
