import { beforeAll, describe, expect, test } from "vitest";
import { engines, type Json, type Workspace } from "../support/index.js";
import { giteaProgram } from "../support/servers/gitea.js";
import type { Server } from "../support/servers/server.js";
import { useGitea } from "./gitea-setup.js";

const addresses = ["gitea_org.this", "gitea_repo.this", "gitea_team.this", "gitea_org_label.this"];
const all = (action: string) => Object.fromEntries(addresses.map((address) => [address, action]));

const configuration = (org: string, description: string, repo = "site") => `
resource "gitea_org" "this" {
  username    = "${org}"
  full_name   = "Acme Ltd"
  visibility  = "private"
  description = "${description}"
}
resource "gitea_repo" "this" {
  org         = gitea_org.this.username
  name        = "${repo}"
  auto_init   = true
  has_wiki    = false
  description = "${description}"
}
resource "gitea_team" "this" {
  org         = gitea_org.this.username
  name        = "writers"
  units_map   = { "repo.code" = "write", "repo.issues" = "read" }
  description = "${description}"
}
resource "gitea_org_label" "this" {
  org         = gitea_org.this.username
  name        = "bug"
  color       = "ee0701"
  description = "${description}"
}`;

describe.skipIf(!giteaProgram)("a real Gitea", () => {
  const open = useGitea();

  // Each step starts where the one before it ended.
  describe.each(engines)("under $name", (engine) => {
    const [firstOrg, org] = [`${engine.name}-first`, `${engine.name}-acme`];
    let gitea: Server;
    let workspace: Workspace;
    beforeAll(() => void ({ gitea, workspace } = open(engine)));

    /** Checks everything that is configured against Gitea's API, and returns Gitea's objects. */
    async function expectInGitea(owner: string, description: string, repoName = "site") {
      const found = await gitea.call("GET", `/orgs/${owner}`);
      const repos = await gitea.call("GET", `/orgs/${owner}/repos`);
      const labels = await gitea.call("GET", `/orgs/${owner}/labels`);
      const teams = (await gitea.call("GET", `/orgs/${owner}/teams`)).filter(
        (team: Json) => team.name !== "Owners",
      );
      const units_map = { "repo.code": "write", "repo.issues": "read" };
      expect(found).toMatchObject({ description, full_name: "Acme Ltd", visibility: "private" });
      expect(repos).toMatchObject([{ description, name: repoName, has_wiki: false, empty: false }]);
      expect(teams).toMatchObject([{ description, name: "writers", units_map }]);
      expect(labels).toMatchObject([{ description, name: "bug", color: "ee0701" }]);
      const ids = [found, repos[0], teams[0], labels[0]].map((object) => object.id);
      expect(addresses.map((address) => workspace.state()[address].id)).toEqual(ids);
      return ids;
    }

    /** In the order of `addresses`. */
    function locations() {
      const [team, label] = addresses.slice(2).map((address) => workspace.state()[address].id);
      return [
        { path: `/orgs/${org}`, importId: org },
        { path: `/repos/${org}/site`, importId: `${org}/site` },
        { path: `/teams/${team}`, importId: `${team}` },
        { path: `/orgs/${org}/labels/${label}`, importId: `${org}/${label}` },
      ];
    }
    const importIds = () =>
      Object.fromEntries(locations().map(({ importId }, i) => [addresses[i], importId]));

    test("create, then an empty plan", async () => {
      const { actions, warnings } = await workspace.apply(configuration(firstOrg, "one", "draft"));
      expect({ actions, warnings }).toEqual({ actions: all("create"), warnings: [] });
      await expectInGitea(firstOrg, "one", "draft");
      await workspace.expectEmptyPlan();
    });

    test("update in place, with a rename that moves the repository", async () => {
      const ids = await expectInGitea(firstOrg, "one", "draft");
      const { actions, warnings } = await workspace.apply(configuration(firstOrg, "two"));
      expect({ actions, warnings }).toEqual({ actions: all("update"), warnings: [] });
      expect(await expectInGitea(firstOrg, "two")).toEqual(ids);
      await workspace.expectEmptyPlan();
    });

    test("the org is renamed in place, but its repository is refused until it is tainted", async () => {
      const ids = await expectInGitea(firstOrg, "two");
      const { errors } = await workspace.failingPlan(configuration(org, "two"));
      expect(errors.join()).toContain("would destroy the object");
      expect(await expectInGitea(firstOrg, "two")).toEqual(ids);

      await workspace.run("taint", "gitea_repo.this");
      const { actions, warnings } = await workspace.apply(configuration(org, "two"));
      expect(actions).toEqual({ ...all("replace"), "gitea_org.this": "update" });
      expect(warnings).toEqual([]);
      expect((await expectInGitea(org, "two"))[0]).toBe(ids[0]);
      await workspace.expectEmptyPlan();
    });

    test("a change made outside is shown and repaired", async () => {
      for (const { path } of locations()) {
        await gitea.call("PATCH", path, { description: "outside" });
      }
      const units_map = { "repo.code": "write", "repo.issues": "write" };
      await gitea.call("PATCH", locations()[2].path, { units_map });
      const { changes } = await workspace.plan();
      expect(changes["gitea_team.this"].changed).toContain("units_map.repo.issues");
      for (const address of addresses) {
        expect(changes[address]).toMatchObject({
          actions: ["update"],
          before: { description: "outside" },
          after: { description: "two" },
        });
      }
      await workspace.apply();
      await expectInGitea(org, "two");
    });

    test("a deletion made outside is repaired", async () => {
      for (const { path } of locations().reverse()) await gitea.call("DELETE", path);
      expect((await workspace.apply()).actions).toEqual(all("create"));
      await expectInGitea(org, "two");
    });

    test("import with a generated configuration, then an empty plan", async () => {
      const other = open(engine).workspace;
      const { actions, config } = await other.generateConfig(importIds());
      expect(actions).toEqual(all("import"));
      expect(config).toMatch(/full_name += "Acme Ltd"/);
      await other.apply();
      await other.expectEmptyPlan();

      // An update from the generated configuration changes nothing else.
      await other.write(config.replaceAll('"two"', '"three"'), "generated.tf").apply();
      await expectInGitea(org, "three");
      await workspace.apply();
    });

    test("import by command, then an empty plan", async () => {
      const ids = importIds();
      workspace.forget();
      for (const [address, id] of Object.entries(ids)) await workspace.import(address, id);
      const returnedOnly = configuration(org, "two").replace(/auto_init .*/, "");
      await workspace.expectEmptyPlan(returnedOnly);

      // What Gitea never returns is adopted in place.
      const { actions } = await workspace.apply(configuration(org, "two"));
      expect(Object.values(actions)).not.toContain("replace");
      await workspace.expectEmptyPlan();
      await expectInGitea(org, "two");
    });

    test("destroy", async () => {
      const paths = locations().map(({ path }) => path);
      expect((await workspace.destroy()).actions).toEqual(all("delete"));
      for (const path of paths) expect(await gitea.status(path)).toBe(404);
    });
  });
});
