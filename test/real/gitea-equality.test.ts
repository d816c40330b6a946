import { createHmac } from "node:crypto";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { FakeApi } from "../fakes/fake-api.js";
import { engines, type Workspace } from "../support/index.js";
import { giteaProgram } from "../support/servers/gitea.js";
import type { Server } from "../support/servers/server.js";
import { useGitea } from "./gitea-setup.js";

const [hook, team, label] = ["gitea_org_hook.this", "gitea_team.this", "gitea_org_label.this"];
const events = ["release", "push", "repository", "create", "fork", "wiki"];
const units = ["repo.wiki", "repo.code", "repo.pulls", "repo.issues"];

describe.skipIf(!giteaProgram)("values that a real Gitea reorders, respells or hides", () => {
  const open = useGitea("gitea-team-units");

  // Each step starts where the one before it ended.
  describe.each(engines)("under $name", (engine) => {
    const org = `${engine.name}-acme`;
    const receiver = new FakeApi().route("POST /hook", () => ({}));
    let gitea: Server;
    let workspace: Workspace;
    beforeAll(async () => {
      ({ gitea, workspace } = open(engine));
      await gitea.call("POST", "/orgs", { username: org });
      await receiver.start();
      return () => receiver.stop();
    });

    const written = { events, units, color: "#F0A", secret: "first-secret" };
    const configuration = (values = written) => `
      resource "gitea_org_hook" "this" {
        org    = "${org}"
        type   = "gitea"
        active = true
        events = ${JSON.stringify(values.events)}
        config = {
          url          = "${receiver.endpoint}/hook"
          content_type = "json"
          secret       = "${values.secret}"
        }
      }
      resource "gitea_team" "this" {
        org        = "${org}"
        name       = "writers"
        permission = "write"
        units      = ${JSON.stringify(values.units)}
      }
      resource "gitea_org_label" "this" {
        org   = "${org}"
        name  = "bug"
        color = "${values.color}"
      }`;

    const paths = () => ({
      hook: `/orgs/${org}/hooks/${workspace.state()[hook].id}`,
      team: `/teams/${workspace.state()[team].id}`,
      label: `/orgs/${org}/labels/${workspace.state()[label].id}`,
    });

    async function expectInGitea() {
      expect((await gitea.call("GET", paths().hook)).events.sort()).toEqual(events.toSorted());
      const access = Object.fromEntries(units.map((unit) => [unit, "write"]));
      expect((await gitea.call("GET", paths().team)).units_map).toEqual(access);
      expect((await gitea.call("GET", paths().label)).color).toBe("ff00aa");
    }

    /** Only a delivery's signature shows which secret Gitea holds. */
    async function expectSecret(secret: string) {
      await gitea.call("POST", `/orgs/${org}/repos`, { name: `for-${secret}` });
      const { text, headers } = await vi.waitUntil(
        () => receiver.requests.find((request) => request.text.includes(`for-${secret}`)),
        { timeout: 60_000 },
      );
      const signature = createHmac("sha256", secret).update(text).digest("hex");
      expect(headers["x-gitea-signature"]).toBe(signature);
    }

    test("ten plans in a row are empty, and the state keeps the author's spelling", async () => {
      expect((await workspace.apply(configuration())).warnings).toEqual([]);
      await expectInGitea();
      for (let plan = 0; plan < 10; plan++) await workspace.expectEmptyPlan();
      expect(workspace.state()).toMatchObject({
        [hook]: { events, config: { secret: "first-secret" } },
        [team]: { units },
        [label]: { color: "#F0A" },
      });
    });

    test("another order or spelling in the configuration is no change", async () => {
      const reordered = { events: events.toSorted(), units: units.toSorted() };
      await workspace.expectEmptyPlan(configuration({ ...written, ...reordered, color: "FF00aa" }));
    });

    test("a change to each, made outside, is shown and repaired", async () => {
      const [otherEvents, otherUnits] = [[...events, "delete"], units.slice(1)];
      await gitea.call("PATCH", paths().hook, { events: otherEvents });
      await gitea.call("PATCH", paths().team, { permission: "write", units: otherUnits });
      await gitea.call("PATCH", paths().label, { color: "#F0B" });

      const { actions, changes } = await workspace.plan(configuration());
      expect(actions).toEqual({ [hook]: "update", [team]: "update", [label]: "update" });
      expect(changes[hook]).toMatchObject({ before: { events: otherEvents }, after: { events } });
      expect(changes[team]).toMatchObject({ before: { units: otherUnits }, after: { units } });
      expect(changes[label]).toMatchObject({ before: { color: "ff00bb" }, changed: ["color"] });
      await workspace.apply();
      await expectInGitea();
      await workspace.expectEmptyPlan();
    });

    test("the secret survives an update, and a new one takes effect unseen", async () => {
      await expectSecret("first-secret");
      const plan = await workspace.plan(configuration({ ...written, secret: "second-secret" }));
      expect(plan.actions).toEqual({ [hook]: "replace" });
      expect(await plan.text()).not.toMatch(/(first|second)-secret/);
      await workspace.apply();
      await expectSecret("second-secret");
      await workspace.expectEmptyPlan();
    });

    test("an email, a colour, a variable's name and a due date settle after an update", async () => {
      const { workspace } = open(engine);
      const name = `${engine.name}-respelt`;
      const inRepo = "owner = gitea_repo.this.org\nrepo = gitea_repo.this.name";
      const respelt = (n: number) => `
        resource "gitea_org" "this" {\nusername = "${name}"\nemail = "Ops${n}@Example.TEST"\n}
        resource "gitea_repo" "this" {\norg = gitea_org.this.username\nname = "site"\n}
        resource "gitea_repo_label" "this" {\n${inRepo}\nname = "bug"\ncolor = "#F${n}A"\n}
        resource "gitea_repo_actions_variable" "this" {\n${inRepo}\nname = "mode"\nvalue = "v${n}"\n}
        resource "gitea_repo_milestone" "this" {
          ${inRepo}
          title  = "first"
          due_on = "2031-03-0${n}T10:00:00+02:00"
        }`;
      for (const n of [1, 2]) {
        expect((await workspace.apply(respelt(n))).warnings).toEqual([]);
        await workspace.expectEmptyPlan();
      }
      const held = (path: string) => gitea.call("GET", `/repos/${name}/site/${path}`);
      expect((await gitea.call("GET", `/orgs/${name}`)).email).toBe("ops2@example.test");
      expect(await held("labels")).toMatchObject([{ color: "ff22aa" }]);
      expect(await held("actions/variables/mode")).toMatchObject({ name: "MODE", data: "v2" });
      expect(await held("milestones")).toMatchObject([{ due_on: "2031-03-02T23:59:59Z" }]);
    });
  });
});
