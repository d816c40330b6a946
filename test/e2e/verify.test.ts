import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { generate } from "../../src/index.js";
import { flawedSpec, startFlawedApi } from "../fakes/flawed-api.js";
import { startCli } from "../support/cli.js";
import { engines, inRepository, scratchDir } from "../support/index.js";
import { cli } from "../support/probe.js";
import { isFullRun } from "../support/required.js";
import { collection, id, object, specWith, text } from "../unit/mock/support.js";

// The runs are long, so the engines share them.
const [first, last] = [engines[0], engines.at(-1)!];

/** This gives the cells of the table, by resource and step. */
function tableIn(stdout: string) {
  const [head, ...rows] = stdout.split("\n\n")[0].split("\n");
  const columns = [...head.matchAll(/\w+/g)].slice(1);
  const cellsOf = (row: string) =>
    Object.fromEntries(columns.map((one) => [one[0], row.slice(one.index).split(" ")[0]]));
  return Object.fromEntries(rows.map((row) => [row.split(" ")[0], cellsOf(row)]));
}

test("in a provider's repository, it needs only the folder and tests against the mock", async () => {
  const repository = scratchDir("a provider");
  cpSync(inRepository("specs/cdn.yaml"), join(repository, "api.yaml"));
  cpSync(inRepository("specs/overlays/cdn-flat.yaml"), join(repository, "overlay.yaml"));
  cpSync(inRepository("generated/cdn-flat"), join(repository, "generated"), { recursive: true });
  const verify = { engine: last.program, junit: "reports/verify.xml" };
  const config = { spec: "api.yaml", overlay: "overlay.yaml", verify };
  writeFileSync(join(repository, "openapi-to-provider.yaml"), JSON.stringify(config));

  const { status, stdout, output } = await startCli(["verify", "generated/"], repository).finished;
  expect(status, output).toBe(0);
  expect(tableIn(stdout)).toMatchObject({
    service_domain: { create: "2/2", update: "1/1", import: "ok", remove: "1/1", destroy: "ok" },
    service_activation: { create: "ok", update: "ok", import: "ok", destroy: "-" },
  });
  const junit = readFileSync(join(repository, verify.junit), "utf8");
  expect(junit).toContain('<testsuite name="cdn_service_backend" tests="13" failures="0"');
});

test.runIf(isFullRun).each([
  ["firewall", "policy", first],
  ["portal", "api", last],
])("the versions of %s pass against the mock", async (name, resource, { program }) => {
  const [out, spec] = [inRepository("generated", name), inRepository(`specs/${name}.yaml`)];
  const { status, stdout } = await cli("verify", out, "--spec", spec, "--engine", program);
  expect(status, stdout).toBe(0);
  expect(tableIn(stdout)[resource]).toMatchObject({ update: "2/2", import: "ok", destroy: "ok" });
});

