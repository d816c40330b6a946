import { describe, expect, test } from "vitest";
import { inspectionJson } from "../../../../src/cli/inspection/json.js";
import { inspectionText } from "../../../../src/cli/inspection/text.js";
import type { Json } from "../../../support/engine-output.js";
import { crud, fieldsOf, generated, gives, inferred, lists, object, siteSpec } from "./support.js";
import { SITE, takes, text, V } from "./support.js";

const kindsOf = (site: Json) => Object.keys(site.versioning.kinds);
const items = crud(`${SITE}/items`, "key", { key: text, value: text });

describe("nested", () => {
  test("a kind is a map by its key or an object, without the parent's id and version", async () => {
    const { resources } = await inferred(siteSpec({ order: ["settings"] }));
    const { route, settings, ...rest } = fieldsOf(resources.site);
    expect(Object.keys(rest).join()).toBe("id,name,activate,active_version,draft_version");
    expect(route.type.identity).toEqual({ keys: ["name"], as: "map", extra: "drift" });
    expect(Object.keys(fieldsOf(route))).toEqual(["name", "target"]);
    expect(Object.keys(fieldsOf(settings))).toEqual(["general_ttl"]);
    expect(kindsOf(resources.site)).toEqual(["settings", "route"]);
  });

  test("a child keeps its own version and reserved names, and never replaces", async () => {
    const fields = { name: text, provider: text, version: { enum: ["1.2", "1.3"] } };
    const paths = crud(`${V}/tls`, "name", { ...fields, site_id: generated, zone: text }, fields);
    const tls = fieldsOf(fieldsOf((await inferred(siteSpec(true, paths))).resources.site).tls);
    expect(Object.keys(tls)).toEqual(["name", "provider", "version", "zone"]);
    const { type, mode, ...options } = tls.zone;
    expect(options).toEqual({ sentOn: "create" });
  });

  test("a child with a generated id goes by its name, or else is in a list", async () => {
    const paths = {
      ...crud(`${V}/links`, "link_id", { id: generated, name: text }),
      ...crud(`${V}/rules`, "rule_id", { id: generated, when: text }),
    };
    const { link, rule } = fieldsOf((await inferred(siteSpec(true, paths))).resources.site);
    expect(link.type.identity).toMatchObject({ keys: ["name"], as: "map" });
    expect(rule.type.identity).toMatchObject({ keys: ["id"], as: "list" });
  });

  test("a field of the parent gives way to a kind", async () => {
    const site: Json = crud("/sites", "id", { id: generated, route: generated, settings: text });
    site[SITE]["x-versioned-parent"] = true;
    const fields = fieldsOf((await inferred(siteSpec(true, site))).resources.site);
    expect(fields.route_details.wire).toBe("route");
    expect(fields.settings_value.wire).toBe("settings");
  });

  test("what cannot be managed in full is reported", async () => {
    const { resources, problems, unused } = await inferred(
      siteSpec(
        true,
        {
          ...crud(`${V}/routes/{route}/headers`, "name", { name: text }),
          ...crud(`${V}/routes/{route}/tags`, "name", { name: text }),
          [`${V}/routes/{route}/tags`]: { post: takes(object({ name: text })) },
          ...crud(`${V}/acls`, "acl_id", { id: generated, name: text }),
          ...crud(`${V}/acls/{acl_id}/entries`, "ip", { ip: text }),
          [`${V}/pages/{name}`]: { get: gives(object({ name: text })), delete: gives({}) },
          [`${V}/limits`]: { post: takes(object({ id: generated, rate: text })) },
          "/limits/{limit_id}": { get: gives(object({ id: generated, rate: text })) },
        },
        { limit: { create: `POST ${V}/limits`, read: "GET /limits/{limit_id}" } },
      ),
    );
    expect(Object.keys(resources)).toEqual(["site"]);
    expect(kindsOf(resources.site)).toEqual([
      "acl",
      "route",
      "settings",
      "route_header",
      "route_tag",
    ]);
    expect(resources.site.versioning.kinds.route_header).toMatchObject({
      holder: "route",
      list: { path: "/sites/{$site_id}/versions/{$version}/routes/{route}/headers" },
    });
    expect(fieldsOf(resources.site).route_header.type.identity.keys).toEqual(["route", "name"]);
    expect(problems.map(({ text }) => text).sort()).toEqual([
      expect.stringMatching(/"limit" is left out: not all of its operations/),
      expect.stringMatching(/"site.acl_entry" is left out.*layout: flat/),
      expect.stringMatching(/"route_tag" are read one by one/),
      expect.stringMatching(/pages\/\{name\} is not managed: no operation creates/),
    ]);
    expect(unused.filter(({ reason }) => reason.includes("acl_entry"))).toHaveLength(3);
  });

  test("a list of summaries is followed by reads", async () => {
    const spec = siteSpec();
    spec.paths[`${V}/routes`].get = lists(object({ name: text }));
    const { kinds } = (await inferred(spec)).resources.site.versioning;
    expect(Object.entries(kinds)[0]).toMatchObject(["route", { summarised: true }]);
  });

  test("an entry can rename, rekey or leave out a whole kind", async () => {
    const route = { name: "routes", "x-identifying-keys": { as: "list", extra: "ignore" } };
    const attributes = { route, settings: { ignore: true } };
    const { resources } = await inferred(siteSpec(true, {}, { site: { attributes } }));
    expect(kindsOf(resources.site)).toEqual(["routes"]);
    const identity = { keys: ["name"], as: "list", extra: "ignore" };
    expect(fieldsOf(resources.site).routes.type.identity).toEqual(identity);
  });

  test("--only keeps a parent with all its kinds, and inspect shows them", async () => {
    const { result, resources } = await inferred(siteSpec(true, items), ["site"]);
    expect(Object.keys(resources)).toEqual(["site"]);
    expect(inspectionText(result)).toMatch(/ kind +route\n +list +GET \S+routes\n/);
    expect(JSON.parse(inspectionJson(result)).resources[0].versioning).toMatchObject({
      operations: { clone: `POST ${V}/clone` },
      kinds: [{ name: "route", operations: { create: `POST ${V}/routes` } }, { name: "settings" }],
    });
  });
});

