import "../../support/no-waiting.js";
import { expect, onTestFinished, test, vi } from "vitest";
import { inspect } from "../../../src/index.js";
import { startMock } from "../../../src/lab/mock/index.js";
import type { Json } from "../../support/engine-output.js";
import { Dice } from "../../support/lifecycle/dice.js";
import { inRepository, scratchDir } from "../../support/paths.js";
import { cli } from "../../support/probe.js";
import { array, crud, integer, object, smallSpec, string } from "../../support/small-spec.js";
import { GraphEngine } from "../../support/versions/engine.js";
import { specFile } from "../guarantees/support.js";
import { open } from "../runtime/http/support.js";

const id = { ...string, readOnly: true };
const tag = object({ name: string, text: string }, { required: ["name"] });

/** A workspace is sealed into a version, and the read of the live one holds its children. */
function workspaceSpec() {
  const W = "/boxes/{box}/workspaces/{workspace}";
  const workspace = object({ workspaceId: id, name: string, description: string });
  const spec = smallSpec({
    ...crud("/boxes/{box}", object({ name: string }), object({ id, name: string })),
    "GET /boxes/{box}/live": { reply: object({ versionId: string, tag: array(tag) }) },
    "GET /boxes/{box}/workspaces": { reply: array(workspace) },
    "POST /boxes/{box}/workspaces": { send: workspace, reply: workspace },
    [`DELETE ${W}`]: {},
    [`POST ${W}/seal`]: {
      reply: object({ version: object({ versionId: string }), broken: { type: "boolean" } }),
    },
    "POST /boxes/{box}/versions/{versionId}/publish": {},
    [`GET ${W}/tags`]: { reply: array(tag) },
    ...crud(`${W}/tags/{name}`, tag, tag),
  });
  spec.paths["/boxes/{box}"]["x-versioned-parent"] = {
    version: W,
    live: { operation: "GET /boxes/{box}/live", returns: "versionId", children: true },
    clone: {
      operation: "POST /boxes/{box}/workspaces",
      fields: { name: "{$unique}", description: "{$marker}" },
      returns: "workspaceId",
    },
    seal: { operation: `POST ${W}/seal`, returns: "version.versionId" },
    valid: { broken: false },
    activate: {
      operation: "POST /boxes/{box}/versions/{versionId}/publish",
      parameters: { versionId: "{$sealed}" },
    },
    discard: `DELETE ${W}`,
  };
  return specFile(spec);
}

/** A header carries the transaction, and the parent has no object of its own. */
function transactionSpec() {
  const parameters = [{ name: "X-Change", in: "header", schema: string }];
  const children = Object.entries({
    "GET /config/tags": { reply: array(tag) },
    ...crud("/config/tags/{name}", tag, tag),
    "GET /config/tags/{tag}/notes": { reply: array(tag) },
    ...crud("/config/tags/{tag}/notes/{name}", tag, tag),
  });
  const spec = smallSpec({
    ...Object.fromEntries(children.map(([line, sketch]) => [line, { ...sketch, parameters }])),
    "GET /serial": { reply: integer },
    "POST /changes": { reply: object({ id }) },
    "PUT /changes/{id}": {},
    "GET /reloads/{id}": { reply: object({ status: string }) },
  });
  const schema = { ...string, pattern: "^\\d{4}-\\d+$" };
  spec.paths["/reloads/{id}"].get.parameters = [{ name: "id", in: "path", required: true, schema }];
  spec.paths["/config"] = {
    "x-versioned-parent": {
      version: { below: "/config", in: ["X-Change"] },
      live: "GET /serial",
      clone: { operation: "POST /changes", returns: "id" },
      activate: {
        operation: "PUT /changes/{id}",
        task: { header: "Reload-ID", poll: "GET /reloads/{id}" },
      },
    },
  };
  return specFile(spec);
}

const example = (name: string) => () => inRepository(`specs/${name}.yaml`);
const [rule, route] = [{ action: "log" }, { upstream: "origin" }];

