import { hash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { sampleAttributes } from "../../src/generator/samples/index.js";
import { generate } from "../../src/index.js";
import { FASTLY_TOKEN, FastlyApi } from "../fakes/fastly-api.js";
import { buildProvider, engines, inRepository, scratchDir, Workspace } from "../support/index.js";
import type { Engine, Json, Provider } from "../support/index.js";
import { start } from "../support/programs.js";
import { findInCorpus } from "../support/required.js";

const spec = findInCorpus("fastly.yaml");
const LAYOUTS = { nested: ["fastly"], flat: ["fastly", "fastly-flat"] };
const SINGLETONS = ["settings", "http3", "package"];
type Layout = keyof typeof LAYOUTS;

/** By kind and then by name. */
const first: Json = {
  domain: { "shop.example.test": {}, "old.example.test": { comment: "to go" } },
  condition: { "is api": { statement: 'req.url ~ "^/api&x=1"', priority: "10", type: "REQUEST" } },
  backend: {
    "eu/origin": { address: "eu.example.test", port: 443, use_ssl: true, override_host: "shop" },
    api: { address: "api.example.test", request_condition: "is api" },
  },
  logging_syslog: { audit: { address: "logs.example.test", format_version: 1 } },
  resource: { store: { resource_id: "r1" } },
  settings: { general_default_ttl: 60, general_stale_if_error: true },
};
const second: Json = {
  ...first,
  domain: { "shop.example.test": {} },
  condition: {},
  backend: { "eu/origin": { address: "eu.example.test", port: 8443, use_ssl: false } },
  resource: { store: { resource_id: "r2" } },
  settings: { general_default_ttl: 0, general_stale_if_error: true },
};

function block(type: string, name: string, attributes: Json, ...lines: string[]) {
  const literal = (value: Json) => JSON.stringify(value).replace(/[$%](?=\{)/g, "$&$&");
  const values = Object.entries(attributes).map(([key, one]) => `${key} = ${literal(one)}`);
  return `resource "${type}" "${name}" {\n${[...values, ...lines].join("\n")}\n}\n`;
}

/** Each flat child's address, and its import id below the service. */
function childrenOf(parts: Json) {
  return Object.entries<Json>(parts).flatMap(([kind, value]) => {
    const named = SINGLETONS.includes(kind) ? [["", value]] : Object.entries<Json>(value);
    return named.map(([name, fields]) => ({
      type: `fastly_service_${kind}`,
      label: name.replace(/\W/g, "_").replace(/^\d/, "link$&") || "all",
      fields: name && !Array.isArray(value) ? { name, ...fields } : fields,
    }));
  });
}

function configuration(layout: Layout, parts: Json) {
  if (layout === "nested") return block("fastly_service", "shop", { name: "shop", ...parts });
  const parent = "service_id = fastly_service.shop.id";
  const children = childrenOf(parts);
  const revisions = children.map(({ type, label }) => `${type}.${label}.revision`);
  const after = (fields: Json) =>
    (fields.request_condition && "depends_on = [fastly_service_condition.is_api]") ??
    (fields.director_name &&
      "depends_on = [fastly_service_director.one, fastly_service_backend.one]") ??
    "";
  return [
    block("fastly_service", "shop", { name: "shop" }),
    ...children.map(({ type, label, fields }) => block(type, label, fields, parent, after(fields))),
    block("fastly_service_activation", "shop", {}, parent, `components = [${revisions.join()}]`),
  ].join("");
}

function importBlocks(layout: Layout, id: string, live: Json) {
  const children = childrenOf(second).map(({ type, label, fields: { name } }) => {
    const key = type.endsWith("resource") ? live.children.resource[name].id : name;
    return [`${type}.${label}`, name ? `${id}/${encodeURIComponent(key)}` : id];
  });
  const others = layout === "flat" ? [...children, ["fastly_service_activation.shop", id]] : [];
  return [["fastly_service.shop", id], ...others]
    .map(([to, importId]) => `import {\n to = ${to}\n id = "${importId}"\n}\n`)
    .join("");
}

describe.skipIf(!spec)("Fastly's spec", () => {
  const sources = scratchDir("fastly");
  const providers = {} as Record<Layout, Provider>;
  let published: Json;
  /** The flat layout's definitions of the children, by kind. */
  let definitions: [string, Json][];

  beforeAll(async () => {
    published = parse(readFileSync(spec!, "utf8"));
    for (const layout of ["nested", "flat"] as const) {
      const overlays = LAYOUTS[layout].map((name) => inRepository(`specs/overlays/${name}.yaml`));
      const out = join(sources, layout);
      const options = { spec, overlays, only: ["service*"], name: "fastly", out, strict: true };
      const { resources } = (await generate(options)).provider;
      definitions = Object.entries(resources)
        .filter(([, { versioning }]) => versioning?.role === "child")
        .map(([name, { attributes }]) => [name.replace("service_", ""), attributes]);
      providers[layout] = await buildProvider(out);
    }
  });

  async function open(engine: Engine, layout: Layout) {
    const api = await new FastlyApi(published).start();
    onTestFinished(() => api.stop());
    const settings = { endpoint: api.endpoint, token: FASTLY_TOKEN };
    const writes = () => api.takeWrites().map(({ line }) => line.replace(/\/service\/\w+/, ""));
    return { api, writes, workspace: new Workspace(engine, providers[layout], settings) };
  }

  test("gives the same kinds in both layouts, and compiles under strict TypeScript", async () => {
    const kinds = readdirSync(join(sources, "nested/versions/service"));
    expect(kinds.length).toBeGreaterThan(40);
    expect(readdirSync(join(sources, "flat/resources"))).toEqual(
      expect.arrayContaining(kinds.map((kind) => `service_${kind}`)),
    );

    const config = {
      extends: inRepository("test/golden/tsconfig.json"),
      compilerOptions: { rootDir: "/", typeRoots: [inRepository("node_modules/@types")] },
      include: ["."],
    };
    writeFileSync(join(sources, "tsconfig.json"), JSON.stringify(config));
    writeFileSync(join(sources, "package.json"), '{ "type": "module" }');
    const tsc = inRepository("node_modules/typescript/bin/tsc");
    const { finished } = start(process.execPath, [tsc, "--project", sources]);
    expect(await finished).toMatchObject({ status: 0, output: "" });
  });

  test("keeps TLS client keys and other secrets out of plans", () => {
    const secrets = definitions.flatMap(([, attributes]) =>
      Object.entries<Json>(attributes).filter(([name]) => /(client|secret)_key$|token$/.test(name)),
    );
    expect(secrets.map(([name]) => name)).toEqual(
      expect.arrayContaining(["ssl_client_key", "tls_client_key", "secret_key"]),
    );
    expect(secrets.filter(([, { sensitive }]) => !sensitive)).toEqual([]);
  });

  /** One child of each kind, with every field that names no sibling and is refused beside no other. */
  function everyKind(variation: number): Json {
    const parts = definitions.map(([kind, attributes]) => {
      const omitted = Object.keys(attributes).filter((name) =>
        /^(service_id|name|healthcheck|hostname|gzip_level|dynamic)$|_condition$/.test(name),
      );
      const given = Object.fromEntries(omitted.map((name) => [name, null]));
      const fields = sampleAttributes(attributes, { fill: "full", variation, given });
      return [kind, SINGLETONS.includes(kind) ? fields : { one: fields }];
    });
    return {
      ...Object.fromEntries(parts),
      director_backend: [{ director_name: "one", backend_name: "one" }],
      package: { package: Buffer.from([0x1f, 0x8b, 0xff, 13, 10, variation]).toString("base64") },
    };
  }

  /** The same parts, as a version of the fake holds them. */
  function heldIn({ children, settings, http3, package: bytes }: Json): Json {
    const renamed = (object: Json) =>
      Object.fromEntries(Object.entries(object).map(([key, one]) => [key.replace(/\W/, "_"), one]));
    const { director_backend: links, ...kinds } = renamed(children);
    // Two of the paths end in a plural.
    const { logging_cloudfiles: logging_cloudfile, logging_logentries: logging_logentry } = kinds;
    return {
      ...{ ...kinds, logging_cloudfile, logging_logentry, http3, settings: renamed(settings) },
      director_backend: Object.values(links as Json),
      package: { package: Buffer.from(bytes).toString("base64") },
    };
  }

  describe.each(engines)("under $name", (engine) => {
    test.each(["nested", "flat"] as const)("the %s layout manages a service", async (layout) => {
      const { api, workspace, writes } = await open(engine, layout);
      api.renewsIds = layout === "nested";
      const created = await workspace.apply(configuration(layout, first));
      expect(created.warnings).toEqual([]);
      const { id } = workspace.state()["fastly_service.shop"];
      expect(api.live(id)).toMatchObject({
        number: 2,
        children: {
          domain: { "shop.example.test": {}, "old.example.test": { comment: "to go" } },
          condition: { "is api": { statement: 'req.url ~ "^/api&x=1"', priority: "10" } },
          backend: first.backend,
          "logging/syslog": first.logging_syslog,
        },
        settings: { "general.default_ttl": 60, "general.stale_if_error": true },
      });
      await workspace.expectEmptyPlan();

      writes();
      const edited = await workspace.apply(configuration(layout, second));
      expect(edited.warnings).toEqual([]);
      const linkId = api.live(id)!.children.resource!.store.id;
      const sent = writes();
      expect([sent[0], sent.at(-1)]).toEqual(["PUT /version/2/clone", "PUT /version/3/activate"]);
      // A PUT that is refused for a field which the spec lacks is sent again without it.
      expect([...new Set(sent.slice(1, -1))].sort()).toEqual([
        "DELETE /version/3/backend/api",
        "DELETE /version/3/condition/is%20api",
        "DELETE /version/3/domain/old.example.test",
        "PUT /version/3",
        "PUT /version/3/backend/eu%2Forigin",
        `PUT /version/3/resource/${linkId}`,
        "PUT /version/3/settings",
      ]);
      const origin = { port: 8443, use_ssl: false, override_host: null };
      expect(api.live(id)!.children.backend).toMatchObject({ "eu/origin": origin });
      expect(api.live(id)!.settings["general.default_ttl"]).toBe(0);
      await workspace.expectEmptyPlan();

      api.releaseOutside(id, ({ children }) => {
        Object.assign(children.backend!["eu/origin"], { port: 1, weight: 7 });
        delete children.domain!["shop.example.test"];
      });
      await workspace.apply();
      expect(api.live(id)).toMatchObject({
        number: 5,
        children: {
          backend: { "eu/origin": { port: 8443, weight: 7 } },
          domain: { "shop.example.test": {} },
        },
      });

      workspace.forget();
      writes();
      workspace.write(importBlocks(layout, id, api.live(id)), "imports.tf");
      const imported = await workspace.apply();
      expect(new Set(Object.values(imported.actions))).toEqual(new Set(["import"]));
      expect(writes()).toEqual([]);

      workspace.write("", "imports.tf");
      await workspace.destroy();
      expect(writes().slice(-2)).toEqual(["PUT /version/5/deactivate", "DELETE "]);
      expect(api.services.get(id)!.fields.deleted_at).not.toBeNull();
    });

    // An engine takes over a minute for so many sensitive fields in one resource, so one does that.
    const layouts: Layout[] = engine === engines[0] ? ["nested", "flat"] : ["flat"];
    test.each(layouts)("the %s layout writes every kind", async (layout) => {
      const { api, workspace } = await open(engine, layout);
      expect(definitions).toHaveLength(Object.keys(api.kinds).length + SINGLETONS.length + 1);
      for (const variation of [0, 1]) {
        const parts = everyKind(variation);
        const { warnings } = await workspace.apply(configuration(layout, parts));
        expect(
          warnings.filter((one) => !/logentry as deprecated|^Deprecated value used/.test(one)),
        ).toEqual([]);
        const live = api.live(workspace.state()["fastly_service.shop"].id)!;
        parts.healthcheck.one.headers.sort();
        expect(live.number).toBe(2 + variation);
        expect(heldIn(live)).toMatchObject(parts);
        await workspace.expectEmptyPlan();
      }
      const { size, hashsum } = JSON.parse(
        /"metadata": ?(\{[^}]*\})/.exec(workspace.read("terraform.tfstate"))![1],
      );
      const bytes = Buffer.from(everyKind(1).package.package, "base64");
      expect([size, hashsum]).toEqual([6, hash("sha512", bytes)]);
    });

    test("a flat package that somebody else uploads is drift", async () => {
      const { api, workspace } = await open(engine, "flat");
      const ours = { package: Buffer.from("ours").toString("base64") };
      await workspace.apply(configuration("flat", { domain: second.domain, package: ours }));
      const { id } = workspace.state()["fastly_service.shop"];
      api.releaseOutside(id, (version) => (version.package = Buffer.from("theirs")));
      await workspace.apply();
      expect(Buffer.from(api.live(id)!.package!).toString()).toBe("ours");
      await workspace.expectEmptyPlan();
    });

    test("what the server respells, withholds or refuses is no diff", async () => {
      const { api, workspace } = await open(engine, "nested");
      const service = (compression: Json, priority: number, content: string) =>
        configuration("nested", {
          domain: second.domain,
          package: { package: Buffer.from("ours").toString("base64") },
          healthcheck: { ping: { headers: ["X-Probe:1", "Accept :  */*"] } },
          logging_s3: { logs: { secret_key: "made-up\n", ...compression } },
          snippet: {
            rules: { dynamic: 1, type: "recv", content: "# first", priority },
            fixed: { dynamic: 0, type: "recv", content: "# fixed" },
          },
        }) +
        block(
          "fastly_service_snippet_content",
          "rules",
          { content },
          "service_id = fastly_service.shop.id",
          "id = fastly_service.shop.snippet.rules.id",
        );
      await workspace.apply(service({ gzip_level: 9 }, 10, "# second"));
      await workspace.expectEmptyPlan();
      const { id } = workspace.state()["fastly_service.shop"];

      const edited = await workspace.apply(service({ compression_codec: "gzip" }, 20, "# third"));
      expect(edited.warnings).toEqual([]);
      expect([...api.dynamicContent.values()]).toEqual(["# third"]);
      expect(api.live(id)!.children).toMatchObject({
        healthcheck: { ping: { headers: ["Accept: */*", "X-Probe: 1"] } },
        "logging/s3": { logs: { secret_key: "made-up", compression_codec: "gzip" } },
        snippet: { rules: { priority: 20, content: null } },
      });
      await workspace.expectEmptyPlan();

      api.releaseOutside(id, (version) => {
        version.children.snippet.fixed.content = "";
        version.package = Buffer.from("theirs");
      });
      await workspace.apply();
      expect(Buffer.from(api.live(id)!.package!).toString()).toBe("ours");
      expect(api.live(id)!.children.snippet.fixed.content).toBe("# fixed");

      // The first DELETE works, and the one that is sent after its lost reply is refused.
      void api.inject({ on: "DELETE /service/{service}", when: "after", effect: "drop" });
      await workspace.destroy();
      expect(api.services.get(id)!.fields.deleted_at).not.toBeNull();
    });

    test("a director that is made anew keeps its backends, and a new link or a soft delete shows", async () => {
      const { api, workspace } = await open(engine, "nested");
      const service = (quorum: number) =>
        configuration("nested", {
          domain: second.domain,
          backend: second.backend,
          director: { pool: { quorum } },
          director_backend: [{ director_name: "pool", backend_name: "eu/origin" }],
        });
      await workspace.apply(service(50));
      await workspace.apply(service(60));
      const { id } = workspace.state()["fastly_service.shop"];
      expect(api.live(id)!.children).toMatchObject({
        director: { pool: { quorum: 60 } },
        "director/backend": { "pool>eu/origin": {} },
      });

      // No operation lists the links, but each director names its backends.
      api.releaseOutside(id, ({ children }) => {
        children.director.spare = { ...children.director.pool, name: "spare" };
        const link = { director_name: "spare", backend_name: "eu/origin" };
        children["director/backend"]["spare>eu/origin"] = link;
      });
      const { before } = (await workspace.plan()).changes["fastly_service.shop"];
      expect(before.director_backend).toMatchObject([
        { director_name: "pool" },
        { director_name: "spare" },
      ]);

      api.services.get(id)!.fields.deleted_at = "2030-02-01T00:00:00Z";
      expect((await workspace.plan()).actions).toEqual({ "fastly_service.shop": "create" });
    });
  });
});
