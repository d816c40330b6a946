import { describe, expect, test } from "vitest";
import {
  array,
  crud,
  infer,
  input,
  integer,
  object,
  smallSpec,
  string,
  thing,
  things,
  without,
} from "./support.js";

const query = (name: string, schema: object = string) => ({
  name,
  in: "query",
  required: true,
  schema,
});

describe("a create that shows no key", () => {
  const list = {
    reply: array(thing),
    parameters: [query("sort", { ...string, enum: ["name", "age"] })],
  };

  test.each([{}, { reply: input }])("and answers %j is looked up, in any order", (answer) => {
    const create = { send: input, status: 201, ...answer };
    const { operations } = infer({ ...things, "POST /things": create, "GET /things": list });
    expect(operations?.lookup).toMatchObject({
      find: { name: "name" },
      query: { sort: { value: "name" } },
    });
  });

  test("is looked up with what the list that reads it requires", () => {
    const { operations, attributes } = infer({
      ...without(things, "GET /things/{id}"),
      "POST /things": { send: input, summary: "Create a thing" },
      "GET /things": { ...list, parameters: [...list.parameters, query("view")] },
    });
    expect(operations?.lookup?.query).toEqual({ sort: { value: "name" }, view: "view" });
    expect(attributes.sort).toBeUndefined();
  });
});

test.each([
  [{}, "token"],
  [{ secret: string }, "secret"],
])("a token that is made from nothing and shows %j hides its %s", (more, name) => {
  const reply = object({ id: string, created: string, user_id: integer, ...more });
  const { attributes } = infer(without(crud("/tokens/{id}", undefined, reply), "PUT /tokens/{id}"));
  expect(Object.keys(attributes).filter((one) => attributes[one].sensitive)).toEqual([name]);
});

test.each([
  ["connectors", true],
  ["lamps", undefined],
])("the open config of one of the %s is sensitive: %s", (owners, sensitive) => {
  const open = { type: "object" };
  const path = `/${owners}/{name}/config`;
  const { attributes } = infer({
    [`GET ${path}`]: { reply: open },
    [`PUT ${path}`]: { send: open },
  });
  expect(attributes.value.sensitive).toBe(sensitive);
});

test("a part with no key is made by the POST that says so", () => {
  const { requests } = infer({
    "GET /things/{id}/guard": { reply: input },
    "POST /things/{id}/guard": { send: input, summary: "Create a guard" },
    "PATCH /things/{id}/guard": { send: input, summary: "Update a guard" },
  });
  expect([requests.create.line, requests.update.line].map((line) => line.split(" ")[0])).toEqual([
    "POST",
    "PATCH",
  ]);
});

test("a read that answers with the object or null tells that it is gone", () => {
  const document = smallSpec(things);
  document.paths["/things/{id}"].get.responses[200].description = "The thing, or **null**.";
  expect(infer({}, document).operations?.gone).toEqual({ empty: true });
});

test("an update with no body takes one element of a create's batch", () => {
  const { requests } = infer({
    ...things,
    "POST /things": { send: object({ things: array(input) }), reply: thing },
    "PUT /things/{id}": { summary: "Update a thing" },
  });
  expect([requests.create.requestEnvelope, requests.update.requestEnvelope]).toEqual([
    ["things", 0],
    undefined,
  ]);
});

describe("what a summary says leaves out", () => {
  const job = without(crud("/jobs/{id}", input, thing), "PUT /jobs/{id}");
  const link = "/things/{id}/pin/{board}";
  test.each([
    [
      "Create a job",
      "Submit a job",
      (summary: string) => ({ ...job, "POST /jobs": { ...job["POST /jobs"], summary } }),
    ],
    [
      "Create a job",
      "Upsert a job",
      (summary: string) => ({ ...job, "POST /jobs": { ...job["POST /jobs"], summary } }),
    ],
    [
      "Check the pin",
      "Add it to a board",
      (summary: string) => ({
        [`GET ${link}`]: { summary },
        [`POST ${link}`]: { summary: "Add it to a board" },
        [`DELETE ${link}`]: {},
      }),
    ],
    [
      "Add a pin",
      "Reset a pin",
      (summary: string) => ({
        [`GET ${link}`]: {},
        [`POST ${link}`]: { summary },
        [`DELETE ${link}`]: {},
      }),
    ],
  ])("not %j but %j", (harmless, harmful, operations) => {
    expect([harmless, harmful].map((one) => infer(operations(one)).names.length)).toEqual([1, 0]);
  });
});

test("a create that would update the caller's one object is left out", () => {
  const description = "You can have only one. Otherwise yours will be updated.";
  const create = { ...things["POST /things"], description };
  expect(infer({ ...things, "POST /things": create }).names).toEqual([]);
});

test.each([
  ["authorities", true],
  ["lamps", undefined],
])("one of the %s that has no update is guarded: %s", (plural, isGuarded) => {
  const fixed = without(crud(`/${plural}/{id}`, input, thing), `PUT /${plural}/{id}`);
  expect(infer(fixed).attributes.color.guardsData).toBe(isGuarded);
});

test("a clock is no setting", () => {
  const namesAt = (word: string) => {
    const body = object({ [word]: string });
    return infer({ [`GET /${word}`]: { reply: body }, [`PUT /${word}`]: { send: body } }).names;
  };
  expect([namesAt("zone"), namesAt("time")]).toEqual([["zone"], []]);
});
