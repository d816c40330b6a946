import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { KeyHubApi } from "../fakes/keyhub-api.js";
import {
  engines,
  inRepository,
  providerFromSpec,
  Workspace,
  type Provider,
} from "../support/index.js";
import { findInCorpus } from "../support/required.js";

const spec = findInCorpus("keyhub.json");
const GROUP = "keyhub_group.staff";
const [ann, bob] = ['{ uuid = "A1", rights = "MANAGER" }', '{ uuid = "b2" }'];
const group = (name: string, ...accounts: string[]) => `
  resource "keyhub_group" "staff" {
    name     = "${name}"
    accounts = [${accounts.join(", ")}]
  }`;

describe.skipIf(!spec)("the KeyHub spec with its overlay", () => {
  let provider: Provider;
  beforeAll(async () => {
    const overlays = [inRepository("specs/overlays/keyhub.yaml")];
    provider = await providerFromSpec({ spec, name: "keyhub", overlays, only: ["group"] });
  });

  test.each(engines)("manages a group and its accounts under $name", async (engine) => {
    const api = await new KeyHubApi().start();
    onTestFinished(() => api.stop());
    const workspace = new Workspace(engine, provider, { endpoint: api.endpoint });

    expect((await workspace.apply(group("Staff", ann, bob))).warnings).toEqual([]);
    expect(workspace.state()[GROUP]).toMatchObject({
      id: 5350200,
      accounts: [
        { uuid: "A1", rights: "MANAGER", username: "user-a1" },
        { uuid: "b2", rights: "NORMAL", username: "user-b2" },
      ],
    });
    expect((await workspace.apply(group("Crew", bob, ann))).warnings).toEqual([]);
    expect(api.takeWrites().map(({ line }) => line)).toEqual(["POST /group", "PUT /group/5350200"]);

    workspace.forget();
    await workspace.import(GROUP, "5350200");
    await workspace.expectEmptyPlan(group("Crew", ann, bob));

    api.groups.get("5350200").accounts.pop();
    const { actions, warnings } = await workspace.apply();
    expect(actions).toEqual({ [GROUP]: "update" });
    expect(warnings.join()).toContain("accounts");
  });
});
