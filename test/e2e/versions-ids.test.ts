import { expect, onTestFinished, test } from "vitest";
import { FakeApi, Refusal, type Request } from "../fakes/fake-api.js";
import type { Json } from "../support/engine-output.js";
import { engines, providerFromSpec, Workspace } from "../support/index.js";
import { yamlFile } from "../support/probe.js";
import { array, crud, integer, object, smallSpec, string } from "../support/small-spec.js";

const [engine] = engines;
const VERSION = "/walls/{wall}/versions/{number}";
const flag = { type: "boolean" };
const version = object({ number: integer, active: flag, locked: flag, comment: string });
const fields = { name: string, action: string };
const rule = object({ id: string, ...fields });

function specIn(layout: string) {
  const spec = smallSpec({
    ...crud("/walls/{wall}", object({ name: string }), object({ id: string, name: string })),
    "GET /walls/{wall}/versions": { reply: array(version) },
    [`PUT ${VERSION}`]: { send: object({ comment: string }), reply: version },
    [`POST ${VERSION}/clone`]: { reply: version },
    [`POST ${VERSION}/activate`]: { reply: version },
    [`GET ${VERSION}/rules`]: { reply: array(rule) },
    ...crud(`${VERSION}/rules/{id}`, object(fields, { required: ["name"] }), rule),
  });
  spec.paths["/walls/{wall}"]["x-versioned-parent"] = { layout };
  return yamlFile(spec);
}

/** One wall. A clone gives each rule a new id, and an action of one letter names a rule. */
class WallApi extends FakeApi {
  readonly versions: Json[] = [{ number: 1, rules: [] }];
  #serial = 0;

  constructor() {
    super();
    const at = ({ params }: Request) => this.versions[+params.number - 1];
    const ruleAt = (request: Request) => {
      const found = at(request).rules.find(({ id }: Json) => id === request.params.id);
      if (!found) throw new Refusal(404, "no such rule");
      return found;
    };
    const wall = () => ({ body: { id: "w", name: "main" } });
    this.route("POST /walls", wall).route("GET /walls/w", wall);
    this.route("GET /walls/w/versions", () => ({ body: this.versions }));
    this.route(`PUT ${VERSION}`, (request) => ({ body: Object.assign(at(request), request.body) }));
    this.route(`POST ${VERSION}/clone`, (request) => ({ body: this.clone(at(request)) }));
    this.route(`POST ${VERSION}/activate`, (request) => ({ body: this.activate(at(request)) }));
    this.route(`GET ${VERSION}/rules`, (request) => ({ body: at(request).rules }));
    this.route(`POST ${VERSION}/rules`, (request) => {
      const [{ rules }, { name, action }] = [at(request), request.body];
      const has = (key: string) => rules.some((one: Json) => one.name === key);
      if (has(name)) throw new Refusal(409, "the name is taken");
      if (action.length === 1 && !has(action)) throw new Refusal(422, "no such rule");
      rules.push({ name, action, id: `r${++this.#serial}` });
      return { body: rules.at(-1) };
    });
    this.route(`GET ${VERSION}/rules/{id}`, (request) => ({ body: ruleAt(request) }));
    this.route(`PUT ${VERSION}/rules/{id}`, (request) => ({
      body: Object.assign(ruleAt(request), request.body),
    }));
    this.route(`DELETE ${VERSION}/rules/{id}`, (request) => {
      const [{ rules }, leaving] = [at(request), ruleAt(request)];
      if (rules.some(({ action }: Json) => action === leaving.name))
        throw new Refusal(409, "in use");
      rules.splice(rules.indexOf(leaving), 1);
      return {};
    });
  }

  get live() {
    return this.versions.find(({ active }) => active);
  }

  get actions() {
    return Object.fromEntries(this.live.rules.map(({ name, action }: Json) => [name, action]));
  }

  clone(source: Json) {
    const rules = source.rules.map((one: Json) => ({ ...one, id: `r${++this.#serial}` }));
    this.versions.push({ number: this.versions.length + 1, comment: source.comment, rules });
    return this.versions.at(-1);
  }

  activate(draft: Json) {
    for (const one of this.versions) one.active = false;
    return Object.assign(draft, { active: true, locked: true });
  }
}

async function open(layout: string) {
  const api = await new WallApi().start();
  onTestFinished(() => api.stop());
  const provider = await providerFromSpec({ spec: specIn(layout), name: "acme" });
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
