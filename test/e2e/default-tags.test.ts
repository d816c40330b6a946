import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { FakeApi, Refusal } from "../fakes/fake-api.js";
import { engines, Workspace, type Json, type Provider } from "../support/index.js";
import { collectionsSpec, providerOf } from "../support/inline-spec.js";
import { array, object, string } from "../support/small-spec.js";

const named = { id: { ...string, readOnly: true }, name: string };
const labels = { type: "object", additionalProperties: string };
const tags = { ...array(string), "x-identifying-keys": [] };
const spec = collectionsSpec(
  {
    "/hosts": { update: "patch", schema: object({ ...named, labels, tags }) },
    "/pods": {
      update: "put",
      schema: object({ ...named, meta: object({ labels, note: string }) }),
    },
    "/disks": { update: "put", schema: object({ ...named, labels }), updateSchema: object(named) },
  },
  { defaultTags: ["labels", "meta.labels", "tags"] },
);

/** It stores each object under its name, gives tags in its own order, and omits what is empty. */
class TaggedApi extends FakeApi {
  readonly held: Record<string, Json> = {};

  constructor() {
    super();
    const show = ({ tags, labels, ...rest }: Json) => ({
      body: {
        ...rest,
        tags: tags?.length ? tags.toSorted().reverse() : undefined,
        labels: Object.keys(labels ?? {}).length > 0 ? labels : undefined,
      },
    });
    this.route("POST /{kind}", ({ body }) =>
      show((this.held[body.name] = { ...body, id: body.name })),
    );
    this.route("GET /{kind}/{id}", ({ params }) => {
      if (!this.held[params.id]) throw new Refusal(404, "no such object");
      return show(this.held[params.id]);
    });
    this.route("(?:PUT|PATCH) /{kind}/{id}", ({ params, body }) =>
      show(Object.assign(this.held[params.id], body)),
    );
  }
}

const config = (own = '{ app = "web", env = "dev" }', bare = "") => `
  resource "acme_host" "own" {
    name   = "own"
    labels = ${own}
    tags   = ["a", "b"]
  }
  resource "acme_host" "bare" {
    name = "bare"
    ${bare}
  }
  resource "acme_pod" "it" { name = "pod" }
  resource "acme_disk" "it" {
    name   = "disk"
    labels = { app = "db" }
  }`;

let provider: Provider;
beforeAll(async () => void (provider = await providerOf("acme", spec)));

describe.each(engines)("under $name", (engine) => {
  async function setUp(first: object) {
    const api = await new TaggedApi().start();
    onTestFinished(() => api.stop());
    const workspace = new Workspace(engine, provider, { endpoint: api.endpoint, ...first });
    const setDefaults = (defaults: object) =>
      workspace.configure({ endpoint: api.endpoint, ...defaults });
    const labelsHeld = () => {
      const { own, bare, pod, disk } = api.held;
      return { own: own.labels, bare: bare.labels, pod: pod.meta?.labels, disk: disk.labels };
    };
    /** The apply must be quiet, and leave nothing to plan. */
    const settle = async (hcl?: string) => {
      expect((await workspace.apply(hcl)).warnings).toEqual([]);
      await workspace.expectEmptyPlan();
    };
    return { api, workspace, setDefaults, labelsHeld, settle };
  }
  const defaults = { env: "prod", team: "ops" };

  test("defaults are merged with no diff, drift shows, and a change of them is planned", async () => {
    const first = { default_labels: defaults, default_tags: ["managed"] };
    const { api, workspace, setDefaults, labelsHeld, settle } = await setUp(first);
    await settle(`${config()}\ndata "acme_host" "it" { id = acme_host.own.id }`);
    const own = { app: "web", env: "dev" };
    const disk = { ...defaults, app: "db" };
    expect(labelsHeld()).toEqual({
      own: { ...own, team: "ops" },
      bare: defaults,
      pod: defaults,
      disk,
    });
    expect([api.held.own.tags, api.held.bare.tags]).toEqual([["a", "b", "managed"], ["managed"]]);
    const state = workspace.state();
    expect(state["acme_host.own"].labels).toEqual(own);
    expect(state["acme_host.own"].labels_all).toEqual({ ...own, team: "ops" });
    expect(state["data.acme_host.it"].labels).toEqual({ ...own, team: "ops" });

    // What someone adds is drift only where the attribute is configured.
    api.held.own.labels = { ...own, team: "theirs", added: "x" };
    api.held.own.tags = ["a", "b"];
    api.held.bare.labels = { env: "prod", added: "x" };
    await settle(config());
    expect(labelsHeld()).toMatchObject({ bare: { ...defaults, added: "x" } });
    expect(api.held.own).toEqual(
      expect.objectContaining({ labels: { ...own, team: "ops" }, tags: ["a", "b", "managed"] }),
    );

    // An update that fails is tried again. The disk's labels cannot change, and it is not replaced.
    setDefaults({ default_labels: { env: "test" } });
    void api.inject({ on: /^PATCH/, effect: { status: 400 }, times: 2 });
    await workspace.failingApply();
    await settle();
    expect(labelsHeld()).toEqual({
      own,
      bare: { env: "test", added: "x" },
      pod: { env: "test" },
      disk,
    });
    expect([api.held.own.tags, api.held.bare.tags]).toEqual([["a", "b"], []]);

    setDefaults({});
    await settle();
    expect(labelsHeld()).toEqual({ own, bare: { added: "x" }, pod: {}, disk });
    expect(api.requests.filter(({ method }) => method === "POST")).toHaveLength(4);
  });

  test("defaults reach existing and imported objects, and may be unknown", async () => {
    const { api, workspace, setDefaults, labelsHeld, settle } = await setUp({});
    await workspace.apply(config(undefined, 'labels = { gone = "soon" }'));
    setDefaults({ default_labels: { env: "prod", team: "${terraform_data.team.output}" } });
    const team = '\nresource "terraform_data" "team" { input = "ops" }';
    await workspace.apply(config() + team);
    const own = { app: "web", env: "dev", team: "ops" };
    expect(labelsHeld()).toEqual({ own, bare: defaults, pod: defaults, disk: { app: "db" } });

    // A tag that moves from the defaults into the resource needs no request.
    setDefaults({ default_labels: defaults });
    api.takeWrites();
    await settle(config(JSON.stringify(own)));
    expect(api.takeWrites()).toEqual([]);

    // In a state with no record of ours, the tags of an omitted attribute are the server's too.
    const stored = JSON.parse(workspace.read("terraform.tfstate"));
    for (const { instances } of stored.resources) delete instances[0].private;
    workspace.write(JSON.stringify(stored), "terraform.tfstate");
    await workspace.expectEmptyPlan();
    await workspace.apply();
    api.held.bare.labels = { ...defaults, added: "x" };
    await workspace.expectEmptyPlan();

    workspace.forget();
    const ids = {
      "acme_host.own": "own",
      "acme_host.bare": "bare",
      "acme_pod.it": "pod",
      "acme_disk.it": "disk",
    };
    const imports = Object.entries(ids).map(
      ([to, id]) => `\nimport {\nto = ${to}\nid = "${id}"\n}`,
    );
    const { changes } = await workspace.plan(
      config().replace('"a", "b"', '"b", "a"') + imports.join(""),
    );
    expect(Object.values(changes).filter(({ action }) => action !== "no-op")).toEqual([]);
  });
});
