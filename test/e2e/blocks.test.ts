import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { StoreApi } from "../fakes/store-api.js";
import { engines, Workspace, type Json, type Provider } from "../support/index.js";
import { collectionsSpec, providerOf } from "../support/inline-spec.js";
import { array, integer, object, string } from "../support/small-spec.js";

const block = (schema: object, more = {}) => ({
  ...schema,
  "x-terraform": { block: true, ...more },
});
const made = { ...string, readOnly: true };
const lowercase = { ...string, "x-normalize": "lowercase" };
const schema = object(
  {
    id: made,
    name: string,
    port: { ...integer, "x-terraform": { type: "string" } },
    tier: { ...string, "x-terraform": { default: "free" } },
    owner: block(object({ email: lowercase, team: string, uid: made }), { as: "list" }),
    limits: block(object({ size: integer })),
    login: block(object({ user: string }), { sensitive: true }),
    routes: block(
      {
        ...array(
          object({ host: lowercase, weight: integer, check: block(object({ path: string })) }),
        ),
        "x-identifying-keys": ["host"],
      },
      { name: "route" },
    ),
    peers: block(array(object({ address: lowercase })), { name: "peer", as: "set" }),
    status: { ...object({ phase: string }), readOnly: true, "x-terraform": { as: "list" } },
  },
  { required: ["name", "owner"] },
);

/** The server respells, reorders, and fills in a block of its own. */
async function startApi() {
  const api = new StoreApi();
  const lower = (list: Json[] | undefined, key: string) =>
    list?.map((one) => ({ ...one, [key]: one[key].toLowerCase() })).reverse();
  api.save = (sent) => ({
    limits: { size: 1 },
    ...sent,
    owner: { team: "core", ...sent.owner, email: sent.owner.email.toLowerCase(), uid: "u1" },
    routes: lower(sent.routes, "host")?.map((one) => ({ weight: 1, ...one })),
    peers: lower(sent.peers, "address"),
    status: { phase: "up" },
  });
  await api.start();
  onTestFinished(() => api.stop());
  return api;
}

const queue = (body: string) => `resource "yard_queue" "it" {
  name = "one"
  owner { email = "Ann@Example.test" }
  ${body}
}
output "phase" { value = yard_queue.it.status[0].phase }
output "uid" { value = yard_queue.it.owner[0].uid }`;
const routes = (hosts: string) => `dynamic "route" {
  for_each = ${hosts}
  content { host = route.value }
}`;

let provider: Provider;
beforeAll(async () => {
  provider = await providerOf("yard", collectionsSpec({ "/queues": { update: "put", schema } }));
});

describe.each(engines)("nested blocks under $name", (engine) => {
  test("keep order and spelling, leave the server's alone, and are removed", async () => {
    const api = await startApi();
    const workspace = new Workspace(engine, provider, { endpoint: api.endpoint });
    const rest = `port = "80"\npeer { address = "P" }\npeer { address = "Q" }\nlogin { user = "bob" }`;
    const created = await workspace.apply(queue(`${routes('["A", "B"]')}\n${rest}`));
    expect(created.warnings).toEqual([]);
    expect(api.last).toMatchObject({
      port: 80,
      tier: "free",
      routes: [{ host: "b" }, { host: "a" }],
    });
    await workspace.expectEmptyPlan(queue(`${routes('["b", "a"]')}\n${rest}`));
    expect(workspace.state()["yard_queue.it"]).toMatchObject({
      limits: null,
      owner: [{ email: "Ann@Example.test", team: "core" }],
    });
    expect(workspace.read("terraform.tfstate")).toMatch(
      /sensitive_attributes[^]*"login"[^]*"user"/,
    );

    api.last.limits.size = 7;
    api.last.peers.pop();
    const checked = `route {\nhost = "B"\ncheck { path = "/up" }\n}`;
    await workspace.apply(queue(`${checked}\n${rest}`));
    expect(api.last).toMatchObject({
      limits: { size: 7 },
      peers: [{}, {}],
      routes: [{ host: "b", check: { path: "/up" } }],
    });

    expect((await workspace.apply(queue(""))).warnings).toEqual([]);
    expect(api.last).toMatchObject({ routes: [], peers: [], login: {}, limits: { size: 7 } });
    await workspace.expectEmptyPlan();
  });

  test("can be unknown, and an import removes none that the configuration omits", async () => {
    const api = await startApi();
    const workspace = new Workspace(engine, provider, { endpoint: api.endpoint });
    const late = `resource "terraform_data" "hosts" { input = ["A"] }\n`;
    await workspace.apply(late + queue(routes("terraform_data.hosts.output")));
    expect(api.last.routes).toEqual([{ host: "a", weight: 1 }]);

    workspace.forget();
    api.takeWrites();
    const imported = await workspace.apply(
      `import {\nto = yard_queue.it\nid = "q1"\n}\n${queue("")}`,
    );
    expect(imported.warnings.join()).toMatch(/shows limits, route as removed, but it only leaves/);
    expect(api.takeWrites()).toEqual([]);
    await workspace.expectEmptyPlan();

    const twice = await workspace.failingPlan(queue(`owner { email = "b" }`));
    expect(twice.errors.join()).toMatch(/Too many owner blocks/);
  });
});