describe("flat", () => {
  const flat = (paths?: Json, resources?: Json) => siteSpec({ layout: "flat" }, paths, resources);

  test("children are named after parent and kind, and mention no version", async () => {
    const { resources } = await inferred(flat(items));
    expect(
      Object.entries<Json>(resources).map(([name, r]) => `${name} ${r.versioning.role}`),
    ).toEqual([
      "site parent",
      "site_activation activation",
      "site_item unversioned",
      "site_route child",
      "site_settings child",
    ]);
    const names = (name: string) => Object.keys(fieldsOf(resources[name])).join();
    expect(names("site_route")).toBe("site_id,id,name,target,revision");
    expect(names("site_activation")).toBe("id,site_id,components,active_version,draft_version");
    const { path } = resources.site_route.operations.read;
    expect(path).toBe("/sites/{site_id}/versions/{$version}/routes/{name}");
  });

  test("--only keeps what a child cannot work without", async () => {
    const { resources } = await inferred(flat(), ["site_route"]);
    expect(Object.keys(resources)).toEqual(["site", "site_activation", "site_route"]);
    expect(resources.site_activation.versioning.children).toEqual(["site_route"]);
  });

  test("with infer: false, a parent's entry brings its children and its activation", async () => {
    const spec: Json = flat(items, { site: {} });
    spec["x-terraform"].infer = false;
    const names = Object.keys((await inferred(spec)).resources);
    expect(names).toEqual(["site", "site_activation", "site_route", "site_settings"]);
  });

  test("children follow a renamed parent, and can be left out by name", async () => {
    const { resources } = await inferred(
      flat({}, { web: { read: `GET ${SITE}` }, web_route: false }),
    );
    expect(Object.keys(resources)).toEqual(["web", "web_activation", "web_settings"]);
  });

  test("a child's name can clash with an unversioned one's, but a nested kind's cannot", async () => {
    const twin = crud(`${SITE}/routes`, "name", { name: text });
    const flatNames = Object.keys((await inferred(flat(twin))).resources);
    expect(flatNames.filter((name) => name.startsWith("site_route"))).toHaveLength(2);
    const { resources } = await inferred(siteSpec(true, twin));
    expect(Object.keys(resources)).toEqual(["site", "site_route"]);
    expect(kindsOf(resources.site)).toContain("route");
  });
});

describe.each(["nested", "flat"])("in the %s layout, a dotted path", (layout) => {
  const withAttributes = (attributes: Json) =>
    inferred(siteSpec({ layout }, {}, { site: { attributes } }));

  test("enters children by kind", async () => {
    const { resources, problems } = await withAttributes({
      name: { sensitive: true },
      "route.target": { sensitive: true },
      "settings.general.ttl": { name: "ttl" },
    });
    expect(problems).toEqual([]);
    const kind = (name: string) => resources[`site_${name}`] ?? fieldsOf(resources.site)[name];
    expect(fieldsOf(resources.site).name.sensitive).toBe(true);
    expect(fieldsOf(kind("route")).target.sensitive).toBe(true);
    expect(fieldsOf(kind("settings")).ttl.wire).toBe("general.ttl");
  });

  test.each([
    ["ruote.target", /Did you mean "route.target"/],
    ["route.tagret", /Did you mean "target"/],
  ])("%s is an error at its line", async (path, words) => {
    const { problems } = await withAttributes({ [path]: { sensitive: true } });
    expect(problems).toMatchObject([{ line: `${path}:`, text: expect.stringMatching(words) }]);
  });
});
