import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { FirewallApi } from "../fakes/firewall-api.js";
import { HaproxyApi } from "../fakes/haproxy-api.js";
import { PortalApi } from "../fakes/portal-api.js";
import { openExample, resource } from "../support/example.js";
import { engines, inRepository, providerFromSpec, Workspace } from "../support/index.js";
import type { Json, Provider } from "../support/index.js";
import { findInCorpus } from "../support/required.js";

describe.each(engines)("under $name", (engine) => {
  test("a job puts a version on staging, and the same version is promoted", async () => {
    const { api, workspace } = await openExample(engine, "firewall", new FirewallApi());
    const admin = { path: "/admin", action: "deny" };
    const policy = (rule: object, environment?: string) =>
      resource("firewall_policy", { name: "shop", rule, environment });
    const state = () => workspace.state()["firewall_policy.test"];
    await workspace.apply(policy({ admin, old: admin }));

    // A colleague's version is on staging, and is neither built on nor promoted.
    const theirs = api.copy(api.live.PRODUCTION);
    theirs.rules.theirs = { name: "theirs", ...admin };
    api.release(theirs, "STAGING");
    await workspace.apply(policy({ admin }, "STAGING"));
    const rules = { admin, api: { path: "/api", action: "log" } };
    await workspace.apply(policy(rules, "STAGING"));
    expect(state()).toMatchObject({
      active_version: 5,
      active_versions: { STAGING: 5, PRODUCTION: 2 },
    });
    expect(Object.keys(api.live.PRODUCTION.rules)).toEqual(["admin", "old"]);

    expect((await workspace.apply(policy(rules))).warnings).toEqual([]);
    expect(api.wentLive).toEqual([
      "PRODUCTION 2",
      "STAGING 3",
      "STAGING 4",
      "STAGING 5",
      "PRODUCTION 5",
    ]);
    expect(Object.keys(api.live.PRODUCTION.rules)).toEqual(["admin", "api"]);

    const { errors } = await workspace.failingApply(policy({ all: { path: "/", action: "deny" } }));
    expect(errors).toEqual([expect.stringContaining("The whole site would be blocked")]);
    expect(Object.keys(state().rule)).toEqual(["admin", "api"]);

    // The job outlasts the run that started it, and the next one waits for it.
    void api.inject({ on: "POST /releases", effect: "drop", when: "after" });
    await workspace.failingApply(policy({ admin }));
    await workspace.apply();
    expect(api.wentLive.slice(5)).toEqual(["PRODUCTION 7"]);
    await workspace.expectEmptyPlan();

    await workspace.destroy();
    expect([api.live, api.policy]).toEqual([{}, undefined]);
  });

  test("the provider numbers revisions itself, and deletes those that fail", async () => {
    const { api, workspace } = await openExample(engine, "portal", new PortalApi());
    const shop = (route: object) => resource("portal_api", { api_id: "shop", route });
    const [cart, search] = ["/cart", "/search"].map((path) => ({ path, upstream: "origin" }));
    await workspace.apply(shop({ cart }));

    api.revisions[6] = { description: "by hand", routes: {} };
    await workspace.failingApply(shop({ search, wrong: { ...cart, path: "cart" } }));
    expect(Object.keys(api.revisions)).toEqual(["1", "2", "6"]);

    // This draft stays, as after a kill.
    void api.inject({ on: /^PUT .*rev=7$/, effect: "drop", when: "after" });
    void api.inject({ on: /^DELETE .*rev=7$/, effect: { status: 500 } });
    await workspace.failingApply(shop({ search }));
    expect(Object.keys(api.revisions)).toEqual(["1", "2", "6", "7"]);
    await workspace.apply();
    expect(Object.keys(api.revisions)).toEqual(["1", "2", "6", api.current]);
    expect(api.wentLive.map(Object.keys)).toEqual([["cart"], ["search"]]);
    expect(workspace.state()["portal_api.test"].active_version).toBe(api.current);
    await workspace.expectEmptyPlan();
  });
});

