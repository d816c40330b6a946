import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { sampleAttributes } from "../../../src/generator/samples/index.js";
import { generate, inspect } from "../../../src/index.js";
import { configFor } from "../../../src/runtime/lifecycle/generate-config.js";
import { scratchDir, type Json } from "../../support/index.js";
import { array, crud, object, smallSpec, string } from "../../support/small-spec.js";
import { teamsSpec } from "../../support/teams-spec.js";
import { inferred, readOnly, specFile } from "../guarantees/support.js";

const labels = { type: "object", additionalProperties: string };
const thing = object({ id: readOnly, name: string, email: string, password: string, labels });
const things = (extension: object, listed: object = thing, item = "/things/{id}") =>
  smallSpec(
    { ...crud(item, thing, thing), "GET /things": { reply: array(listed) } },
    { "x-terraform": extension },
  );
const withEntry = (entry: object) => ({ resources: { thing: entry } });

it.each([
  [things({}), ["name"]],
  [things(withEntry({ unique: ["email"] })), ["name", "email"]],
  [things({ dataSources: { thing: { findBy: ["email"] } } }), ["email"]],
  [things({ dataSources: { thing: { findBy: false } } }), undefined],
  [things({ dataSources: { things: false } }), undefined],
  [things({}, object({ id: string, email: string })), undefined],
  [things({}, thing, "/things/{name}"), undefined],
])("chooses the fields that a data source searches by: %#", async (spec, by) => {
  const { dataSources }: Json = await inferred(spec);
  expect(dataSources.thing.search?.by).toEqual(by);
});

it.each([
  [{ dataSources: { thing: { findBy: ["nmae"] } } }, '"name"'],
  [{ dataSources: { thing: { findBy: ["password"] } } }, "no secret"],
  [{ dataSources: { thing: { findBy: ["name"] }, things: false } }, "no data source lists"],
  [{ dataSources: { things: { findBy: ["name"] } } }, "for one object"],
  [{ defaultTags: "lables" }, 'no resource has a field "lables"'],
  [{ defaultTags: "name" }, "a map or a list of strings"],
  [withEntry({ attributes: { name: { conflictsWith: ["emial"] } } }), '"email"'],
  [withEntry({ attributes: { name: { requiredWith: ["id"] } } }), 'can set "id"'],
  [withEntry({ attributes: { name: { exactlyOneOf: ["email"], required: true } } }), "no choice"],
  [withEntry({ renamedFrom: "Old Thing" }), "such as team"],
])("%j is an error with a line", async (extension, hint) => {
  const { diagnostics } = await inspect({ spec: specFile(things(extension)) });
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  expect(errors).toMatchObject([{ location: { line: 1 } }]);
  expect(`${errors[0].message} ${errors[0].remedy}`).toContain(hint);
});

it("leaves a resource without default tags on request", async () => {
  const spec = things({ defaultTags: "labels", ...withEntry({ defaultTags: false }) });
  Object.assign(spec.paths, smallSpec(crud("/others/{id}", thing, thing)).paths);
  const { resources } = await inferred(spec);
  expect([resources.thing.defaultTags, resources.other.defaultTags?.length]).toEqual([
    undefined,
    1,
  ]);
});

it("keeps samples and generated configurations within the rules among attributes", async () => {
  const { attributes } = (await inferred(teamsSpec)).resources.queue;
  expect(Object.keys(sampleAttributes(attributes))).toEqual(["url"]);
  const given = { host_name: "h", user: "u" };
  expect(Object.keys(sampleAttributes(attributes, { given }))).toEqual([
    "host_name",
    "user",
    "password",
  ]);
  const full: Json = sampleAttributes(attributes, { fill: "full" });
  expect([full.host_name, Object.keys(full.rules[0])]).toEqual([undefined, ["port"]]);
  const config = configFor(attributes, { url: "", host_name: "h", user: "u", password: null });
  expect(config).toMatchObject({ url: null, host_name: "h", user: null });
});

it("accepts a renamed resource in the schema record, and documents each feature", async () => {
  const out = scratchDir("source");
  const run = (spec: object) => generate({ spec: specFile(spec), name: "acme", out });
  const named = (name: string, more: object = {}) => {
    const spec = structuredClone(teamsSpec);
    const { create, read } = spec["x-terraform"].resources.team;
    spec["x-terraform"].resources = { [name]: { create, read, ...more } };
    spec["x-terraform"].dataSources = { [name]: spec["x-terraform"].dataSources.team };
    return spec;
  };
  await run(named("squad"));
  await expect(run(named("team"))).rejects.toThrow("resource acme_squad is gone");
  const stricter = { renamedFrom: "squad", attributes: { note: { ignore: true } } };
  await expect(run(named("team", stricter))).rejects.toThrow("resource acme_squad: note is gone");
  const { diagnostics } = await run(teamsSpec);
  expect(diagnostics.map(({ message }) => message).join()).toContain(
    "acme_squad is now acme_team, with a moved block",
  );

  const page = (path: string) => readFileSync(join(out, "docs", `${path}.md`), "utf8");
  expect(page("resources/team")).toContain("A `moved` block brings an existing `acme_squad`");
  expect(page("data-sources/team")).toContain("find it by `name` or `slug`");
  expect(page("data-sources/org_teams")).toMatch(
    /`filter` \(Attributes\)[^]*`owner_id` \(Number\)/,
  );
  expect(page("index")).toContain("`default_labels` (Map of String)");
  for (const text of [
    "`labels_all` (Map of String) `labels` together with the provider's `default_labels`",
    "Exactly one of `url`, `host_name` must be set.",
    "Conflicts with `range`.",
    "Must be set together with `password`.",
  ]) {
    expect(page("resources/queue")).toContain(text);
  }
}, 60_000);
