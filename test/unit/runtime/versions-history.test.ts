import "../../support/no-waiting.js";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { parse } from "yaml";
import { inspect } from "../../../src/index.js";
import type { FakeApi } from "../../fakes/fake-api.js";
import { FirewallApi } from "../../fakes/firewall-api.js";
import { PortalApi } from "../../fakes/portal-api.js";
import { WallApi, wallSpec } from "../../fakes/wall-api.js";
import type { Json } from "../../support/engine-output.js";
import { Dice } from "../../support/lifecycle/dice.js";
import { inRepository, scratchDir } from "../../support/paths.js";
import { string } from "../../support/small-spec.js";
import { type Blocks, GraphEngine } from "../../support/versions/engine.js";
import { specFile } from "../guarantees/support.js";
import { open } from "./http/support.js";

async function engineFor(spec: string, api: FakeApi) {
  vi.stubEnv("TF_DATA_DIR", scratchDir("data"));
  await api.start();
  onTestFinished(() => api.stop());
  const { provider } = await inspect({ spec });
  const server: Json = { log: [], send: open({ endpoint: api.endpoint }).client.send };
  const engine = new GraphEngine(provider.resources, server, new Dice(1));
  const apply = async (blocks: Blocks) =>
    expect(await engine.apply(blocks, false), engine.errors.join()).toBe(true);
  return { engine, apply };
}

const rule = (name: string) => ({ name, path: `/${name}`, action: "log" });
const policy = (rest: object = {}) => ({ "policy.it": { name: "shop", ...rest } });

async function firewall() {
  const api = new FirewallApi();
  const rulesIn = (network: string) => Object.keys(api.live[network].rules);
  const spec = parse(readFileSync(inRepository("specs/firewall.yaml"), "utf8"), { merge: true });
  const token = { ...string, writeOnly: true };
  Object.assign(spec.components.schemas.Rule.properties, { note: string, owner: string, token });
  return { api, rulesIn, ...(await engineFor(specFile(spec), api)) };
}

test("what a colleague adds to the provider's staged version is not promoted", async () => {
  const { api, apply, rulesIn } = await firewall();
  await apply(policy({ environment: "STAGING" }));
  api.live.STAGING.rules.theirs = rule("theirs");
  await apply(policy());
  expect(rulesIn("PRODUCTION")).toEqual([]);
  expect(api.wentLive).toEqual(["STAGING 2", "PRODUCTION 3"]);
});

test.each<[string, (api: FirewallApi) => unknown]>([
  ["nothing", () => undefined],
  ["an edit of an old child", ({ live }) => (live.STAGING.rules.kept.owner = "theirs")],
  ["an edit of a new child", ({ live }) => (live.STAGING.rules.added.owner = "theirs")],
  ["a colleague's staging", (api) => api.release(api.copy(api.live.PRODUCTION), "STAGING")],
  ["a colleague's release", (api) => api.release(api.copy(api.live.PRODUCTION), "PRODUCTION")],
])("after %s, production gets all that was staged, and no more", async (what, meddle) => {
  const { api, engine, apply } = await firewall();
  await apply(policy({ rule: [{ ...rule("kept"), note: "to go", token: "one" }, rule("old")] }));
  api.live.PRODUCTION.rules.kept.owner = "ops";
  const rules = [{ ...rule("kept"), token: "two" }, rule("added")];
  await apply(policy({ rule: rules.slice(0, 1), environment: "STAGING" }));
  await apply(policy({ rule: rules, environment: "STAGING" }));
  const staged = api.live.STAGING;

  meddle(api);
  await apply(policy({ rule: rules }));
  const { kept, ...others } = api.live.PRODUCTION.rules;
  expect({ ...kept, note: kept.note ?? "" }).toEqual({ ...rules[0], note: "", owner: "ops" });
  expect(others).toEqual({ added: rule("added") });
  expect(api.live.PRODUCTION === staged).toBe(what === "nothing");
  expect(await engine.plan(policy({ rule: rules }))).toEqual({});
});

