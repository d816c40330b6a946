import { describe, expect, test } from "vitest";
import { UNREACHABLE, type Version } from "../fakes/cdn-api.js";
import { layouts, MINIMAL, namesIn, openCdn, takeWrites, withBackends } from "../support/cdn.js";
import { engines } from "../support/index.js";

/** None of it is in the server's spelling or order. The backends name their conditions as text. */
const SHOP = {
  domain: { "Shop.Example.test.": {} },
  backend: {
    "eu/origin": { address: "EU.example.test", timeout: "1m", request_condition: "in/europe" },
    spare: { address: "spare.example.test", request_condition: "old", healthcheck: "ping" },
    steady: { address: "steady.example.test" },
  },
  condition: { "in/europe": { statement: " geo  ==  eu " }, old: { statement: "false" } },
  healthcheck: { ping: { path: "/", expected_statuses: [204, 200, 301] } },
  acl: {
    office: {
      entries: [{ network: "2001:DB8:0:0:0:0:0:1" }, { network: "10.0.0.0/8", action: "deny" }],
    },
  },
  dictionary: { redirects: {} },
  settings: { default_ttl: "2h" },
};

const RESPELT = {
  ...SHOP,
  healthcheck: { ping: { path: "/", expected_statuses: [200, 301, 204] } },
  acl: {
    office: { entries: [{ network: "10.0.0.0/8", action: "deny" }, { network: "2001:db8::1" }] },
  },
  settings: { default_ttl: "120m" },
};

const EDITED = {
  ...SHOP,
  backend: {
    "eu/origin": { address: "EU.example.test", request_condition: "new" },
    steady: SHOP.backend.steady,
  },
  condition: { "in/europe": SHOP.condition["in/europe"], new: { statement: "true" } },
  healthcheck: {},
};

const cases = engines.flatMap((engine) => layouts.map((one) => ({ engine, ...one })));