describe("against a server", () => {
  const folder = scratchDir("flawed");
  const [spec, out] = [join(folder, "api.json"), join(folder, "generated")];
  const flags = ["verify", out, "--spec", spec, "--engine", first.program];
  beforeAll(async () => {
    writeFileSync(spec, JSON.stringify(flawedSpec));
    await generate({ spec, name: "flawed", out, docs: false });
  });

  test.runIf(isFullRun)(
    "each failure is blamed on its resource and step, and all else is deleted",
    async () => {
      const api = await startFlawedApi();
      onTestFinished(api.close);
      api.objects.set("/sounds/theirs", { id: "theirs", name: "Theirs" });

      const values = join(folder, "values.yaml");
      writeFileSync(values, 'resources: { titled: { name: "my-${unique}" } }');
      const more = ["--endpoint", api.endpoint, "--yes", "--values", values];
      const { status, stdout, stderr } = await cli(...flags, ...more);
      const table = tableIn(stdout);
      const failures = Object.entries(table).map(([name, cells]) => [
        name,
        Object.keys(cells).filter((step) => cells[step] === "FAIL"),
      ]);
      expect(Object.fromEntries(failures), stdout + stderr).toEqual({
        aliaser: ["respell"],
        concealer: ["data"],
        constant: [],
        copier: ["rename"],
        deaf: ["update"],
        defaulter: ["remove"],
        dropper: ["update"],
        folder: ["respell"],
        forgetter: ["preserve"],
        freezer: ["update"],
        fussy: [],
        hider: ["drift"],
        keeper: ["remove"],
        locker: [],
        lowerer: ["plan"],
        minter: ["create"],
        mover: [],
        picky: [],
        pinner: ["replace"],
        ratchet: [],
        refuser: ["create"],
        refuser_part: ["create"],
        resetter: ["preserve"],
        sorter: ["plan"],
        sound: [],
        sound_part: [],
        stamper: ["update"],
        sticky: ["recreate", "destroy"],
        stubborn: ["update"],
        switcher: [],
        ticker: [],
        titled: ["rename"],
        trimmer: ["respell"],
        twinner: ["drift"],
        wiper: ["update"],
      });
      expect(Object.values(table.sound).join(" ")).toBe(
        "4/4 ok - 3/3 4/4 ok 3/3 2/2 2/2 - 1/1 ok ok",
      );
      expect([table.mover.rename, table.fussy.create]).toEqual(["ok", "2/3"]);
      expect(stdout).toContain("35 resources: 7 passed, 25 failed, 3 unproven.");
      expect(table.ratchet.drift).toBe("untested");
      expect(stdout).toContain("UNPROVEN ratchet: No change from outside of name was tested.");
      expect(stdout).toMatch(/FAIL forgetter, at preserve\n.*needs send: all/);
      expect(stdout).toMatch(/FAIL stamper, at update\n.*: accessor\..*\n\n.*volatile: false/);
      expect(stdout).toMatch(/FAIL twinner, at drift\n.*holder comes back only in owner.*readFrom/);
      expect(stdout).toContain("UNPROVEN picky: 2 of its 3 attributes went untested: owner, tags.");
      expect(stdout).toContain("UNPROVEN constant: No update of name was tested.");
      expect(stdout).toMatch(/FAIL stubborn, at update\n +The server refused every update/);
      expect(stdout).toMatch(/FAIL freezer, at update\n.*takes in a create:\n +owner: /);
      expect(stdout).toMatch(/FAIL wiper, at update\n.*\n +quota, which no attribute holds/);
      expect(stdout).toMatch(/FAIL keeper, at remove\n.*\n +owner: /);
      expect(stdout).toMatch(/FAIL resetter, at preserve\n.*\n +owner: .* -> ""/);
      expect(stdout).toMatch(/FAIL pinner, at replace\n.*does not hold.*\n +region: /);
      expect(stdout).toMatch(/FAIL trimmer, at respell\n.*: owner\.\n\n.*x-normalize: trim/);
      expect(stdout).toMatch(/FAIL defaulter, at remove\n.*\n +on: true\n\n.*serverDefault/);
      expect(stdout).toMatch(/FAIL minter, at create\n.*only without id.*computed: true/);
      expect(stdout).toContain("Note on locker: on forbids an update of owner");
      expect(stdout).toMatch(/Note on switcher: .*\n +on: It then drops owner/);
      expect(stdout).toContain("admin shows in the reply at is_admin");
      expect(stdout).toContain('owner: "team" and "default"');
      expect(stdout).not.toContain("aliases:");
      expect(status).toBe(1);
      expect(stdout).toMatch(/FAIL lowerer, at plan\n.*\n +name: "example(\w+)" -> "Example\1"/);
      expect(stdout).toContain("x-normalize: lowercase");
      expect(stdout).toContain("x-identifying-keys: []");
      expect(stdout).toMatch(
        /FAIL refuser_part, at create\n +It needs refuser, which failed.* 403/,
      );
      expect(stdout).toMatch(/Note on fussy: .*invented values for:\n +owner: .*no such owner/);

      const [theirs, ...others] = api.objects.keys();
      expect(api.objects.get(theirs)).toEqual({ id: "theirs", name: "Theirs" });
      // The subject and one scratch object of the stickies stay, and the report names just those.
      const left = [...stderr.split("Left on the server:")[1].matchAll(/^ {2}(\w+ \w+): /gm)];
      expect(others.map((path) => path.replace("/stickies/", "sticky "))).toEqual(
        left.map((one) => one[1]),
      );
      expect(others).toHaveLength(2);
    },
  );

  test("Ctrl-C in the middle of a create leaves nothing behind", async () => {
    let isFirst = true;
    const api = await startFlawedApi(async () => {
      if (isFirst) run.child.kill("SIGINT");
      if (isFirst) await new Promise((resolve) => run.child.stderr!.once("data", resolve));
      isFirst = false;
    });
    onTestFinished(api.close);
    const args = [...flags, "--endpoint", api.endpoint, "--yes", "--only", "sound_part"];
    const run = startCli(args, folder);

    const { status, stdout, stderr } = await run.finished;
    expect(stderr).toContain("Stopping, and deleting what was created.");
    expect(stderr).not.toContain("Left on the server");
    expect(stdout).toContain("0 passed, 1 unfinished");
    expect([status, isFirst, api.objects.size]).toEqual([1, false, 0]);
  });

  test("a run that verifies nothing fails", async () => {
    const api = await startFlawedApi();
    onTestFinished(api.close);
    const [lone, dir] = [join(folder, "lone.json"), join(folder, "lone")];
    const paths = collection("/things", object({ id, name: text }));
    writeFileSync(
      lone,
      JSON.stringify(specWith(paths), (key, it) => (key === "delete" ? undefined : it)),
    );
    await generate({ spec: lone, name: "lone", out: dir, docs: false });
    const more = ["--endpoint", api.endpoint, "--yes", "--engine", first.program];
    const { status, stdout } = await cli("verify", dir, "--spec", lone, ...more);
    expect(stdout).toContain("0 passed, 1 skipped. Nothing was verified.");
    expect([status, api.objects.size]).toEqual([1, 0]);
  });

  test.each([
    [[], 2, "Add --yes"],
    [["--yes", "--only", "sonud"], 1, 'Did you mean "sound"?'],
    [["--yes", "--values", "absent.yaml"], 1, "no such file"],
    [
      ["--yes", "--spec", inRepository("specs/notes.yaml")],
      1,
      "does not give resources/aliaser.ts",
    ],
    [["--yes", "--engine", join(folder, "absent")], 1, "name it with --engine"],
  ])("with %j it writes nothing", async (more, expected, message) => {
    const api = await startFlawedApi();
    onTestFinished(api.close);
    const base = flags.filter((one, at) => !more.includes(one) && !more.includes(flags[at - 1]));
    const { status, stderr } = await cli(...base, "--endpoint", api.endpoint, ...more);
    expect(stderr).toContain(message);
    expect([status, api.objects.size]).toEqual([expected, 0]);
  });
});
