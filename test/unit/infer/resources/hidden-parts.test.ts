import { describe, expect, test } from "vitest";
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

const query = (name: string, schema: object = string) => ({ name, in: "query", schema });
const oneOf = (...values: string[]) => ({ ...string, enum: values });

describe("a replacement", () => {
  const change = (operations: object, name: string) => () =>
    checkNeeded(Object.values(infer({ ...operations }).provider.resources)[0].attributes, [[name]]);
  const writing = (created: object, updated: object) => ({
    ...things,
    "POST /things": { send: object({ name: string, ...created }), reply: thing },
    "PUT /things/{id}": { send: object({ name: string, ...updated }) },
  });
  const paint = object({ shade: string, gloss: string });

  test.each([
    ["at its top", { paint }, { shade: string }],
    ["in another object", { paint }, { finish: paint }],
    ["in an object", { paint: string }, { finish: object({ paint: string }) }],
  ])("is refused for what the update takes %s", (_, created, updated) => {
    expect(change(writing(created, updated), "paint")).toThrow("PUT /things/{id} changes it");
  });

  test("stands for an object that only shares a name with the resource", () => {
    expect(change(writing({ maker: object({ name: string }) }, {}), "maker")).not.toThrow();
  });

  test("is refused for what holds data and has no update, except for its key", () => {
    const fixed = (item: string) => without(crud(item, input, thing), `PUT ${item}`);
    expect(change(fixed("/volumes/{name}"), "color")).toThrow("it may hold data");
    expect(change(fixed("/volumes/{name}"), "name")).not.toThrow();
    expect(change(fixed("/things/{name}"), "color")).not.toThrow();
  });

  test("gives way to an operation for a field that the update only lists as read-only", () => {
    const { attributes, operations } = infer({
      ...writing({ size: integer }, { size: { ...integer, readOnly: true } }),
      "POST /things/{id}/resize": { send: object({ size: integer }) },
    });
    expect(attributes.size.forceNew).toBeUndefined();
    expect(operations.writes?.size.operation.path).toBe("/things/{id}/resize");
  });
});

test.each([
  ["/apikeys/{key}", {}, true],
  ["/applications/{key}", {}, true],
  ["/projects/{key}", {}, undefined],
  ["/applications/{key}", { key: string }, undefined],
  ["/secrets/{key}", { key: string }, undefined],
])("the key of %s, with %o in the create, is sensitive: %s", (item, sent, sensitive) => {
  const send = object({ label: string, ...sent });
  const { attributes } = infer(crud(item, send, object({ key: string, label: string })));
  expect(attributes.key.sensitive).toBe(sensitive);
});

test("an optional credential is the token, unless a security scheme gives one", () => {
  const tokenWith = (name: string, more?: object) => {
    const all = Object.entries(things).map(([line, one]) => [
      line,
      { ...one, parameters: [query(name)] },
    ]);
    return infer(Object.fromEntries(all), more).provider.token;
  };
  const components = { securitySchemes: { main: { type: "http", scheme: "bearer" } } };
  expect(tokenWith("api_key")).toEqual({ in: "query", name: "api_key" });
  expect(tokenWith("api_key", { components })).toBeUndefined();
  expect(tokenWith("_token")).toBeUndefined();
});

const paging = { limit: integer, offset: integer };
const lines = (more = {}) => object({ lines: array(object({ sku: string, ...more })) });

test.each([
  [
    "compute something",
    { "GET /tax/estimate": { reply: input }, "POST /tax/estimate": { send: input, reply: input } },
  ],
  [
    "search filter",
    {
      "GET /things/{name}": {
        status: 200,
        parameters: Object.keys(paging).map((one) => query(one)),
      },
      "PUT /things/{name}": { send: object({ color: string, ...paging }) },
    },
  ],
  [
    "list of commands",
    {
      "GET /counts/{name}": { reply: lines() },
      "PUT /counts/{name}": { send: lines({ operation: oneOf("Insert", "Delete") }) },
    },
  ],
  [
    "no response but a refusal",
    { "GET /things/{name}": { reply: input }, "PUT /things/{name}": { send: input, status: 403 } },
  ],
  [
    "not in the reply",
    {
      ...things,
      "POST /things": { send: thing, reply: object({ statusText: string }), status: 202 },
    },
  ],
  ["not in the request or the reply", { ...things, "POST /things": { send: input, status: 202 } }],
])("it is left out and listed: %s", (reason, operations) => {
  const { names, unused } = infer(operations);
  expect(names).toEqual([]);
  expect(Object.values(unused).join()).toContain(reason);
});

test("a write that lists only the errors of bad input is kept", () => {
  const { names } = infer({ ...things, "PUT /things/{id}": { send: input, status: 400 } });
  expect(names).toEqual(["thing"]);
});

test("an example shows where a reply holds the object and its fields", () => {
  const example = { data: { id: "t1", attributes: { name: "a", color: "red" } } };
  const { requests, attributes } = infer({
    ...things,
    "POST /things": { send: input, example },
    "GET /things/{id}": { example },
  });
  expect([requests.create.envelope, requests.read.envelope]).toEqual([["data"], ["data"]]);
  expect(attributes.color.readFrom).toEqual(["attributes", "color"]);
  expect(requests.read.line).toBe("GET /things/{id}");
});

test("a read asks for its own fields, and not for a related object's", () => {
  const parameters = [
    query("thing.fields", array(oneOf("id", "name", "color"))),
    query("user.fields", array(oneOf("name", "email", "phone"))),
    query("include", array(oneOf("color", "history"))),
  ];
  const { requests } = infer({ ...things, "GET /things/{id}": { reply: thing, parameters } });
  expect(requests.read.query).toEqual({
    "thing.fields": { value: "id,name,color", isList: true },
    include: { value: "color", isList: true },
  });
});

test("firstname is read from firstName", () => {
  const { attributes } = infer(
    crud("/things/{id}", object({ firstname: string }), object({ id: string, firstName: string })),
  );
  expect(Object.keys(attributes)).toEqual(["firstname", "id"]);
  expect(attributes.firstname.readFrom).toEqual(["firstName"]);
});

test("a DELETE on the collection is used only if its query takes the object's key", () => {
  const deleteWith = (name: string) =>
    infer({
      ...without(things, "DELETE /things/{id}"),
      "DELETE /things": { parameters: [query(name)] },
    }).requests.delete;
  expect(deleteWith("ThingID")).toEqual({ line: "DELETE /things", query: { ThingID: "id" } });
  expect(deleteWith("owner_id")).toBeUndefined();
});
