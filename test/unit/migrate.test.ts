import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { describeChange } from "../../src/generator/compatibility/record.js";
import { generate, inspect, migrate } from "../../src/index.js";
import { writeFiles } from "../support/files.js";
import { scratchDir } from "../support/paths.js";
import { array, crud, integer, object, smallSpec, string } from "../support/small-spec.js";

const id = { ...string, readOnly: true };
const repo = object({
  id,
  name: string,
  isPrivate: { type: "boolean" },
  port: integer,
  topics: array(string),
  deployPhrase: string,
  hooks: array(object({ url: string, events: array(string) })),
  owner: object({ login: string }),
  limits: object({ size: integer }),
});
const label = object({ name: string, color: string }, { required: ["name"] });
const user = object({ id, login: string });
const SPEC = smallSpec(
  {
    ...crud("/repos/{id}", repo, repo),
    ...crud("/orgs/{org}/labels/{name}", label, label),
    ...crud("/users/{id}", user, user),
  },
  { servers: [{ url: "https://forge.invalid/api/v1" }] },
);

const optional = (type: unknown, more = {}) => ({ type, optional: true, ...more });
const required = { type: "string", required: true };
const resource = (attributes: object, block_types = {}, version = 0) => ({
  version,
  block: { attributes: { id: optional("string", { computed: true }), ...attributes }, block_types },
});
const blocks = (nesting_mode: string, attributes: object, max_items?: number) => ({
  nesting_mode,
  max_items,
  block: { attributes },
});
const OLD = {
  provider: {
    block: {
      attributes: {
        host: optional("string", { description: "Also from FORGE_SERVER." }),
        api_key: optional("string"),
        insecure: optional("bool"),
        dry_run: optional("bool"),
      },
    },
  },
  resource_schemas: {
    forge_repository: resource(
      {
        name: required,
        private: optional("bool"),
        port: optional("string"),
        topics: optional(["set", "string"]),
        deploy_phrase: optional("string", { sensitive: true }),
        size: optional("number"),
        archive_on_destroy: optional("bool"),
        clone_url: { type: "string", computed: true },
      },
      {
        hook: blocks("set", { url: required, events: optional(["list", "string"]) }),
        owner: blocks("list", { login: required }, 1),
      },
      2,
    ),
    forge_org_label: resource({
      organization: optional("string", { description: "Defaults to `main`." }),
      name: required,
      color: optional("string"),
    }),
    forge_ldap_user: resource({ login: required, base_dn: optional("string") }),
  },
};

function files(schema: object = { provider_schemas: { "example.test/old/forge": OLD } }) {
  const folder = writeFiles(scratchDir("migrate"), {
    "spec.json": JSON.stringify(SPEC),
    "old.json": JSON.stringify(schema),
  });
  const [spec, old, out] = ["spec.json", "old.json", "overlay.yaml"].map((one) =>
    join(folder, one),
  );
  return { spec, schema: old, out };
}

test("writes the old names and forms, marks its doubts, and ends with the rest", async () => {
  const options = files();
  const { unmatched, diagnostics } = await migrate(options);
  const text = readFileSync(options.out, "utf8");
  expect(diagnostics).toEqual([]);
  expect(parse(text).actions[0].update["x-terraform"]).toEqual({
    settings: {
      endpoint: { name: "host", env: ["FORGE_SERVER"], suffix: "/api/v1" },
      token: { name: "api_key" },
      insecure: { type: "bool", ignore: true },
      dry_run: { type: "bool", unsupported: true },
    },
    resources: {
      org_label: {
        id: "{organization}/{name}",
        attributes: { org: { name: "organization", default: "main" } },
      },
      repo: {
        name: "repository",
        schemaVersion: 2,
        attributes: {
          isPrivate: { name: "private" },
          port: { type: "string" },
          topics: { as: "set" },
          deployPhrase: { sensitive: true },
          hooks: { name: "hook", block: true, as: "set" },
          owner: { block: true, as: "list" },
          "limits.size": { lift: true },
        },
        addedAttributes: { archive_on_destroy: { type: "bool", unsupported: true } },
      },
    },
  });
  expect(text).toMatch(/# Doubtful: private is taken for is_private.*\n +isPrivate:/);
  expect(text).toMatch(/clone_url is gone\n[^]*forge_ldap_user\n$/);
  expect(unmatched.map(describeChange)).toEqual([
    "provider forge: dry_run is not supported, and can only be empty",
    "resource forge_repository: archive_on_destroy is not supported, and can only be empty",
    "resource forge_repository: clone_url is gone",
    "resource forge_ldap_user is gone",
  ]);

  const { spec, schema: baseline, out } = options;
  const check = {
    spec,
    baseline,
    overlays: [out],
    name: "forge",
    out: scratchDir("out"),
    only: ["repository", "org_label"],
    docs: false,
  };
  await expect(generate(check)).rejects.toThrow(/clone_url is gone/);
  const { provider } = await inspect({ spec, overlays: [out], only: ["repository"] });
  expect([Object.keys(provider.resources), provider.dataSources?.repository]).toEqual([
    ["repository"],
    { resource: "repository" },
  ]);
});

test("replaces its own overlay, but not one that was edited", async () => {
  const options = files();
  await migrate(options);
  await migrate({ ...options, overlays: [options.out] });
  appendFileSync(options.out, "x-mine: true\n");
  await expect(migrate(options)).rejects.toThrow(/would lose the edits/);
});

test.each([
  [{ resources: [] }, /provider_schemas is missing/],
  [{ provider_schemas: { "a/b/one": {}, "a/b/two": {} } }, /holds one, two, and --name must pick/],
])("refuses the schema %j", (schema, message) =>
  expect(migrate(files(schema))).rejects.toThrow(message),
);

test.each([
  [{ settings: { endpiont: { name: "host" } } }, /Write "endpoint"/],
  [{ settings: { endpoint: { name: "token" } } }, /already has "token"/],
  [{ resources: { repo: { name: "user" } } }, /"user" is taken/],
  [{ resources: { repo: { id: "{name}" } } }, /API has a field id/],
  [{ resources: { org_label: { importId: "{name}" } } }, /must hold all of org, name/],
  [{ resources: { org_label: { id: "{orgs}" } } }, /\{orgs\} is no scalar attribute/],
  [
    { resources: { repo: { addedAttributes: { name: { type: "bool" } } } } },
    /already an attribute/,
  ],
  [{ resources: { repo: { attributes: { topics: { block: true } } } } }, /needs an object/],
  [{ resources: { repo: { attributes: { port: { default: "80" } } } } }, /it is no number/],
  [{ resources: { repo: { attributes: { port: { defaultFrom: "name" } } } } }, /of its type/],
])("refuses %j", async (extension, message) => {
  const folder = writeFiles(scratchDir("spec"), {
    "spec.json": JSON.stringify({ ...SPEC, "x-terraform": extension }),
  });
  const { diagnostics } = await inspect({ spec: join(folder, "spec.json") });
  expect(diagnostics).toMatchObject([
    { severity: "error", message: expect.stringMatching(message) },
  ]);
});