describe.each(cases)("the $layout layout under $engine.name", ({ engine, ...layout }) => {
  const { service, activation, child } = layout;
  const isFlat = layout.layout === "flat";

  test("a service lives from its first version to its destruction", async () => {
    const { api, workspace } = await openCdn(engine, layout);
    const config = (parts: object, value = "/new") => `${service("shop", parts)}
      resource "cdn_service_dictionary_item" "old" {
        service_id    = cdn_service.shop.id
        dictionary_id = ${child("shop", "dictionary", "redirects")}.id
        key           = "/old"
        value         = "${value}"
      }
      output "version" { value = ${activation("shop")}.active_version }`;
    const output = () => JSON.parse(workspace.read("terraform.tfstate")).outputs.version.value;
    api.cloneLag = 2;

    expect((await workspace.apply(config(SHOP))).warnings).toEqual([]);
    expect(api.service("shop").wentLive.map(({ number }) => number)).toEqual([2]);
    expect(api.service("shop").versions).toHaveLength(2);
    expect(namesIn(api.live("shop"), "backends")).toEqual(["eu/origin", "spare", "steady"]);
    expect(api.live("shop").settings.default_ttl).toBe("7200s");
    expect(output()).toBe(2);
    await workspace.expectEmptyPlan(config(RESPELT));

    takeWrites(api);
    await workspace.apply(config({ ...SHOP, comment: "unversioned" }, "/newer"));
    expect(takeWrites(api).sort()).toEqual(["PUT", expect.stringMatching(/^PUT dictionaries/)]);

    const edited = config({ ...EDITED, comment: "unversioned" }, "/newer");
    const { changes } = await workspace.plan(edited);
    expect(changes[activation("shop")].unknown).toContain("active_version");
    expect(Object.keys(changes)).not.toContain("cdn_service_dictionary_item.old");
    api.writeTime = 100;
    await workspace.apply();
    api.writeTime = 2;
    // The marker gains the name of each flat child that is deleted.
    const deletions = ["backends/spare", "healthchecks/ping", "conditions/old"];
    expect(takeWrites(api)).toEqual([
      "PUT 2/clone",
      "PUT 3",
      "POST 3/conditions",
      "PUT 3/backends/eu%2Forigin",
      ...deletions.flatMap((path) => [`DELETE 3/${path}`, ...(isFlat ? ["PUT 3"] : [])]),
      "PUT 3/activate",
    ]);
    expect(api.live("shop").children.backends["eu/origin"].timeout).toBe("15s");
    expect(output()).toBe(3);
    await workspace.expectEmptyPlan();

    await workspace.destroy();
    expect(takeWrites(api).slice(-2)).toEqual(["PUT 3/deactivate", "DELETE"]);
    expect(api.services).toEqual([]);
    expect(api.violations).toEqual([]);
  });

  test("an invalid draft fails with the server's message, and a corrected one goes live", async () => {
    const { api, workspace } = await openCdn(engine, layout);
    const first = await workspace.failingApply(service("shop", { backend: MINIMAL.backend }));
    expect(first.errors).toEqual([expect.stringContaining("A version needs a domain")]);
    await workspace.apply(service("shop", withBackends({ old: { address: "old.example.test" } })));

    const broken = service("shop", withBackends({ bad: { address: UNREACHABLE } }));
    for (const attempt of [broken, undefined]) {
      const { errors } = await workspace.failingApply(attempt);
      expect(errors).toEqual([expect.stringContaining("Backend bad does not resolve")]);
    }
    expect(api.services.map(({ wentLive }) => wentLive.length)).toEqual([1]);

    await workspace.apply(service("shop", MINIMAL));
    expect(namesIn(api.live("shop"), "backends")).toEqual(["origin"]);
    expect(api.violations).toEqual([]);
  });

  test("after a time-out between editing and activating, the next apply finishes", async () => {
    const { api, workspace } = await openCdn(engine, layout);
    await workspace.apply(service("shop", withBackends({ old: { address: "old.example.test" } })));

    workspace.configure({ endpoint: api.endpoint, request_timeout: "2s", max_retries: 0 });
    void api.inject({ on: /activate$/, effect: "hang" });
    const { errors } = await workspace.failingApply(service("shop", MINIMAL));
    expect(errors).toEqual([expect.stringContaining("3/activate")]);

    workspace.configure({ endpoint: api.endpoint });
    await workspace.apply();
    expect(namesIn(api.live("shop"), "backends")).toEqual(["origin"]);
  });

  test("other people's drafts stay drafts, and their live versions are built on", async () => {
    const { api, workspace } = await openCdn(engine, layout);
    const names = ["drafted", "edited", "tuned", "offline", "raced", "deleted"];
    const all = (port?: number) =>
      names
        .map((name) => {
          const isChanged = name === "drafted" || name === "raced";
          const origin = { ...MINIMAL.backend.origin, port: isChanged ? (port ?? 80) : 80 };
          return service(name, withBackends({ origin }));
        })
        .join("");
    const goLive = (name: string, edit: (draft: Version) => void) =>
      api.activate(api.service(name), api.draftByHand(name, edit));
    const tune = (draft: Version) => (draft.settings.stale_if_error = true);
    await workspace.apply(all());

    const theirs = api.draftByHand("drafted", tune);
    goLive("tuned", tune);
    goLive("edited", (draft) => {
      tune(draft);
      draft.children.backends.origin.port = 81;
    });
    api.live("offline").active = false;
    const { changes } = await workspace.plan();
    expect(Object.keys(changes).filter((key) => !/edited/.test(key))).toEqual([
      activation("offline"),
    ]);
    expect(
      changes[isFlat ? child("edited", "backend", "origin") : "cdn_service.edited"].changed,
    ).toEqual([isFlat ? "port" : "backend.origin.port"]);

    api.services = api.services.filter(({ name }) => name !== "deleted");
    const validation = RegExp(`${api.service("raced").id}/versions/3/validate`);
    void api
      .inject({ on: validation, effect: { body: { status: "ok" } } })
      .then(() => goLive("raced", tune));
    const { errors } = await workspace.failingApply(all(8080));
    expect(errors).toEqual([expect.stringContaining("Version 4 was activated while draft 3")]);
    await workspace.apply();

    const seen = names.map((name) => {
      const { settings, children } = api.live(name);
      return [name, children.backends.origin.port, settings.stale_if_error];
    });
    expect(seen).toEqual([
      ["drafted", 8080, false],
      ["edited", 80, true],
      ["tuned", 80, true],
      ["offline", 80, false],
      ["raced", 8080, true],
      ["deleted", 80, false],
    ]);
    expect(theirs).toMatchObject({
      locked: false,
      children: { backends: { origin: { port: 80 } } },
    });
    expect(workspace.state()[activation("tuned")].active_version).toBe(3);
    expect(api.violations).toEqual([]);
  });

  test("services are written side by side, and each by one writer at a time", async () => {
    const { api, workspace } = await openCdn(engine, layout);
    const names = ["a", "b", "c", "d"];
    const backends = (name: string, from: number) =>
      Array.from({ length: 12 }, (_, i) => [
        `${name}${from + i}`,
        { address: `${name}.example.test` },
      ]);
    const all = (from: number) =>
      names
        .map((name) =>
          service(name, { ...MINIMAL, backend: Object.fromEntries(backends(name, from)) }),
        )
        .join("");
    api.writeTime = 15;

    await workspace.apply(all(10), "-parallelism=10");
    await workspace.apply(all(16), "-parallelism=10");
    for (const name of names) {
      expect(api.service(name).versions).toHaveLength(3);
      expect(api.service(name).wentLive.map((version) => namesIn(version, "backends"))).toEqual(
        [10, 16].map((from) => backends(name, from).map(([key]) => key)),
      );
    }
    expect(api.mostWriters).toBeGreaterThan(1);
    expect(api.violations).toEqual([]);
  });

  test("an import is followed by an empty plan", async () => {
    const { api, workspace } = await openCdn(engine, layout);
    const parts = {
      ...MINIMAL,
      backend: { "eu/origin": { address: "EU.example.test" } },
      settings: SHOP.settings,
    };
    await workspace.apply(service("shop", parts));
    workspace.forget();
    takeWrites(api);

    const { id } = api.service("shop");
    const ids = {
      "cdn_service.shop": id,
      ...(isFlat && {
        [child("shop", "domain", "shop.example.test")]: `${id}/shop.example.test`,
        [child("shop", "backend", "eu/origin")]: `${id}/eu%2Forigin`,
        [child("shop", "settings", "all")]: id,
        [activation("shop")]: id,
      }),
    };
    const blocks = Object.entries(ids).map(
      ([to, id]) => `import {\n to = ${to}\n id = "${id}"\n}\n`,
    );
    const { actions } = await workspace.write(blocks.join(""), "imports.tf").apply();
    expect(Object.values(actions)).toEqual(blocks.map(() => "import"));
    expect(workspace.state()[activation("shop")].active_version).toBe(2);
    expect(takeWrites(api)).toEqual([]);

    workspace.write("", "imports.tf");
    await workspace.apply(service("shop", { ...parts, backend: MINIMAL.backend }));
    expect(namesIn(api.live("shop"), "backends")).toEqual(["origin"]);
  });
});
