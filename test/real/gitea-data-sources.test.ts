import { describe, expect, test } from "vitest";
import { engines, type Json } from "../support/index.js";
import { recentTerraform } from "../support/recent-terraform.js";
import { giteaProgram } from "../support/servers/gitea.js";
import { useGitea } from "./gitea-setup.js";

describe.skipIf(!giteaProgram)("a real Gitea", () => {
  const open = useGitea();

  test.each(engines)("gives all 120 labels of a private org under $name", async (engine) => {
    const { gitea, workspace } = open(engine);
    const org = `${engine.name}-labels`;
    await gitea.call("POST", "/orgs", { username: org, visibility: "private" });
    const names = Array.from({ length: 120 }, (_, n) => `label-${String(n).padStart(3, "0")}`);
    for (const name of names) {
      await gitea.call("POST", `/orgs/${org}/labels`, { name, color: "00aabb" });
    }
    // Gitea gives fewer than the provider asks for.
    expect(await gitea.call("GET", `/orgs/${org}/labels?page=1&limit=100`)).toHaveLength(50);

    await workspace.apply(`
      data "gitea_org" "this" { username = "${org}" }
      data "gitea_org_teams" "all" { org = "${org}" }
      data "gitea_org_labels" "all" { org = data.gitea_org.this.username }
      data "gitea_org_label" "last" {
        org = "${org}"
        id  = data.gitea_org_labels.all.items[119].id
      }
      data "gitea_org_label" "named" {
        org  = "${org}"
        name = "label-119"
      }
      data "gitea_team" "owners" {
        org  = "${org}"
        name = "Owners"
      }`);
    const state = workspace.state();
    const { items } = state["data.gitea_org_labels.all"];
    expect(items.map(({ name }: Json) => name)).toEqual(names);
    expect(state["data.gitea_org_label.last"]).toEqual(items[119]);
    expect(state["data.gitea_org_label.named"]).toEqual(items[119]);
    expect(state["data.gitea_team.owners"].id).toBe(state["data.gitea_org_teams.all"].items[0].id);
    expect(state["data.gitea_org.this"].visibility).toBe("private");
    expect(state["data.gitea_org_teams.all"].items).toMatchObject([{ name: "Owners", org }]);
  });

  test.runIf(recentTerraform)("answers a query and an action under Terraform", async () => {
    const { gitea, workspace } = open(recentTerraform!);
    for (const username of ["before", "after"]) await gitea.call("POST", "/orgs", { username });
    await gitea.call("POST", "/orgs/before/repos", { name: "site" });
    for (const name of ["bug", "idea"]) {
      await gitea.call("POST", "/orgs/after/labels", { name, color: "00aabb" });
    }
    const transfer = `action "gitea_repo_transfer" "it" {
      config {
        org       = "before"
        name      = "site"
        new_owner = "after"
      }
    }`;
    await workspace.apply(transfer, "-invoke=action.gitea_repo_transfer.it");
    expect(await gitea.call("GET", "/orgs/after/repos")).toMatchObject([{ name: "site" }]);

    const query = 'list "gitea_org_label" "all" {\n provider = gitea\n config { org = "after" }\n}';
    workspace.write(query, "labels.tfquery.hcl");
    const { status, output } = await workspace.run("query", "-generate-config-out=labels.tf");
    expect(status, output).toBe(0);
    expect(Object.values((await workspace.apply()).actions)).toEqual(["import", "import"]);
    expect(Object.values(workspace.state()).map(({ name }) => name)).toEqual(["bug", "idea"]);
  });
});
