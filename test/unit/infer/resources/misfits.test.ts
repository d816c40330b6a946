import { describe, expect, test } from "vitest";
import { fillParameters } from "../../../../src/runtime/calls/parameters.js";
import { checkNeeded } from "../../../../src/runtime/lifecycle/plan-resource.js";
import {
  array,
  crud,
  infer,
  input,
  integer,
  object,
  string,
  thing,
  things,
  without,
} from "./support.js";

const required = (place: string, name: string) => [
  { name, in: place, required: true, schema: string },
];
const withParameters = (operations: object, parameters: object[]) =>
  Object.fromEntries(
    Object.entries(operations).map(([line, one]) => [line, { ...one, parameters }]),
  );
const open = { type: "object" };
const byThingId = without(crud("/things/{thingId}", input, thing), "POST /things");
const atItem = (read: object, put: object) => ({
  "GET /things/{name}": read,
  "PUT /things/{name}": put,
  "DELETE /things/{name}": {},
});

test("a create's parameter that names another noun is not the key", () => {
  const create = { "POST /things/{shopId}": { send: input, reply: thing, status: 201 } };
  const { requests } = infer({ ...byThingId, ...create });
  expect([requests.create.line, requests.read.line]).toEqual([
    "POST /things/{shop_id}",
    "GET /things/{id}",
  ]);
});

describe("a key in the query", () => {
  const item = withParameters(
    {
      "GET /things/thingId": { reply: thing },
      "PUT /things/thingId": { send: input },
      "DELETE /things/thingId": {},
    },
    required("query", "thingId"),
  );

  test("is learnt from the create on the path above", () => {
    const { requests } = infer({ ...item, "POST /things": things["POST /things"] });
    expect(requests.create.line).toBe("POST /things");
    expect(requests.delete.query).toEqual({ thingId: "id" });
  });

  test("picks an object that is never deleted if nothing creates it", () => {
    expect(Object.keys(infer(item).requests)).toEqual(["read", "update"]);
  });
});

test("a plural collection creates a singular item if it takes what is read", () => {
  const shared = { $ref: "#/components/schemas/Thing" };
  const operations = {
    ...without(crud("/thing/{id}", shared, shared), "POST /thing"),
    "POST /things": { send: shared, reply: object({ id: string, href: string }), status: 201 },
  };
  const { requests } = infer(operations, { components: { schemas: { Thing: thing } } });
  expect(requests.create.line).toBe("POST /things");
});

test("a request id is new in each call, and is no attribute", () => {
  const { operations, attributes } = infer(
    withParameters(things, required("header", "X-Request-ID")),
  );
  expect(Object.keys(attributes).sort()).toEqual(["color", "id", "name"]);
  const sent = () =>
    fillParameters(operations.read, {}, { state: { id: "1" }, globals: {} }).headers?.[
      "X-Request-ID"
    ];
  expect(sent()).toMatch(/^[\da-f-]{36}$/);
  expect(sent()).not.toBe(sent());
});

test.each(["PUT", "POST"])(
  "a %s on the collection that adds or updates is the update",
  (method) => {
    const { requests, attributes, operations } = infer({
      [`${method} /things`]: { send: input, summary: "Add/Update a thing" },
      "GET /things/{name}": { reply: input },
      "DELETE /things/{name}": {},
    });
    expect([requests.update.line, operations.send]).toEqual([`${method} /things`, undefined]);
    expect([attributes.name.forceNew, attributes.color.forceNew]).toEqual([true, undefined]);
  },
);

test("a key that only the author can tell is renamed by an update that takes it", () => {
  const named = object({ name: string, color: string });
  const { attributes } = infer({
    ...crud("/things/{name}", named, named),
    "POST /things": { send: named },
  });
  expect([attributes.name.mode, attributes.name.forceNew]).toEqual(["required", undefined]);
});

test("what is sent on the user's behalf is sensitive, and a list of header names is not", () => {
  const map = { type: "object", additionalProperties: string };
  const secrets = { auth: string, cookies: map, http_headers: map, client_certificate: string };
  const body = object({ id: string, ...secrets, headers: array(string) });
  const { attributes } = infer(crud("/things/{id}", body, body));
  const hidden = Object.keys(attributes).filter(
    (name) => attributes[name].sensitive && !name.endsWith("_wo"),
  );
  expect(hidden).toEqual(Object.keys(secrets));
});