const spec = findInCorpus("haproxy.yaml");

describe.skipIf(!spec)("HAProxy's spec", () => {
  let provider: Provider;
  beforeAll(async () => {
    const overlays = [inRepository("specs/overlays/haproxy.yaml")];
    provider = await providerFromSpec({ spec, name: "haproxy", overlays, only: ["configuration"] });
  });

  test.each(engines)(
    "changes backends and servers in one transaction, under $name",
    async (engine) => {
      const api = await new HaproxyApi().start();
      onTestFinished(() => api.stop());
      const workspace = new Workspace(engine, provider, { endpoint: api.endpoint });
      const configuration = (addresses: Record<string, string>) => {
        const servers = Object.entries(addresses).map(([key, address]) => {
          const [parent_name, name] = key.split("/");
          return { parent_name, name, address, port: 80 };
        });
        const backend = Object.fromEntries(
          servers.map((one) => [one.parent_name, { mode: "http" }]),
        );
        return resource("haproxy_configuration", { backend, backend_server: servers });
      };
      const addressesIn = (backends: Json) =>
        Object.values<Json>(backends).flatMap(({ name, servers = {} }) =>
          Object.values<Json>(servers).map((one) => `${name}/${one.name} ${one.address}`),
        );

      // No plan has shown this backend, so the first apply keeps it and the second deletes it.
      api.commitOutside((backends) => (backends.old = { name: "old" }));
      const first = await workspace.apply(
        configuration({ "web/a": "10.0.0.1", "api/a": "10.0.0.2" }),
      );
      expect(first.warnings).toEqual([expect.stringMatching(/did not show.*backend "old"/s)]);
      expect(Object.keys(api.backends).sort()).toEqual(["api", "old", "web"]);
      const wanted = { "web/a": "10.0.0.3", "web/b": "10.0.0.4" };
      expect((await workspace.apply(configuration(wanted))).warnings).toEqual([]);
      expect(api.commits.map(addressesIn).map((all) => all.sort())).toEqual([
        ["api/a 10.0.0.2", "web/a 10.0.0.1"],
        ["web/a 10.0.0.3", "web/b 10.0.0.4"],
      ]);
      expect(Object.keys(api.backends)).toEqual(["web"]);
      expect(workspace.state()["haproxy_configuration.test"].active_version).toBe(4);

      // Only the list of its backend shows this server.
      api.commitOutside(({ web }) => (web.servers.c = { name: "c", address: "10.9.9.9" }));
      expect((await workspace.apply()).warnings).toEqual([]);
      expect(addressesIn(api.backends)).toEqual(["web/a 10.0.0.3", "web/b 10.0.0.4"]);
      await workspace.expectEmptyPlan();

      await workspace.failingApply(configuration({ "web/a": "10.0.0.5", "web/c": "unresolvable" }));
      void api
        .inject({ on: /^PUT .*servers\/a$/, effect: { body: {} }, when: "after" })
        .then(() => api.commitOutside(({ web }) => (web.servers.b.address = "10.9.9.9")));
      const raced = await workspace.failingApply(configuration({ ...wanted, "web/a": "10.0.0.5" }));
      expect(raced.errors).toEqual([expect.stringContaining("Another version went live")]);
      expect([api.commits.length, api.transactions.size]).toEqual([3, 0]);

      api.failsToReload = true;
      const { errors } = await workspace.failingApply();
      expect(errors).toEqual([expect.stringContaining("cannot bind socket")]);
      expect(addressesIn(api.backends)).toEqual(["web/a 10.0.0.5", "web/b 10.0.0.4"]);

      api.failsToReload = false;
      await workspace.destroy();
      expect([api.backends, api.commits.length, api.transactions.size]).toEqual([{}, 5, 0]);
      expect(api.violations).toEqual([]);
    },
  );
});
