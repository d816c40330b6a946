import { existsSync } from "node:fs";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { cli, specOf, thingSchema } from "../../support/cli.js";
import { readFiles, writeFiles } from "../../support/files.js";
import { inRepository, scratchDir } from "../../support/paths.js";

const GENERATE = "generate api.json --name acme --out gen";
const CONFIG = "spec: api.json\nname: acme\nout: gen\n";

const configure = (text: string) => writeFiles(".", { "openapi-to-provider.yaml": text });
const resourceFiles = (out = "gen") => Object.keys(readFiles(`${out}/resources`));

beforeEach(() => {
  process.chdir(writeFiles(scratchDir("cli"), { "api.json": specOf(["note", "tag"]) }));
});
afterEach(() => process.chdir(inRepository()));

it.each([
  ["", 2, "Name a command"],
  ["genrate", 2, "Did you mean generate?"],
  ["generate api.json --out gen", 2, "--name is missing"],
  ["generate api.json --name acme --out", 2, "Not enough arguments"],
  ["generate api.json --name acme --out=", 2, "--out needs a value"],
  [`${GENERATE} --stirct`, 2, "Unknown argument: stirct"],
  [`${GENERATE} -- more`, 2, "Unknown argument: more"],
  [`${GENERATE} --out other`, 2, "--out is given more than once"],
  [`${GENERATE} --check=yes`, 2, "--check takes no value"],
  ["generate api.json --out gen --name my_api", 2, "underscore"],
  ["generate api.json --out gen --name Acme", 2, "lower-case"],
  ["generate api.json --out gen --name 1st", 2, "start with a letter"],
  ["generate api.json --out gen --name a--b", 2, "a dash"],
  ["generate api.json --out gen --name terraform-provider-a", 2, "for themselves"],
  ["generate none.json --name acme --out gen", 1, "no such file"],
  ["generate api.json --name acme --out api.json", 1, "output-failed"],
  ["build gen --out bin", 1, "not a generated provider"],
])("refuses `%s`", async (line, status, message) => {
  expect(await cli(line)).toEqual({ status, stdout: "", stderr: expect.stringContaining(message) });
  expect(existsSync("gen")).toBe(false);
});

it("prints its help", async () => {
  expect(await cli("generate --help")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("--allow-external-refs"),
  });
});

describe("generate", () => {
  it("writes the same bytes wherever it runs, and removes what --only leaves out", async () => {
    await cli("generate api.json --name acme --out other");
    expect((await cli(GENERATE)).stdout).toBe("2 resources in gen: 22 files written.\n");
    expect(readFiles("gen")).toEqual(readFiles("other"));
    await cli("generate --only n* --only *e api.json --name acme --out gen --accept-breaking");
    expect(resourceFiles()).toEqual(["note.ts"]);
  });

  it("only shows a diff with --check", async () => {
    expect((await cli(`${GENERATE} --check`)).status).toBe(1);
    expect(existsSync("gen")).toBe(false);
    await cli(GENERATE);
    expect((await cli(`${GENERATE} --check`)).status).toBe(0);

    const before = readFiles("gen");
    const schema = thingSchema({ title: { type: "string" } });
    writeFiles(".", { "api.json": specOf(["note", "tag"], schema) });
    expect(await cli(`${GENERATE} --check`)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("+  readonly title?: string;"),
    });
    expect(readFiles("gen")).toEqual(before);
  });

  it("stops at a warning only with --strict", async () => {
    writeFiles(".", { "api.json": specOf(["note"]).replace('"title"', '"title": "", "title"') });
    const stderr = expect.stringMatching(/api\.json:\d+:\d+: warning/);
    expect(await cli(`${GENERATE} --strict`)).toMatchObject({ status: 1, stderr });
    expect(existsSync("gen")).toBe(false);
    expect(await cli(GENERATE)).toMatchObject({ status: 0, stderr });
  });

  it("warns of a provider with no resource", async () => {
    writeFiles(".", { "api.json": specOf([]) });
    expect((await cli(GENERATE)).stderr).toContain("warning no-resources");
  });

  it("writes nothing when a file of the author's is in the way", async () => {
    writeFiles("gen", { "provider.ts": "mine" });
    expect((await cli(GENERATE)).status).toBe(1);
    expect(readFiles("gen")).toEqual({ "provider.ts": "mine" });
  });
});

describe("inspect", () => {
  it("shows operations and attributes", async () => {
    const { stdout } = await cli("inspect api.json");
    expect(stdout).toMatch(/resource note\n {2}create +POST \/notes\n/);
    expect(stdout).toMatch(/name +string +optional, replaces, identifies +\S/);
  });

  it("prints JSON, also for a spec that it cannot read", async () => {
    expect(JSON.parse((await cli("inspect api.json --json --only tag")).stdout)).toMatchObject({
      resources: [{ name: "tag", operations: { create: "POST /tags", read: "GET /tags/{id}" } }],
      dataSources: expect.any(Array),
    });
    const { status, stdout } = await cli("inspect none.json --json");
    expect([status, JSON.parse(stdout).diagnostics[0].severity]).toEqual([1, "error"]);
  });
});

describe("the configuration file", () => {
  it("serves every command, and the command line wins", async () => {
    configure(`\ufeff${CONFIG}only: note\ncheck: true\noverlays:\nbuild:\n  out: bin\n`);
    expect((await cli("generate")).status).toBe(1);
    await cli("generate --no-check");
    await cli("generate --no-check --only tag --out other");
    expect([resourceFiles(), resourceFiles("other")]).toEqual([["note.ts"], ["tag.ts"]]);
    expect((await cli("inspect")).stdout).toContain("1 resource,");
    expect((await cli("build")).status).toBe(0);
    expect(existsSync("bin/terraform-provider-acme")).toBe(true);
  });

  it.each([
    [`${CONFIG}stirct: true`, /yaml:4:1: .*\n.*Did you mean "strict"/],
    [`${CONFIG}build:\n  outt: bin`, /yaml:5:3: .*\n.*Did you mean "out"/],
    [`${CONFIG}constructor: 1`, /yaml:4:1: error unknown-config-key/],
    [`${CONFIG}build: bin`, /yaml:4:1: .*\n.*keys and values/],
    [`${CONFIG}strict: yes`, /yaml:4:1: .*\n.*true or false/],
    [`${CONFIG}only: [a, 1]`, /yaml:4:1: .*\n.*list of texts/],
    [`${CONFIG}out: again`, /yaml:4:1: error/],
    [`${CONFIG}overlay: a\noverlays: b`, /yaml:5:1: error repeated-config-key/],
    ["name: my_api", /yaml:1:1: error bad-provider-name/],
    ["- a", /bad-config-value/],
    ["a: [", /yaml:\d+.*error/],
  ])("refuses %j", async (text, message) => {
    configure(text);
    const stderr = expect.stringMatching(message);
    expect(await cli("generate")).toMatchObject({ status: 1, stderr });
  });
});
