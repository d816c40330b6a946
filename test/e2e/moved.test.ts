import { dirname } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { StoreApi } from "../fakes/store-api.js";
import { engines, Workspace, type Json, type Provider } from "../support/index.js";
import { collectionsSpec, providerOf } from "../support/inline-spec.js";
import { object, string } from "../support/small-spec.js";

const id = { ...string, readOnly: true };
const fields = { id, name: string, note: string, seed: { ...string, writeOnly: true } };
const schema = object(fields);
const updateSchema = object({ name: string, note: string });
const specWith = (resources: object) =>
  collectionsSpec({ "/queues": { update: "patch", schema, updateSchema } }, { resources });
const read = "GET /queues/{id}";

let [before, after, legacy]: Provider[] = [];
beforeAll(async () => {
  before = await providerOf("acme", specWith({ squad: { read } }));
  const attributes = { name: { name: "title", renamedFrom: "name" }, id: { renamedFrom: "ref" } };
  const renamedFrom = ["squad", "legacy_group"];
  after = await providerOf("acme", specWith({ team: { read, renamedFrom, attributes } }));
  legacy = await providerOf("legacy", specWith({ group: { read } }));
});

/** The workspace gets these providers in place of its own. */
function install(workspace: Workspace, endpoint: string, ...providers: Provider[]) {
  const each = (value: (provider: Provider) => unknown) =>
    Object.fromEntries(providers.map((one) => [one.name, value(one)]));
  const source = ({ name }: Provider) => `example.test/test/${name}`;
  const overrides = providers.map((one) => `"${source(one)}" = "${dirname(one.executable)}"`);
  workspace.write(
    `provider_installation {\n dev_overrides {\n${overrides.join("\n")}\n }\n}`,
    "cli.tfrc",
  );
  const required = { required_providers: each((one) => ({ source: source(one) })) };
  workspace.write(JSON.stringify({ terraform: required }), "required.tf.json");
  workspace.write(JSON.stringify({ provider: each(() => ({ endpoint })) }), "provider.tf.json");
}

function editState(workspace: Workspace, edit: (resource: Json) => void) {
  const state = JSON.parse(workspace.read("terraform.tfstate"));
  state.resources.forEach(edit);
  workspace.write(JSON.stringify(state), "terraform.tfstate");
}

const team = (from: string, more = 'note = "n"') => `
  moved {
    from = ${from}.it
    to   = acme_team.it
  }
  resource "acme_team" "it" {
    title = "a"
    seed  = "s"
    ${more}
  }`;
const old = (type: string) => `resource "${type}" "it" {\nname = "a"\nnote = "n"\nseed = "s"\n}`;

describe.each(engines)("under $name", (engine) => {
  async function createdBy(provider: Provider, type: string) {
    const api = await new StoreApi().start();
    onTestFinished(() => api.stop());
    api.show = ({ seed, ...shown }) => shown;
    const workspace = new Workspace(engine, provider, { endpoint: api.endpoint });
    await workspace.apply(old(type));
    api.takeWrites();
    return { api, workspace };
  }

  test("a moved block takes an object to its new type, which knows what was configured", async () => {
    const { api, workspace } = await createdBy(before, "acme_squad");
    install(workspace, api.endpoint, after);
    expect((await workspace.apply(team("acme_squad"))).warnings).toEqual([]);
    expect(api.takeWrites()).toEqual([]);
    expect(workspace.state()).toEqual({
      "acme_team.it": expect.objectContaining({ id: "q1", title: "a", note: "n", seed: "s" }),
    });
    await workspace.apply(team("acme_squad", ""));
    expect(api.takeWrites()).toMatchObject([{ line: "PATCH /queues/q1", body: { note: "" } }]);
  });

  test("it takes one from another provider, but only of a declared type and with its id", async () => {
    const { api, workspace } = await createdBy(legacy, "legacy_group");
    install(workspace, api.endpoint, legacy, after);
    const asTheOldSdk = (type: string, key: string) =>
      editState(workspace, (resource) => {
        const attributes = { [key]: "q1", name: "a", note: "n", seed: "s", other: "" };
        const privateData = Buffer.from('{"schema_version":"1"}').toString("base64");
        Object.assign(resource, {
          type,
          instances: [{ schema_version: 1, attributes, private: privateData }],
        });
      });

    asTheOldSdk("legacy_stranger", "ref");
    expect((await workspace.failingPlan(team("legacy_stranger"))).errors.join()).toContain(
      "acme_team does not take the state of legacy_stranger",
    );
    asTheOldSdk("legacy_group", "uid");
    expect((await workspace.failingPlan(team("legacy_group"))).errors.join()).toContain(
      "no value for id",
    );

    asTheOldSdk("legacy_group", "ref");
    expect((await workspace.apply()).warnings).toEqual([]);
    expect(api.takeWrites()).toEqual([]);
    install(workspace, api.endpoint, after);
    await workspace.apply(team("legacy_group", 'note = "m"').replace(/moved {[^}]*}/, ""));
    expect(api.takeWrites()).toMatchObject([{ line: "PATCH /queues/q1", body: { note: "m" } }]);
  });
});
