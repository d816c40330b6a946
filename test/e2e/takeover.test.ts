import { rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { Refusal } from "../fakes/fake-api.js";
import { StoreApi } from "../fakes/store-api.js";
import { engines, Workspace, type Engine, type Provider } from "../support/index.js";
import { collectionsSpec, providerOf } from "../support/inline-spec.js";
import { array, integer, object, string } from "../support/small-spec.js";

const fixed = { ...string, "x-terraform": { forceNew: true } };
const schema = object({
  id: { ...string, readOnly: true, "x-terraform": { name: "queue_id" } },
  name: string,
  note: string,
  size: integer,
  tags: array(string),
  labels: { type: "object", additionalProperties: string },
  region: fixed,
  seed: { ...fixed, writeOnly: true },
});
const extension = {
  settings: {
    endpoint: { name: "address", env: "OLD_ADDR", suffix: "/v1" },
    tenant: { type: "string", header: "X-Tenant" },
    proxy: { type: "string", unsupported: true },
    login: { as: "list", attributes: { secret: { type: "string", sensitive: true } } },
  },
  resources: {
    queue: {
      name: "old_queue",
      id: "queues:{queue_id}",
      addedAttributes: { space: { type: "string", unsupported: true } },
    },
  },
};
const hooks = `
  import { withHooks } from "openapi-to-provider/runtime";
  import provider from "./provider.js";
  export default withHooks(provider, {
    async login({ settings, send }) {
      if (!settings.login) return undefined;
      const { json } = await send({ method: "POST", path: "/sessions", json: settings.login });
      return { token: json.token };
    },
    resources: {
      old_queue: {
        request: (request, { settings }) => ({ ...request, query: { by: settings.tenant ?? "" } }),
      },
    },
  });`;

let provider: Provider;
beforeAll(async () => {
  const spec = collectionsSpec({ "/queues": { update: "put", schema } }, extension);
  provider = await providerOf("yard", spec, { "hooks.ts": hooks });
});

const queue = (body = "") => `resource "yard_old_queue" "it" {\nname = "one"\n${body}\n}`;
const UNSET = { note: "", size: 0, tags: [], labels: {}, region: "", seed: "", space: "" };

/** The server holds `held`, and the old SDK has stored `stored`, with zeros for the rest. */
async function inherit(engine: Engine, held: object, stored: object, block: object = {}) {
  const api = await new StoreApi("/v1/queues").start();
  onTestFinished(() => api.stop());
  api.objects.set("q7", { id: "q7", name: "one", ...held });
  const workspace = new Workspace(engine, provider, { endpoint: api.endpoint });
  workspace.env.OLD_ADDR = api.endpoint;
  workspace.write(JSON.stringify({ provider: { yard: block } }), "provider.tf.json");
  const attributes = { id: "queues:q7", name: "one", ...UNSET, ...stored };
  const instance = { schema_version: 0, attributes, private: btoa('{"schema_version":"0"}') };
  const address = 'provider["example.test/test/yard"]';
  const resource = { mode: "managed", type: "yard_old_queue", name: "it", provider: address };
  const resources = [{ ...resource, instances: [instance] }];
  workspace.write(
    JSON.stringify({ version: 4, terraform_version: "1.0.0", serial: 1, lineage: "a", resources }),
    "terraform.tfstate",
  );
  return { api, workspace };
}

describe.each(engines)("a state of the old SDK under $name", (engine) => {
  test("loses nothing that it omits or lacks, and learns what is configured", async () => {
    const held = { note: "default", size: 3, tags: null, labels: { a: "1", theirs: "x" } };
    const { api, workspace } = await inherit(engine, held, {
      ...held,
      tags: [],
      labels: { a: "1" },
    });
    const configured = (more: string) => queue(`tags = []\nlabels = { a = "1" }\n${more}`);
    const first = await workspace.expectEmptyPlan(configured("size = 3"));
    expect(first.warnings).toEqual([expect.stringMatching(/omits note, .* keys in labels /)]);

    // The state now holds what the plan has learnt, so another folder would know it too.
    await workspace.apply();
    rmSync(join(workspace.dir, ".terraform"), { recursive: true });
    expect(api.takeWrites()).toEqual([]);
    api.last.labels.late = "drift";
    await workspace.apply(configured(""));
    expect(api.last).toEqual({
      id: "q7",
      name: "one",
      note: "default",
      tags: [],
      labels: { a: "1", theirs: "x" },
    });
    expect(workspace.state()["yard_old_queue.it"]).toMatchObject({
      id: "queues:q7",
      queue_id: "q7",
    });
  });

  test("is replaced only for a change that is certain", async () => {
    const action = async (held: object, stored: object, body: string) => {
      const { workspace } = await inherit(engine, held, stored);
      const { output } = await workspace.write(queue(body)).run("plan", "-no-color");
      return (
        /may not be meant|must be replaced|updated in-place|No changes/.exec(output)?.[0] ?? output
      );
    };
    const eu = { region: "eu" };
    expect(await action(eu, eu, 'region = "us"')).toBe("must be replaced");
    expect(await action(eu, eu, 'region = "EU"')).toBe("may not be meant");
    expect(await action({ region: "eu-1" }, eu, 'region = "eu"')).toBe("updated in-place");
    expect(await action({}, { seed: "a digest" }, 'seed = "s"')).toBe("may not be meant");
    expect(await action({}, {}, 'seed = "s"')).toBe("updated in-place");
  });

  test("is not deleted with an unsupported value, which no configuration may set", async () => {
    const { api, workspace } = await inherit(engine, {}, { space: "other" });
    const refused = await workspace.failingPlan(queue('space = "other"'));
    expect(refused.errors.join()).toMatch(/does not support space/);
    for (const refresh of ["-refresh=true", "-refresh=false"]) {
      const { errors } = await workspace.failingApply("", refresh);
      expect(errors.join()).toMatch(/has a value for space.*Nothing was changed/);
    }
    expect(api.takeWrites()).toEqual([]);
    workspace.env.YARD_PROXY = "set";
    expect((await workspace.failingPlan()).errors.join()).toMatch(/YARD_PROXY is set, but/);
  });

  test("keeps its provider block and its import ids, and a hook logs in", async () => {
    const block = { tenant: "t1", login: [{ secret: "made-up-secret" }] };
    const { api, workspace } = await inherit(engine, {}, {}, block);
    let issued = 0;
    api.route("POST /v1/sessions", ({ body }) => ({
      body: { token: `${body.secret}-${++issued}` },
    }));
    api.around = ({ headers }, usual) => {
      if (headers.authorization !== `Bearer made-up-secret-${issued}` || issued === 1)
        throw new Refusal(401, "expired");
      return usual();
    };
    workspace.forget();
    await workspace.write(queue()).import("yard_old_queue.it", "queues:q7");
    expect(workspace.state()["yard_old_queue.it"]).toMatchObject({ id: "queues:q7", name: "one" });
    expect(issued).toBe(2);
    const last = api.requests.at(-1)!;
    expect([last.headers["x-tenant"], last.query.get("by")]).toEqual(["t1", "t1"]);
  });
});
