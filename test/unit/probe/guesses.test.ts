import { expect, onTestFinished, test } from "vitest";
import { valuesOfferedIn } from "../../../src/generator/infer/schema/described-values.js";
import { FakeApi, Refusal } from "../../fakes/fake-api.js";
import type { Json } from "../../support/engine-output.js";
import { annotationsIn, runProbe, yamlFile } from "../../support/probe.js";
import { array, crud, integer, object, smallSpec, string } from "../../support/small-spec.js";

/** Probes collections whose `store` checks and respells each body. Ids count from 2. */
async function probe(
  collections: Record<string, { send: Json; store?: (body: Json) => void }>,
  root = {},
) {
  const [api, objects] = [await new FakeApi().start(), new Map<string, Json>()];
  onTestFinished(() => api.stop());
  let serial = 1;
  const operations = Object.entries(collections).map(([name, { send, store }]) => {
    const save = (id: number, body: Json) => {
      store?.(body);
      objects.set(`/${name}/${id}`, { ...body, id });
      return { body: { ...body, id } };
    };
    api.route(`POST /${name}`, ({ body }) => save(++serial, body));
    api.route(`PUT /${name}/{id}`, ({ params, body }) => save(+params.id, body));
    api.route(`GET /${name}/{id}`, ({ path }) =>
      objects.has(path) ? { body: objects.get(path) } : { status: 404 },
    );
    api.route(`DELETE /${name}/{id}`, ({ path }) => (objects.delete(path), {}));
    return crud(`/${name}/{id}`, send, object({ ...send.properties, id: integer }));
  });
  const spec = yamlFile(smallSpec(Object.assign({}, ...operations), root));
  const { status, stderr, out } = await runProbe(spec, "acme", api.endpoint);
  expect([status, objects.size], stderr).toEqual([0, 0]);
  return { found: annotationsIn(out), writes: api.takeWrites() };
}

test.each([
  ["One of `a`, `b` or `c`.", ["a", "b", "c"]],
  ['{"error":"tier must be one of: gold, silver"}', ["gold", "silver"]],
  ["Its type (e.g. “A”, “MX”)", ["A", "MX"]],
  ["One of the user's keys, or the team's.", []],
  ["Ignored beside `other`.", []],
])("the values that %s offers", (text, values) => {
  expect(valuesOfferedIn(text)).toEqual(values);
});

test("a create is mended from the refusals and the descriptions", async () => {
  const name = { ...string, description: "It must have a trailing dot." };
  const store = (body: Json) => {
    if (!body.name?.endsWith(".")) throw new Refusal(400, "bad name");
    if (!body.tier) throw new Refusal(400, "tier is missing");
    body.tier = body.tier.toLowerCase();
    if (!["gold", "silver"].includes(body.tier))
      throw new Refusal(400, "tier must be one of: gold, silver");
  };
  const { found } = await probe({ beacons: { send: object({ name, tier: string }), store } });
  expect(found["beacon.tier x-normalize"]).toEqual(["lowercase"]);
});

test("a list is tried with its dotted example, beside the mode that it needs", async () => {
  const rights = { ...array(string), example: ["doc.read", "doc.write", "doc.share"] };
  const store = (body: Json) => {
    const known = (body.rights ?? []).filter((one: string) => rights.example.includes(one));
    body.rights = body.mode ? known.sort() : [];
  };
  const send = object({ mode: { ...string, enum: ["custom"] }, rights });
  const { found } = await probe({ roles: { send, store } });
  expect(found["role.rights x-identifying-keys"]).toEqual([]);
});

test("a required reference names an object of the run's own, or none", async () => {
  const fields = {
    site_id: integer,
    site: integer,
    account_id: { ...integer, example: 1 },
    owner: { ...string, example: "admin" },
  };
  const { writes } = await probe({
    printers: { send: object(fields, { required: Object.keys(fields) }) },
    sites: { send: object({ open: { type: "boolean" } }) },
  });
  const { body } = writes.find(({ line }) => line === "POST /printers")!;
  expect(writes.map(({ line }) => line)).toContain(`DELETE /sites/${body.site_id}`);
  expect(body.site).toBe(body.site_id);
  expect(body.account_id).toBeGreaterThan(2e9);
  expect(JSON.stringify(writes.map(({ text }) => text))).not.toContain("admin");
});

test("the spelling of a shared schema's field is tried in one resource", async () => {
  const send = object({ contact: { $ref: "#/components/schemas/Contact" } });
  const components = { schemas: { Contact: object({ note: string }) } };
  const { writes } = await probe({ shops: { send }, depots: { send } }, { components });
  const respelt = writes.filter(({ body }) => body?.contact?.note?.startsWith(" "));
  const collections = (some: typeof writes) => new Set(some.map(({ path }) => path.split("/")[1]));
  expect([collections(writes).size, collections(respelt).size]).toEqual([2, 1]);
});