test.each([
  ["a job", example("firewall"), "policy", { name: "it" }, "rule", "path", rule],
  ["a suffix", example("portal"), "api", { api_id: "it" }, "route", "path", route],
  ["a workspace", workspaceSpec, "box", { name: "it" }, "tag", "text", {}],
  ["a transaction", transactionSpec, "config", {}, "tag", "text", {}],
])("the mock keeps versions that go live by %s", async (_, file, type, own, kind, field, rest) => {
  vi.stubEnv("TF_DATA_DIR", scratchDir("data"));
  const spec = file();
  const mock = await startMock({ spec });
  onTestFinished(() => mock.close());
  const { provider, diagnostics } = await inspect({ spec });
  expect(diagnostics.filter(({ severity }) => severity !== "info")).toEqual([]);
  const server: Json = { log: [], send: open({ endpoint: mock.url }).client.send };
  const engine = new GraphEngine(provider.resources, server, new Dice(1));
  const address = `${type}.it`;

  const versions = new Set();
  for (const texts of [
    { a: "/1", b: "/1" },
    { a: "/2", c: "/1" },
  ]) {
    const children = Object.entries(texts).map(([name, text]) => ({
      name,
      [field]: text,
      ...rest,
    }));
    const blocks = { [address]: { ...own, [kind]: children } };
    expect(await engine.apply(blocks, false), engine.errors.join()).toBe(true);
    expect(await engine.plan(blocks)).toEqual({});
    expect(engine.state[address].state[kind]).toMatchObject(children);
    versions.add(String(engine.state[address].state.active_version));
  }
  expect([...versions]).toEqual(["2", "3"]);
  expect(await engine.apply({}, false), engine.errors.join()).toBe(true);
});

test("an environment can have an activation and a status of its own", async () => {
  vi.stubEnv("TF_DATA_DIR", scratchDir("data"));
  const V = "/boxes/{box}/versions/{number}";
  const flag = { type: "boolean" };
  const places = array(object({ name: string }));
  const version = object({ number: integer, active: flag, locked: flag, comment: string, places });
  const document = smallSpec({
    ...crud("/boxes/{box}", object({ name: string }), object({ id, name: string })),
    "GET /boxes/{box}/versions": { reply: array(version) },
    [`PUT ${V}`]: { send: object({ comment: string }), reply: version },
    [`PUT ${V}/clone`]: { reply: version },
    [`PUT ${V}/activate`]: { reply: version },
    [`PUT ${V}/activate/{place}`]: { reply: version },
    [`GET ${V}/tags`]: { reply: array(tag) },
    ...crud(`${V}/tags/{name}`, tag, tag),
  });
  const staging = {
    activate: { operation: `PUT ${V}/activate/{place}`, parameters: { place: "staging" } },
    fields: { active: { field: "places.*.name", values: ["staging"] } },
  };
  document.paths["/boxes/{box}"]["x-versioned-parent"] = {
    environments: { staging, production: {} },
  };
  const spec = specFile(document);
  const mock = await startMock({ spec });
  onTestFinished(() => mock.close());
  const server: Json = { log: [], send: open({ endpoint: mock.url }).client.send };
  const engine = new GraphEngine((await inspect({ spec })).provider.resources, server, new Dice(1));

  const live = [];
  for (const [environment, text] of [
    ["production", "1"],
    ["staging", "2"],
    ["production", "2"],
  ]) {
    const blocks = { "box.it": { name: "it", environment, tag: [{ name: "a", text }] } };
    expect(await engine.apply(blocks, false), engine.errors.join()).toBe(true);
    const { staging = "-", production } = engine.state["box.it"].state.active_versions;
    live.push(`${staging} ${production}`);
  }
  expect(live).toEqual(["- 2", "3 2", "3 3"]);
});

test("children below others are listed for each of those", async () => {
  vi.stubEnv("TF_DATA_DIR", scratchDir("data"));
  const spec = transactionSpec();
  const mock = await startMock({ spec });
  onTestFinished(() => mock.close());
  const { resources } = (await inspect({ spec })).provider;
  const server: Json = { log: [], send: open({ endpoint: mock.url }).client.send };
  const [ours, theirs] = [1, 2].map((seed) => new GraphEngine(resources, server, new Dice(seed)));
  const config = (...holders: string[]) => ({
    "config.it": {
      tag: [{ name: "a" }, { name: "b" }],
      tag_note: holders.map((tag) => ({ tag, name: "n" })),
    },
  });
  expect(await ours.apply(config("a"), false), ours.errors.join()).toBe(true);
  expect(await theirs.apply(config("a", "b"), false), theirs.errors.join()).toBe(true);
  expect(await ours.plan(config("a"))).toEqual({ "config.it": "update" });
  expect(ours.state["config.it"].state.tag_note).toMatchObject([{ tag: "a" }, { tag: "b" }]);
});

test.each([
  ["a job", example("firewall"), "numbered", /waits for a pending.*stays on the server/],
  ["a suffix", example("portal"), "numbered", /may pick the same number.*deletes the old one/s],
  ["a workspace", workspaceSpec, "workspace", /refuses an outdated draft.*deletes the old one/s],
  ["a transaction", transactionSpec, "transaction", /task fails the apply.*stays on the server/s],
])("inspect says which guarantees hold with %s", async (_, file, family, words) => {
  const { stdout } = await cli("inspect", file());
  expect(stdout).toMatch(RegExp(`family +${family}`));
  expect(stdout).toMatch(words);
});
