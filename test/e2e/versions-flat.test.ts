import { describe, expect, test } from "vitest";
import { UNREACHABLE } from "../fakes/cdn-api.js";
import { flat, MINIMAL, namesIn, openCdn, takeWrites, withBackends } from "../support/cdn.js";
import { engines } from "../support/index.js";
import { scratchDir } from "../support/paths.js";

const shop = (parts: object) => flat.service("shop", parts);
const spare = { address: "spare.example.test" };
const warns = (...parts: string[]) =>
  expect.arrayContaining([expect.stringMatching(RegExp(parts.join(".*"), "s"))]);

describe.each(engines)("flat children under $name", (engine) => {
  async function applied(parts: object) {
    const { api, workspace } = await openCdn(engine, flat);
    await workspace.apply(shop(parts));
    takeWrites(api);
    return {
      api,
      workspace,
      live: (collection = "backends") => namesIn(api.live("shop"), collection),
    };
  }

  test("under create_before_destroy the old child and the new are never live together", async () => {
    const hcl = "lifecycle { create_before_destroy = true }";
    const { api, workspace } = await applied(withBackends({ spare: { ...spare, hcl } }));

    const renamed = shop(withBackends({ other: { ...spare, hcl } }));
    const { errors } = await workspace.failingApply(renamed, "-refresh=false");
    expect(errors).toEqual([expect.stringMatching(/left the components.*s1\/spare/s)]);

    // A pipeline hands on nothing but the saved plan.
    await workspace.run("plan", "-out=saved");
    workspace.env.TF_DATA_DIR = scratchDir("data");
    expect((await workspace.apply(undefined, "saved")).warnings).toEqual([]);
    expect(api.service("shop").wentLive.map((one) => namesIn(one, "backends"))).toEqual([
      ["origin", "spare"],
      ["origin", "other"],
    ]);

    takeWrites(api);
    const replace = `-replace=${flat.child("shop", "backend", "other")}`;
    expect((await workspace.apply(undefined, replace)).warnings).toEqual([]);
    expect(takeWrites(api).slice(2)).toEqual([
      expect.stringMatching(/^DELETE \d\/backends\/other/),
      expect.stringMatching(/^POST \d\/backends/),
      expect.stringMatching(/activate/),
    ]);
    expect(namesIn(api.live("shop"), "backends")).toEqual(["origin", "other"]);
    await workspace.expectEmptyPlan();
  });

  test("a child that leaves the state or only the components stays live, until it is deleted", async () => {
    const { workspace, live } = await applied(withBackends({ spare, third: spare }));
    await workspace.plan(shop(MINIMAL));
    await workspace.run("state", "rm", flat.child("shop", "backend", "spare"));

    const added = await workspace.apply(shop(withBackends({ third: spare, fourth: spare })));
    expect(added.warnings).toEqual(warns("former component is still live", "spare"));

    const forgetful = withBackends({ third: { ...spare, forgotten: true }, fourth: spare });
    const { warnings } = await workspace.apply(shop(forgetful));
    expect(warnings).toEqual(warns("former component is still live", "third"));
    expect(live()).toEqual(["fourth", "origin", "spare", "third"]);

    const target = `-target=${flat.child("shop", "backend", "third")}`;
    await workspace.apply(shop(withBackends({ fourth: spare })), target);
    expect((await workspace.apply()).warnings).toEqual(warns("unfinished deletion", "third"));
    expect(live()).toEqual(["fourth", "origin", "spare"]);
  });

  test("a change that misses the activation is planned again", async () => {
    const { workspace, live } = await applied(MINIMAL);
    const [second, third] = ["spare", "third"].map((key) => flat.child("shop", "backend", key));
    await workspace.apply(shop(withBackends({ spare })), `-target=${second}`);
    const { errors } = await workspace.failingApply(undefined, "-refresh=false");
    expect(errors).toEqual([expect.stringMatching(/spare.* draft 3, which never went live/)]);
    expect((await workspace.apply()).actions[second]).toBe("create");
    expect(live()).toEqual(["origin", "spare"]);

    const forgetful = shop(withBackends({ spare, third: { ...spare, forgotten: true } }));
    expect((await workspace.apply(forgetful)).warnings).toEqual(warns("will not be activated"));
    expect((await workspace.plan()).actions).toEqual({ [third]: "create" });
    expect(live()).toEqual(["origin", "spare"]);
  });

  test("replacing the activation, or moving a key to another resource, keeps the service up", async () => {
    const { api, workspace } = await applied(withBackends({ spare }));
    await workspace.apply(undefined, `-replace=${flat.activation("shop")}`);
    expect(takeWrites(api)).toEqual([]);

    api.writeTime = 100;
    await workspace.apply(shop(withBackends({ moved: { ...spare, name: "spare", port: 81 } })));
    expect(api.live("shop").children.backends.spare.port).toBe(81);
    expect(api.violations).toEqual([]);
  });

  test("a condition that the engine deletes before its user is updated goes at the activation", async () => {
    const request_condition = `\${${flat.child("shop", "condition", "old")}.name}`;
    const { api, workspace, live } = await applied({
      ...withBackends({ spare: { ...spare, request_condition } }),
      condition: { old: { statement: "false" } },
    });

    void api.inject({ on: /PUT .*backends\/spare/, effect: { status: 500 } });
    await workspace.failingApply(shop(withBackends({ spare })));
    expect(workspace.state()).not.toHaveProperty([flat.child("shop", "condition", "old")]);

    expect((await workspace.apply()).warnings).toEqual(
      warns("unfinished deletion", "service_condition"),
    );
    expect(live("conditions")).toEqual([]);
    expect(api.service("shop").wentLive).toHaveLength(2);
  });

  test("a write that is refused for want of a sibling is repeated after it", async () => {
    const { api, workspace, live } = await applied(MINIMAL);
    const parts = {
      ...withBackends({ spare: { ...spare, request_condition: "late" } }),
      condition: {
        late: { statement: "true", hcl: "depends_on = [cdn_service_dictionary.shop_first]" },
      },
      dictionary: { first: {} },
    };
    api.writeTime = 50;
    await workspace.apply(shop(parts));
    expect(api.violations).toEqual([expect.stringContaining("late is not among the conditions")]);
    expect(live()).toEqual(["origin", "spare"]);
    expect(api.service("shop").versions).toHaveLength(3);
  });

  test("a removal outlives a draft that is overtaken or has no marker", async () => {
    const { api, workspace } = await openCdn(engine, flat);
    const both = (parts: object) => flat.service("overtaken", parts) + flat.service("bare", parts);
    await workspace.apply(both(withBackends({ spare })));
    await workspace.failingApply(both(withBackends({ origin: { address: UNREACHABLE } })));
    const theirs = api.draftByHand("overtaken", ({ settings }) => (settings.stale_if_error = true));
    api.activate(api.service("overtaken"), theirs);
    api.service("bare").versions[2].comment = "";

    await workspace.apply(both(MINIMAL));
    expect(namesIn(api.live("bare"), "backends")).toEqual(["origin"]);
    expect(namesIn(api.live("overtaken"), "backends")).toEqual(["origin"]);
    expect(api.live("overtaken").settings.stale_if_error).toBe(true);
  });

  test("a live child that no state knows is not taken over, and nothing goes live without it", async () => {
    const { api, workspace } = await applied(MINIMAL);
    const theirs = api.draftByHand("shop", ({ children }) => {
      children.backends.spare = { name: "spare", address: "theirs.example.test" };
    });
    api.activate(api.service("shop"), theirs);

    for (const attempt of [shop(withBackends({ spare })), undefined]) {
      expect((await workspace.failingApply(attempt)).errors.join()).toContain('id = "s1/spare"');
    }
    expect(api.live("shop")).toBe(theirs);
  });
});