test("a value that a colleague has released from staging can still be removed", async () => {
  const { api, apply } = await firewall();
  await apply(policy({ rule: [rule("a")] }));
  await apply(policy({ rule: [{ ...rule("a"), note: "staged" }], environment: "STAGING" }));
  api.release(api.copy(api.live.STAGING), "PRODUCTION");
  await apply(policy({ rule: [rule("a")] }));
  expect(api.live.PRODUCTION.rules.a.note ?? "").toBe("");
});

test("a note in the data folder does not show the secrets of private state", async () => {
  const { api, engine, apply } = await firewall();
  const withToken = (token: string) => [{ ...rule("a"), token }];
  await apply(policy({ rule: withToken("made-up-one") }));
  await apply(policy({ rule: withToken("made-up-two"), environment: "STAGING" }));
  const folder = engine.dataDir!;
  const notes = api
    .inject({ on: "POST /releases", effect: { status: 422 } })
    .then(() => readdirSync(folder).map((file) => readFileSync(join(folder, file), "latin1")));
  await engine.apply(policy({ rule: withToken("made-up-two") }), false);
  expect(await notes).toEqual([expect.not.stringContaining("made-up")]);
});

test("a kind that is removed on staging is promoted as removed", async () => {
  const { api, apply, rulesIn } = await firewall();
  await apply(policy({ rule: [rule("old")] }));
  await apply(policy({ environment: "STAGING" }));
  await apply(policy());
  expect(rulesIn("PRODUCTION")).toEqual([]);
  expect(api.wentLive).toEqual(["PRODUCTION 2", "STAGING 3", "PRODUCTION 3"]);
});

test("after a deactivation, production gets its own version again, and no staged one", async () => {
  const { api, engine, apply, rulesIn } = await firewall();
  await apply(policy());
  for (const name of ["earlier", "theirs"])
    api.release(api.copy({ notes: "", rules: { [name]: rule(name) } }), "STAGING");
  delete api.live.PRODUCTION;
  await engine.plan(policy());
  await apply(policy());
  expect(rulesIn("PRODUCTION")).toEqual([]);
});

test("without locked, a version that was rolled back is not discarded", async () => {
  const api = new PortalApi();
  const { engine, apply } = await engineFor(inRepository("specs/portal.yaml"), api);
  const shop = (path: string) => ({
    "api.it": { api_id: "shop", route: [{ name: "a", path, upstream: "origin" }] },
  });
  await apply(shop("/one"));
  await apply(shop("/two"));
  api.current = "2";
  expect(await engine.plan(shop("/one"))).toEqual({});
  await apply(shop("/three"));
  expect(Object.keys(api.revisions)).toEqual(["1", "2", "3", "4"]);

  api.current = "2";
  await engine.import("api.it", "shop");
  await apply(shop("/four"));
  expect(Object.keys(api.revisions)).toEqual(["1", "2", "3", "4", "5"]);
});

test("a flat child with no name and a new id is never made twice", async () => {
  const api = new WallApi();
  const { engine, apply } = await engineFor(specFile(wallSpec("flat", "port")), api);
  const wall = (action: string) => ({
    "wall_rule.a": { wall: "w", port: "80", action },
    "wall_activation.it": { wall: "w" },
  });
  const live = () => api.live.rules.map(({ port, action }: Json) => `${port} ${action}`);
  await apply(wall("allow"));
  api.activate(api.clone(api.live));
  void api.inject({ on: /activate$/, effect: { status: 422 } });
  expect(await engine.apply(wall("deny"), false)).toBe(false);
  await apply(wall("deny"));
  expect(live()).toEqual(["80 deny"]);

  api.activate(api.clone(api.live)).rules[0].action = "log";
  await apply(wall("deny"));
  expect(live()).toEqual(["80 deny"]);

  Object.assign(api.activate(api.clone(api.live)).rules[0], { port: "81", action: "log" });
  await engine.plan(wall("deny"));
  expect(engine.errors).toEqual([expect.stringContaining("cannot be told from its siblings")]);
});
