import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, it } from "vitest";
import { specOf } from "../support/cli.js";
import { writeFiles } from "../support/files.js";
import { engines, inRepository, providerAt, scratchDir, Workspace } from "../support/index.js";
import { run } from "../support/programs.js";
import { isFullRun } from "../support/required.js";
import { describeTutorial } from "./tutorial.js";

const PACKAGED = [
  "package.json",
  "package-lock.json",
  "tsconfig.json",
  "LICENSE",
  ".gitignore",
  ".npmrc",
];

/** A repository of its own, since packing compiles into the folder that is packed. */
let copy: string;

beforeAll(async () => {
  copy = scratchDir("package");
  for (const path of [...PACKAGED, "src", "templates"]) {
    cpSync(inRepository(path), join(copy, path), { recursive: true });
  }
  const git = (...args) => run("git", args, { cwd: copy });
  await git("init");
  await git("add", ".");
  await git("-c", "user.name=test", "-c", "user.email=test@example.test", "commit", "-m", "Copy");
});

async function tarball() {
  symlinkSync(inRepository("node_modules"), join(copy, "node_modules"));
  const output = await run("npm", ["pack", "--json"], { cwd: copy });
  return join(copy, JSON.parse(output)[0].filename);
}

const LIBRARY_USER = `
import { generate, type GenerateResult } from "openapi-to-provider";
const result: GenerateResult = await generate({ spec: "api.json", name: "acme", out: "gen", check: true });
console.log(Object.keys(result.provider.resources)[0], result.changes.length);
`;

async function install(source: string) {
  const cwd = scratchDir("user");
  const flags = ["--prefix", ".", "--save-dev", "--prefer-offline", "--no-audit", "--no-fund"];
  await run("npm", ["install", ...flags, source], { cwd });
  return cwd;
}

async function generatesAndBuilds(installed: string) {
  const cwd = writeFiles(scratchDir("user"), {
    "package.json": '{ "type": "module" }',
    "api.json": specOf(["note"]),
    "user.ts": LIBRARY_USER,
  });
  symlinkSync(join(installed, "node_modules"), join(cwd, "node_modules"));

  const command = join(cwd, "node_modules/.bin/openapi-to-provider");
  await run(command, ["generate", "api.json", "--name", "acme", "--out", "gen"], { cwd });
  await run(command, ["build", "gen", "--out", "bin"], { cwd });

  for (const name of ["config", "extensions"]) {
    const file = join(cwd, `node_modules/openapi-to-provider/dist/schemas/${name}.schema.json`);
    expect(JSON.parse(readFileSync(file, "utf8"))).toHaveProperty("$schema");
  }

  const tsc = inRepository("node_modules/.bin/tsc");
  const strict = ["--strict", "--module", "nodenext", "--outDir", "js", "--rootDir", "."];
  await run(tsc, [...strict, "user.ts", "gen/main.ts"], { cwd });
  expect(await run(process.execPath, ["js/user.js"], { cwd })).toBe("note 0\n");

  const provider = providerAt(join(cwd, "bin/terraform-provider-acme"));
  const workspace = new Workspace(engines[0], provider, { endpoint: "http://127.0.0.1:1" });
  const { changes } = await workspace.plan('resource "acme_note" "a" { name = "first" }');
  expect(Object.keys(changes)).toEqual(["acme_note.a"]);
}

describe("installed from npm pack", { timeout: 480_000 }, () => {
  let installed: string;
  beforeAll(async () => {
    installed = await install(await tarball());
  }, 480_000);

  it("generates and builds", () => generatesAndBuilds(installed));
  describeTutorial(() => installed);
});

it.runIf(isFullRun)(
  "installed from a git URL, it generates and builds",
  { timeout: 480_000 },
  async () => {
    await generatesAndBuilds(await install(`git+${pathToFileURL(copy)}`));
  },
);
