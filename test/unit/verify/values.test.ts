import { expect, test } from "vitest";
import { differences } from "../../../src/lab/verify/differences.js";
import { askLess, learnValues } from "../../../src/lab/sandbox/learn-values.js";
import type { Json } from "../../support/engine-output.js";
import { equivalent } from "../../../src/lab/sandbox/rewrite.js";
import { collection, id, json, object, parameter, text } from "../mock/support.js";
import { prepare } from "./support.js";

const list = (more = {}) => ({ type: "array", items: text, ...more });

async function subjectWith(properties: object, values?: string) {
  const schema = object({ id, name: text, ...properties }, "name");
  return (await prepare(collection("/things", schema), values)).instances[0].values;
}

test("a create and an update send each list in opposite orders", async () => {
  const values = await subjectWith({ a: list(), b: list() }, "resources: { thing: { b: [x, y] } }");
  expect(values.created()).toMatchObject({ a: ["Exampleab2", "Exampleab"], b: ["x", "y"] });
  expect(values.updated()).toMatchObject({ a: ["Exampleab2", "Exampleab3"], b: ["y", "x"] });
});

test("a list that would replace the object keeps its order", async () => {
  const forced = { "x-terraform": { forceNew: true } };
  const values = await subjectWith({
    a: object({ kept: list(forced), size: text }),
    b: { type: "array", items: object({ kept: { ...text, ...forced } }) },
  });
  const { a, b } = values.created();
  expect(values.updated()).toMatchObject({ a: { ...(a as object), size: "Exampleac2" }, b });
});

test("of two twins, the one that is read from the other is tested", async () => {
  const twin = (settings: object) => ({ ...text, "x-terraform": settings });
  const values = await subjectWith({
    data: twin({ follows: ["plain"] }),
    plain: twin({ follows: ["data"], readFrom: "data" }),
  });
  expect(Object.keys(values.created())).toEqual(["name", "plain"]);
});

test("capitals keep to the schema, and leave the author's values alone", async () => {
  const properties = { a: { ...text, pattern: "^[a-z]+$" }, b: text };
  const values = await subjectWith(properties, "resources: { thing: { b: example } }");
  expect(values.created()).toEqual({ name: "Exampletrun000", a: "exampleab", b: "example" });
});

/** This learns from a server that answers a create as `refusalOf` does. */
async function learntFrom(properties: object, refusalOf: (body: Json) => string | false) {
  const values = await subjectWith(properties);
  let creates = 0;
  const attempt = async (styles: typeof values.styles) => {
    creates++;
    return refusalOf(values.created(styles)) || undefined;
  };
  const refused = await learnValues(values, attempt, true);
  return { values, creates, refused: [...refused!.keys()].map(({ name }) => name) };
}

test("a refused create takes the words that the server offers, also for a field it needs", async () => {
  const { values } = await learntFrom(
    { tier: text },
    ({ tier }) => !["gold", "silver"].includes(tier) && "tier must be one of: gold, silver",
  );
  expect([values.created().tier, values.updated().tier]).toEqual(["gold", "silver"]);
});

test("each refused field gets the words or the notation of its own complaint", async () => {
  const { values, refused } = await learntFrom(
    { spec: object({ os: text, dns: list(), node: text }) },
    ({ spec = {} }) =>
      [
        spec.node && "spec.node: not found",
        spec.os && spec.os !== "linux" && 'spec.os: supported values: "linux", "windows"',
        spec.dns?.some((one) => !/^\d/.test(one)) && "spec.dns[0]: must be a CIDR",
      ]
        .filter(Boolean)
        .join(", "),
  );
  expect(values.created().spec).toEqual({ os: "linux", dns: ["192.0.2.0/29"] });
  expect(refused).toEqual(["spec.node"]);
});

test("a refusal that names nothing costs only the field at fault", async () => {
  const many = Object.fromEntries(Array.from({ length: 16 }, (_, at) => [`f${at}`, text]));
  const { values, refused, creates } = await learntFrom(
    { ...many, spec: object({ lower: text, never: text }) },
    ({ f7, spec }) => (f7 || spec?.never || /[A-Z]/.test(spec?.lower ?? "")) && "No.",
  );
  expect(refused.sort()).toEqual(["f7", "spec.never"]);
  expect(values.created()).toMatchObject({ f6: "Exampleah", spec: { lower: "examplear" } });
  expect(creates).toBeLessThan(30);
});

test("without trial creates, what the server names goes first, and then all that is optional", async () => {
  const values = await subjectWith({ ownerId: text, size: text });
  const tried = [];
  for (let words = "bad OwnerID"; askLess(values, words); words = "no")
    tried.push(values.created());
  expect(tried).toEqual([
    { name: "Exampletrun000", size: "Exampleac" },
    { name: "Exampletrun000" },
    { name: "exampletrun000" },
  ]);
});

test.each([
  ...["lowercase", "trim", "whitespace", "json", "yaml", "number", "version", "duration"],
  ...["timestamp", "ip", "dns-name", "url", "base64", "hex-color"],
])("a value with the rule %s is respelt", async (rule) => {
  const values = await subjectWith({ a: { ...text, "x-normalize": rule } });
  const [before, after] = [values.created(), equivalent(values.attributes, values.created())];
  expect(after.a).not.toBe(before.a);
  expect(after.name).toBe(before.name);
});

test("only an ordered set is reordered", async () => {
  const { attributes } = await subjectWith({ a: list(), b: list({ "x-identifying-keys": [] }) });
  const both = { a: ["x", "y"], b: ["x", "y"] };
  expect(equivalent(attributes, both)).toEqual({ a: ["x", "y"], b: ["y", "x"] });
});

test.each([
  [text, true],
  [{ type: "string", enum: ["a", "b"] }, false],
  [{ type: "integer" }, false],
])("a PUT to a key of %j is surely new: %s", async (schema, isNew) => {
  const body = object({ size: text });
  const responses = { 200: json(body) };
  const item = {
    get: { responses },
    put: { requestBody: json(body), responses },
    delete: { responses },
  };
  const paths = { "/flags/{which}": { parameters: [parameter("which", "path", schema)], ...item } };
  expect((await prepare(paths)).instances[0].isSurelyNew()).toBe(isNew);
});

test("a parent and the subject of the same resource get different names", async () => {
  const thing = object({ id, name: text }, "name");
  const paths = { ...collection("/zoos", thing), ...collection("/zoos/{zoo_id}/cages", thing) };
  const { instances } = await prepare(paths, "resources:\n  zoo:\n    name: z-${unique}");
  const names = instances.slice(0, 2).map(({ values }) => values.created().name);
  expect(names).toEqual(["z-trun000", "z-trun001"]);
});

test("a difference shows no secret, and says whether an import could know the value", async () => {
  const secret = { ...text, format: "password" };
  const { attributes } = await subjectWith({ secret, hidden: { ...text, writeOnly: true } });
  const found = differences(attributes, {
    before: { id: "1", name: "a", secret: "hunter1", hidden: null },
    after: { name: "b", secret: "hunter2", hidden: "c" },
    after_unknown: { id: true },
  });
  expect(found.map(({ text, unreadable }) => [text.split(":")[0], unreadable])).toEqual([
    ["name", false],
    ["secret", false],
    ["hidden", true],
  ]);
  expect(JSON.stringify(found)).not.toContain("hunter");
});
