import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import AdmZip from "adm-zip";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { TARGETS, THIS_MACHINE } from "../../src/release/package/targets.js";
import { expectToStartUnderQemu, targetOf } from "../support/executables.js";
import { readFiles, writeFiles } from "../support/files.js";
import { gpgProgram, newKeyring } from "../support/gpg.js";
import { engines, inRepository, scratchDir } from "../support/index.js";
import { run, start } from "../support/programs.js";
import { giteaProgram, startGitea } from "../support/servers/gitea.js";
import type { Server } from "../support/servers/server.js";
import { runWorkflows } from "./workflows.js";

const RELEASE = "terraform-provider-gitea_1.0.0";
const ZIP = `${RELEASE}_${THIS_MACHINE}.zip`;
const KEY = "you@example.test";

/** The files come from the page itself. */
function listing(language: string) {
  const page = readFileSync(inRepository("docs/tutorial.md"), "utf8");
  return page.split(`\n\`\`\`${language}\n`)[1].split("```")[0];
}

/** Follows docs/tutorial.md, in a folder that holds nothing but the installed tool. */
export function describeTutorial(folder: () => string) {
  describe.runIf(giteaProgram && gpgProgram)("the tutorial, against Gitea", () => {
    let gitea: Server;
    let keyring: Awaited<ReturnType<typeof newKeyring>>;
    let spec;
    const here = () => ({ cwd: folder(), env: keyring.env });
    const npm = (line: string) => run("npm", line.split(" "), here());

    beforeAll(async () => {
      keyring = await newKeyring(KEY);
      gitea = await startGitea();
      spec = await gitea.call("GET", "/../../swagger.v1.json");
    });
    afterAll(() => Promise.all([gitea?.stop(), keyring?.remove()]));

    it("goes from init to a signed release", async () => {
      writeFiles(folder(), { "gitea.json": JSON.stringify(spec, null, 2) });
      await npm(
        "exec --offline -- openapi-to-provider init gitea.json --name gitea --only org --only org_label",
      );
      writeFiles(folder(), { "values.yaml": listing("yaml") });
      const env = { ...keyring.env, GITEA_TOKEN: gitea.token };
      const probe = ["run", "probe", "--", "--endpoint", gitea.endpoint, "--yes"];
      expect(await run("npm", probe, { cwd: folder(), env })).toContain(listing("text"));
      await npm("run generate");
      writeFiles(folder(), { "src/hooks.ts": listing("ts") });
      expect(await npm("test")).toMatch(/pass 1\b[^]*org_label/);
      await npm(`run package -- --provider-version 1.0.0 --gpg-key ${KEY}`);

      const dist = { ...here(), cwd: join(folder(), "dist") };
      const [sums, manifest] = [`${RELEASE}_SHA256SUMS`, `${RELEASE}_manifest.json`];
      expect(readdirSync(dist.cwd).sort()).toEqual([sums, `${sums}.sig`, ZIP, manifest]);
      await run("gpg", ["--verify", `${sums}.sig`, sums], dist);
      expect(await run("sha256sum", ["--check", sums], dist)).toBe(`${ZIP}: OK\n${manifest}: OK\n`);
    });

    it.each(engines)("installs and applies under $name with no node", async ({ name, program }) => {
      const cwd = scratchDir("try");
      cpSync(join(folder(), "dist", ZIP), join(cwd, "mirror/example.test/me/gitea", ZIP));
      const mirror = `filesystem_mirror { path = ${JSON.stringify(join(cwd, "mirror"))} }`;
      const config = listing("hcl").replace('"tutorial"', `"by-${name}"`);
      writeFiles(cwd, { "main.tf": config, "cli.tfrc": `provider_installation {\n${mirror}\n}\n` });
      const env = {
        PATH: scratchDir("nothing"),
        HOME: cwd,
        TF_CLI_CONFIG_FILE: join(cwd, "cli.tfrc"),
        CHECKPOINT_DISABLE: "1",
        GITEA_ENDPOINT: gitea.endpoint,
        GITEA_TOKEN: gitea.token,
      };
      const engine = (...args) => run(program, [...args, "-no-color"], { cwd, env });

      await engine("init");
      await engine("apply", "-auto-approve");
      const labels = await gitea.call("GET", `/orgs/by-${name}/labels`);
      expect(labels).toMatchObject([{ name: "bug", color: "ff8800" }]);
      expect(await engine("plan", "-detailed-exitcode")).toContain("No changes.");

      writeFiles(cwd, { "main.tf": config.replace('= "bug"', '= "a bug"') });
      await expect(engine("validate")).rejects.toThrow("Our labels have no spaces.");
    });

    it("passes both workflows in a clone, with an empty cache", async () => {
      const { dist, released } = await runWorkflows(folder(), KEY, keyring.env);
      const zips = TARGETS.map((target) => `terraform-provider-gitea_2.0.0_${target}.zip`);
      expect(released).toEqual(expect.arrayContaining(zips.map((zip) => `dist/${zip}`)));
      const executables = zips.map((zip) =>
        new AdmZip(join(dist, zip))
          .getEntries()
          .find(({ name }) => name.includes("_v2"))!
          .getData(),
      );
      expect(executables.map(targetOf)).toEqual(TARGETS);
      await expectToStartUnderQemu(executables[TARGETS.indexOf("linux_arm64")]);
    }, 900_000);

    it("then catches a removed attribute", async () => {
      const before = readFiles(join(folder(), "src"));
      for (const schema of ["CreateLabelOption", "EditLabelOption", "Label"]) {
        delete spec.definitions[schema].properties.description;
      }
      writeFiles(folder(), { "gitea.json": JSON.stringify(spec, null, 2) });
      const { status, stderr } = await start("npm", ["run", "generate"], here()).finished;
      expect(stderr).toMatch(/gitea_org_label\b.*description[^]*--accept-breaking/);
      expect(status).toBe(1);
      expect(readFiles(join(folder(), "src"))).toEqual(before);
    });
  });
}
