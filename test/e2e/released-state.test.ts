import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { engines, Workspace, type Provider } from "../support/index.js";
import { providerOf } from "../support/inline-spec.js";
import { recentTerraform } from "../support/recent-terraform.js";
import { apiAfterApply, spec } from "./released-state/api.js";

const fixture = (file) => readFileSync(join(import.meta.dirname, "released-state", file), "utf8");
const config = fixture("main.tf");

let provider: Provider;
beforeAll(async () => void (provider = await providerOf("mq", spec)));

async function opened(engine, state) {
  const api = await apiAfterApply().start();
  onTestFinished(() => api.stop());
  const workspace = new Workspace(engine, provider, { endpoint: api.endpoint });
  return { api, workspace: workspace.write(fixture(state), "terraform.tfstate") };
}

describe.each(engines)("a state written by commit 0945b6a, under $name", (engine) => {
  test("plans nothing, plans a removal, and is updated without loss", async () => {
    const { api, workspace } = await opened(engine, "opentofu.tfstate");
    const [imported, made] = structuredClone([...api.objects.values()]);
    await workspace.expectEmptyPlan(config);

    const removed = config.replace(/ *topic .*\n/, "").replace(', tier = "gold"', "");
    expect((await workspace.apply(removed)).actions).toEqual({ "mq_queue.made": "update" });
    const { topic, ...rest } = api.objects.get("q1");
    expect(topic).toBeFalsy();
    expect(rest).toEqual({ ...made, topic: undefined, labels: { team: "ci" } });

    const renamed = removed.replace('"mail"', '"post"');
    await workspace.apply(renamed);
    expect(api.objects.get("q0")).toMatchObject({ ...imported, name: "post" });
    expect((await workspace.expectEmptyPlan()).warnings).toEqual([]);
    expect(workspace.state()["mq_queue.made"]).toMatchObject({
      password: "made-up-hidden",
      api_key: "made-up-masked",
      token: "made-up-shown-once",
      readers: [{ seat: "seat-zoe" }, { seat: "seat-abe" }],
    });
  });
});

test.skipIf(!recentTerraform)("identities written by commit 0945b6a stay", async () => {
  const { workspace } = await opened(recentTerraform, "terraform.tfstate");
  const { actions } = await workspace.apply(config.replace('"builds"', '"tests"'));
  expect(actions).toEqual({ "mq_queue.made": "update" });
  const { resources } = JSON.parse(workspace.read("terraform.tfstate"));
  expect(resources.map(({ instances }) => instances[0].identity)).toEqual([
    { id: "q0" },
    { id: "q1" },
  ]);
});
