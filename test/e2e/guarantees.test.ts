import { setTimeout as delay } from "node:timers/promises";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { Refusal } from "../fakes/fake-api.js";
import { StoreApi } from "../fakes/store-api.js";
import { engines, Workspace, type Json, type Provider } from "../support/index.js";
import { providerOf } from "../support/inline-spec.js";
import { array, crud, object, smallSpec, string } from "../support/small-spec.js";

const readOnly = { ...string, readOnly: true };
const route = object({ host: string, via: string, slot: readOnly }, { required: ["host"] });
const queue = object({
  id: readOnly,
  name: { ...string, pattern: "^[a-z]+$" },
  routes: { ...array(route), "x-identifying-keys": ["host"] },
  zones: { ...array(string), "x-identifying-keys": [] },
});
const spec = smallSpec(
  {
    ...crud("/hubs/{hub}/queues/{id}", queue, queue),
    "GET /health": { reply: object({ load: string }) },
  },
  {
    "x-terraform": {
      defaults: { lock: "hub", failure: { field: "fault" }, retry: { statuses: [418] } },
      resources: { queue: { read: "GET /hubs/{hub}/queues/{id}" } },
      dataSources: { health: { read: "GET /health" } },
      ephemeralResources: { load: "GET /health" },
    },
  },
);

let provider: Provider;
beforeAll(async () => void (provider = await providerOf("mq", spec)));

const variable = 'variable "via" {\n default = "Plum-1"\n sensitive = true\n}\n';
const block = (label, body) => `resource "mq_queue" "${label}" {\n hub = "h"\n ${body}\n}\n`;
const routes = (hosts, via = '"Plum-1"') =>
  `routes = [${[...hosts].map((host) => `{ host = "${host}"${host === "a" ? `, via = ${via}` : ""} }`)}]`;
const timeouts = '\n timeouts { delete = "90s" }';

/** By label: a body with the server's content in another order, and something for the engine alone. */
const reordered = {
  timed: routes("cab") + timeouts,
  marked: routes("bca", "var.via"),
  both: routes("cba", "var.via") + timeouts,
  beside: `${routes("bac")}\n name = sensitive("jobs")`,
  whole: `routes = sensitive(${routes("cab").slice("routes = ".length)})`,
};
const labels = Object.keys(reordered);
const second = Object.entries(reordered)
  .map(([label, body]) => block(label, `zones = ["y", "x"]\n ${body}`))
  .join("");

describe.each(engines)("under $name", (engine) => {
  async function start() {
    const api = await new StoreApi("/hubs/{hub}/queues").start();
    onTestFinished(() => api.stop());
    return { api, workspace: new Workspace(engine, provider, { endpoint: api.endpoint }) };
  }

  test("a reorder or an import applies beside time-outs and sensitive values", async () => {
    const { api, workspace } = await start();
    api.save = (sent) => ({
      name: "jobs",
      ...sent,
      routes: sent.routes.map((one) => ({ ...one, slot: `slot-${one.host}` })),
    });
    const expectSettled = async () => {
      await workspace.expectEmptyPlan();
      expect(api.takeWrites()).toEqual([]);
      const held = Object.values(workspace.state()).flatMap((one) => one.routes);
      expect(held.map(({ slot }) => slot)).toEqual(held.map(({ host }) => `slot-${host}`));
      expect(held).toHaveLength(3 * labels.length);
    };
    const first = labels.map((label) => block(label, `zones = ["x", "y"]\n ${routes("abc")}`));
    await workspace.apply(first.join(""));
    api.takeWrites();
    await workspace.apply(variable + second);
    await expectSettled();

    const imports = Object.entries(workspace.state()).map(
      ([address, { id }]) => `import {\n to = ${address}\n id = "h/${id}"\n}\n`,
    );
    workspace.forget();
    await workspace.apply(variable + second + imports.join(""));
    await expectSettled();
  });

  test("a lock lets one write at a time reach a parent", async () => {
    const { api, workspace } = await start();
    const busy = new Set<string>();
    api.around = async ({ method, params: { hub } }, usual) => {
      if (method === "GET") return usual();
      if (busy.has(hub)) throw new Refusal(400, "the hub is being changed");
      busy.add(hub);
      await delay(30);
      busy.delete(hub);
      return usual();
    };
    await workspace.apply(
      'resource "mq_queue" "many" {\n count = 6\n hub = "h${count.index % 2}"\n name = "jobs"\n}',
    );
    await workspace.destroy();
    expect([api.takeWrites().length, api.objects.size]).toEqual([12, 0]);
  });

  test("defaults hold for data sources and ephemeral resources", async () => {
    const { api, workspace } = await start();
    api.route("GET /health", () => ({ body: { load: "low", fault: "overheated" } }));
    void api.inject({ on: "GET /health", effect: { status: 418 }, times: 2 });
    const { errors } = await workspace.failingPlan(
      'data "mq_health" "a" {}\nephemeral "mq_load" "b" {}',
    );
    expect(errors).toEqual(Array(2).fill(expect.stringContaining("overheated")));
  });

  test("an optional parameter of the address is an optional part of the identity", async () => {
    const paths = crud("/queues/{id}", queue, queue);
    const scoped = smallSpec(paths);
    for (const item of Object.values<Json>(scoped.paths)) {
      item.parameters = [...(item.parameters ?? []), { name: "name", in: "query", schema: string }];
    }
    const api = await new StoreApi().start();
    onTestFinished(() => api.stop());
    const workspace = new Workspace(engine, await providerOf("mq", scoped), {
      endpoint: api.endpoint,
    });
    await workspace.apply('resource "mq_queue" "it" { name = "jobs" }');
    await workspace.expectEmptyPlan();
    expect(String(api.requests.at(-1).query)).toBe("name=jobs");
  });

  test("a replacement that could cure nothing is not planned", async () => {
    const fixed = object({ id: readOnly, tier: string, aliases: array(string) });
    const { "PUT /queues/{id}": _, ...paths } = crud("/queues/{id}", fixed, fixed);
    const api = await new StoreApi().start();
    onTestFinished(() => api.stop());
    api.save = ({ tier, aliases }) => ({ tier: `${tier}-1`, aliases: [...aliases, "default"] });
    const confirmed = { "x-terraform": { resources: { queue: { forceNew: ["tier"] } } } };
    const workspace = new Workspace(engine, await providerOf("mq", smallSpec(paths, confirmed)), {
      endpoint: api.endpoint,
    });
    const config = (tier) => `resource "mq_queue" "it" {\n tier = "${tier}"\n aliases = ["a"]\n}`;
    expect((await workspace.apply(config("s"))).warnings).toHaveLength(2);
    api.takeWrites();
    expect((await workspace.apply()).actions).toEqual({ "mq_queue.it": "update" });
    expect((await workspace.plan()).actions).toEqual({ "mq_queue.it": "update" });
    expect([api.takeWrites(), [...api.objects.keys()]]).toEqual([[], ["q1"]]);
    expect((await workspace.plan(config("m"))).actions).toEqual({ "mq_queue.it": "replace" });
  });

  test("a value that breaks a rule of the spec is not printed", async () => {
    const { workspace } = await start();
    const { errors } = await workspace.failingPlan(variable + block("a", "name = var.via"));
    expect(errors.join()).toContain("must match");
    expect(errors.join()).not.toContain("Plum");
  });
});