test("a key that the create's reply spells in another case is one attribute", () => {
  const { requests, attributes } = infer({
    ...crud("/things/{thingId}", input, object({ ThingID: string, name: string })),
    "POST /things": { send: input, reply: object({ ThingId: string, name: string }) },
  });
  expect(requests.create.returns).toEqual({ thing_id: ["ThingId"] });
  expect(Object.keys(attributes)).not.toContain("thing_id_2");
});

test("a plan refuses to replace for a list alone, if its elements have operations of their own", () => {
  const send = object({ name: string, size: integer, mirror_urls: array(string) });
  const reply = object({ ...thing.properties, size: integer });
  const { attributes } = infer({
    ...things,
    "GET /things/{id}": { reply },
    "POST /things": { send, reply },
    "POST /things/{id}/mirror-urls": { send: object({ url: string }) },
    "DELETE /things/{id}/mirror-urls/{url}": {},
  }).provider.resources.thing;
  expect(() => checkNeeded(attributes, [["mirror_urls"]])).toThrow("may not be meant");
  expect(() => checkNeeded(attributes, [["mirror_urls"], ["size"]])).not.toThrow();
});

test("a PUT to the server's id does not stand in for a create that tells no key", () => {
  const create = { "POST /things/{shopId}": { send: thing, status: 200 } };
  expect(infer({ ...byThingId, ...create }).names).toEqual([]);
});

test("a PUT on the collection creates where the item's PUT only updates", () => {
  const { requests } = infer({
    ...atItem({ reply: thing }, { send: input, summary: "Updates a thing" }),
    "PUT /things": { send: input, reply: thing, summary: "Creates a thing" },
  });
  expect([requests.create.line, requests.update.line]).toEqual([
    "PUT /things",
    "PUT /things/{name}",
  ]);
});

test("an external id that no reply tells is the author's to give", () => {
  const body = object({ externalId: string, color: string });
  const operations = {
    ...crud("/things/{externalId}", body, body),
    "POST /things": { send: body },
  };
  expect(infer(operations).attributes.external_id.mode).toBe("required");
});

const once = {
  "GET /things/{name}": { reply: thing },
  "PUT /things/{name}": { send: input, status: 201, refusals: { 409: "It already exists." } },
};

test("a PUT that refuses an existing key is no update", () => {
  const { requests } = infer({ ...once, "DELETE /things/{name}": {} });
  expect(Object.keys(requests)).toEqual(["create", "read", "delete"]);
});

const link = (read: object) => ({
  "GET /things/{name}": { summary: "Follow status", status: 200, ...read },
  "POST /things/{name}": {},
  "DELETE /things/{name}": {},
});

test("a link whose status is a documented 404 is a resource", () => {
  expect(infer(link({ refusals: { 404: "" } })).names).toEqual(["thing"]);
});

const task = object({ id: string, status: string, progress: integer });

test.each([
  [
    "another kind of object",
    {
      ...without(things, "DELETE /things/{id}", "GET /things/{id}"),
      "GET /things/{thingId}": { reply: thing },
      "DELETE /things/{shopId}": {},
    },
  ],
  ["a new Signature header", withParameters(things, required("header", "Signature"))],
  ["answers with a task", { ...things, "POST /things": { send: input, reply: task, status: 202 } }],
  ["is not in the reply", { ...things, "POST /things": { send: thing, status: 200 } }],
  ["only once", once],
  [
    "names no field",
    { "GET /things/{id}": { status: 200 }, "PUT /things/{id}": { send: open, summary: "Update" } },
  ],
  ["lists something", atItem({ reply: array(thing) }, { send: open })],
  [
    "lists something",
    atItem({ reply: {}, summary: "List operations on a thing" }, { send: input }),
  ],
  [
    "only an envelope",
    atItem({ reply: object({ result: array(thing), costs: open, proof: open }) }, { send: {} }),
  ],
  ["shows none", crud("/things/{name}", input, object({ infos: open, parts: open }))],
  [
    "only updates",
    {
      ...link({ reply: thing }),
      "POST /things/{name}": { summary: "Update an existing thing, and save it" },
    },
  ],
  ["no body for the value", atItem({ reply: thing }, { summary: "Sets the value of a thing" })],
  [
    "compute something",
    {
      "GET /things/{name}": { reply: open },
      "POST /things/{name}": { send: input, status: 201, summary: "Generates a thing" },
    },
  ],
  ["gives a status", link({})],
])("a resource is left out with the reason: %s", (reason, operations) => {
  const { names, unused } = infer(operations);
  expect(names).toEqual([]);
  expect(Object.values(unused).join()).toContain(reason);
});
