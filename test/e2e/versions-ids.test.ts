import { expect, onTestFinished, test } from "vitest";
import { VERSION, WallApi, wallSpec } from "../fakes/wall-api.js";
import { engines, providerFromSpec, Workspace } from "../support/index.js";
import { yamlFile } from "../support/probe.js";

const [engine] = engines;

async function open(layout: string) {
  const api = await new WallApi().start();
  onTestFinished(() => api.stop());
  const provider = await providerFromSpec({ spec: yamlFile(wallSpec(layout)), name: "acme" });
  return { api, workspace: new Workspace(engine, provider, { endpoint: api.endpoint }) };
}

function flatWall(actions: Record<string, string>) {
  const rules = Object.entries(actions).map(
    ([name, action]) => `resource "acme_wall_rule" "${name}" {
      wall   = acme_wall.it.id
      name   = "${name}"
      action = "${action}"
    }`,
  );
  return `resource "acme_wall" "it" { name = "main" }
    ${rules.join("\n")}
    resource "acme_wall_activation" "it" {
      wall       = acme_wall.it.id
      components = [${Object.keys(actions).map((name) => `acme_wall_rule.${name}.revision`)}]
    }`;
}

test("flat children are followed through clones that give them new ids", async () => {
  const { api, workspace } = await open("flat");
  await workspace.apply(flatWall({ kept: "allow", changed: "allow", removed: "allow" }));

  const wanted = { kept: "allow", changed: "deny", added: "deny" };
  void api.inject({ on: `POST ${VERSION}/rules`, effect: { status: 500 }, when: "after" });
  await workspace.failingApply(flatWall(wanted));
  const { warnings } = await workspace.apply();
  expect(api.actions).toEqual(wanted);
  expect(api.live.rules).toHaveLength(3);
  expect(api.versions.filter(({ locked }) => locked)).toHaveLength(2);
  expect(warnings.join()).not.toContain("still live");

  // The draft with the deletion is overtaken by a version that also holds drift.
  void api.inject({ on: `POST ${VERSION}/activate`, effect: { status: 422 } });
  await workspace.failingApply(flatWall({ kept: "allow", changed: "deny" }));
  api.activate(api.clone(api.live)).rules[0].action = "log";
  await workspace.apply();
  expect(api.actions).toEqual({ kept: "allow", changed: "deny" });
  await workspace.expectEmptyPlan();
});

test("nested children that name each other need no order", async () => {
  const { api, workspace } = await open("nested");
  const wall = (rules: object) => `resource "acme_wall" "it" {
    name = "main"
    rule = ${JSON.stringify(rules)}
  }`;
  const actions = { a: "c", b: "a", c: "d", d: "deny" };
  const rules = Object.entries(actions).map(([name, action]) => [name, { action }]);
  await workspace.apply(wall(Object.fromEntries(rules)));
  expect(api.actions).toEqual(actions);
  await workspace.apply(wall({}));
  expect(api.actions).toEqual({});
});
