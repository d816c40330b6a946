import { describe, expect, test } from "vitest";
import { HostingApi } from "../fakes/hosting-api.js";
import { only } from "../fakes/shuffling-api.js";
import { openExample, resource } from "../support/example.js";
import { engines } from "../support/index.js";

const DATABASE = "hosting_database.test";
const database = (attributes: object) =>
  resource("hosting_database", { name: "shop", engine_version: "6", ...attributes });

const RESPELT = {
  name: " Shop",
  role: "primary",
  region: "north",
  memory: "2Gi",
  backup_interval: "6h",
  expires_at: "2031-01-01T01:00:00+01:00",
  parameters: '{"pool":10}',
  allowed_networks: ["2001:0DB8:0:0:0:0:0:0001", "10.0.0.0/8"],
  records: [
    { name: "DB.example.test", type: "CNAME", value: "Host.Example.test" },
    { name: "DB.example.test", type: "TXT", value: "Owner" },
    { name: "v6.example.test", type: "AAAA", value: "2001:0DB8:0:0:0:0:0:0002" },
  ],
};

describe.each(engines)("$name", (engine) => {
  const open = () => openExample(engine, "hosting", new HostingApi());

  test('"6" is "6.0" on the server and in a state, but "6.1" is not "6.10"', async () => {
    const { api, workspace } = await open();
    await workspace.apply(database({}));
    const { id, engineVersion } = only(api.databases);
    expect([engineVersion, workspace.state()[DATABASE].engine_version]).toEqual(["6.0", "6"]);
    await workspace.expectEmptyPlan();

    workspace.forget();
    await workspace.import(DATABASE, id);
    expect(workspace.state()[DATABASE].engine_version).toBe("6.0");
    await workspace.expectEmptyPlan();
    expect((await workspace.apply(database({ name: "store" }))).actions).toEqual({
      [DATABASE]: "update",
    });

    only(api.databases).engineVersion = "6.10";
    const { actions } = await workspace.plan(database({ name: "store", engine_version: "6.1" }));
    expect(actions).toEqual({ [DATABASE]: "replace" });
  });

  test("the API and the state get the author's spelling, and an import is no diff", async () => {
    const { api, workspace } = await open();
    expect((await workspace.apply(database(RESPELT))).warnings).toEqual([]);
    expect(api.takeWrites()[0].body).toMatchObject({
      name: " Shop",
      memory: "2Gi",
      records: RESPELT.records,
    });
    expect((await workspace.apply()).actions).toEqual({});
    expect(workspace.state()[DATABASE]).toMatchObject(RESPELT);
    workspace.forget();
    await workspace.import(DATABASE, only(api.databases).id);
    expect(workspace.state()[DATABASE]).toMatchObject({ role: "Leader", memory: "2048Mi" });
    await workspace.expectEmptyPlan();
  });

  test("a real change shows through every rule", async () => {
    const { api, workspace } = await open();
    await workspace.apply(database(RESPELT));
    const stored = only(api.databases);
    Object.assign(stored, {
      name: "shop2",
      role: "Follower",
      region: "regions/south",
      memory: "2047Mi",
      backupInterval: "6h0m1s",
      expiresAt: "2031-01-01T00:00:00.000000001Z",
      parameters: '{"pool":"10"}',
    });
    stored.allowedNetworks[1] = "10.0.0.0/9";
    stored.records[0].value = "other.example.test.";
    // Equal as a DNS name, but the rule is for CNAME records.
    stored.records[1].value = "owner";
    expect((await workspace.plan()).changes[DATABASE].changed.sort()).toEqual([
      "allowed_networks.1",
      "backup_interval",
      "expires_at",
      "memory",
      "name",
      "parameters",
      "records.0.value",
      "records.1.value",
      "region",
      "role",
    ]);
    await workspace.apply();
    await workspace.expectEmptyPlan();
  });

  test("a respelling without a rule warns with the rule to add, and stays a diff", async () => {
    const { workspace } = await open();
    const { warnings } = await workspace.apply(database({ contact: "Ann@example.test" }));
    expect(warnings).toHaveLength(1);
    expect(warnings[0]).toMatch(/for contact.*x-normalize: lowercase/s);
    expect(warnings[0]).not.toContain("example.test");
    expect((await workspace.plan()).changes[DATABASE].changed).toEqual(["contact"]);
  });
});
