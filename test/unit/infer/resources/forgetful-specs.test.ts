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

const inQuery = (name: string, place = "query") => [
  { name, in: place, required: true, schema: string },
];

describe("a key in the query", () => {
  const misplaced = inQuery("thing_key", "path");
  const keyed = {
    "GET /thing": { reply: array(thing) },
    "POST /thing": { send: input, reply: thing, summary: "Create a thing" },
    "GET /thing?id={thing_key}": { reply: thing, parameters: misplaced },
    "POST /thing?id={thing_key}": { send: input, reply: thing, parameters: misplaced },
    "DELETE /thing?id={thing_key}": { parameters: misplaced },
  };

  test("that the spec puts in the path's text is filled from the object", () => {
    const { requests, operations } = infer(keyed);
    expect(requests.create.query).toBeUndefined();
    for (const role of ["read", "update", "delete"])
      expect(requests[role].query).toEqual({ id: "id" });
    expect(operations?.singleton).toBeUndefined();
  });

  test("is not a search, whose create would make an object at each edit", () => {
    const search = { reply: thing, parameters: inQuery("text", "path") };
    expect(infer({ ...keyed, "GET /thing?search={text}": search }).names).toEqual(["thing"]);
  });

  test("is never an input if the create does not take it", () => {
    const parameters = inQuery("thingId");
    const { names } = infer({
      "POST /thing": { send: input },
      "GET /thing": { reply: input, parameters },
      "PUT /thing": { send: input, parameters },
      "DELETE /thing": { parameters },
    });
    expect(names).toEqual([]);
  });
});

test("a delete that takes a name in its body shows that there is no singleton", () => {
  const paths = (send?: object) => ({
    "GET /things": { reply: input },
    "POST /things": { send: input },
    "DELETE /things": { send },
  });
  expect(infer(paths()).names).toEqual(["things"]);
  expect(infer(paths(input)).names).toEqual([]);
});

describe("the create", () => {
  test("of an item behind a selector may be the collection's new", () => {
    const { "POST /things": create, ...rest } = things;
    const moved = Object.entries(rest).map(([line, one]) => [line.replace("{", "by-id/{"), one]);
    const { requests } = infer({ "POST /things/new": create, ...Object.fromEntries(moved) });
    expect(requests.create.line).toBe("POST /things/new");
  });

  test("is no aid for debugging", () => {
    const reply = { $ref: "#/components/schemas/Thing" };
    const namesWith = (path: string) =>
      infer(
        {
          [`POST ${path}`]: { send: input, reply },
          "GET /things/{id}": { reply },
          "DELETE /things/{id}": {},
        },
        { components: { schemas: { Thing: thing } } },
      ).names;
    expect(namesWith("/admin/things")).toEqual(["thing"]);
    expect(namesWith("/debug/things")).toEqual([]);
  });

  test("that stores and has no body takes what the read gives", () => {
    const { attributes } = infer({
      "PUT /things/{name}": { summary: "Store a thing" },
      "GET /things/{name}": { reply: input },
      "DELETE /things/{name}": {},
    });
    expect(attributes.color.mode).toBe("optional");
  });

  test("that is said to be empty leaves the fields to the update", () => {
    const create = { send: { type: "object" }, sendDescription: "Empty object.", reply: thing };
    expect(infer({ ...things, "POST /things": create }).attributes.color.sentOn).toBe("update");
  });
});

test("an id that the server joins from parts does not hold the key that the author gives", () => {
  const id = { ...string, readOnly: true, description: "The concatenation of both ids." };
  const reply = object({ id, color: string });
  const { requests } = infer({
    "PUT /nets/{net}/members/{memberId}": { send: reply, reply, status: 201 },
    "GET /nets/{net}/members/{memberId}": { reply },
    "DELETE /nets/{net}/members/{memberId}": {},
  });
  expect(requests.read.line).toBe("GET /nets/{net}/members/{member_id}");
});

test.each([
  ["Only returned for verified things.", { withheld: true }],
  ["May be given, and MUST NOT be sent by the server.", { returned: false }],
])("a read may lack a field that says %j", (description, options) => {
  const schema = object({ id: string, note: { ...string, description } });
  expect(infer(crud("/things/{id}", schema, schema)).attributes.note).toMatchObject(options);
});

test.each([undefined, true])(
  "forceNew: %s on a property decides a doubtful replacement",
  (forceNew) => {
    const region = { ...string, "x-terraform": { forceNew } };
    const schema = object({ id: { ...string, readOnly: true }, region });
    const { attributes } = infer(
      without(crud("/volumes/{id}", schema, schema), "PUT /volumes/{id}"),
    );
    expect(attributes.region.guardsData).toBe(forceNew ? undefined : true);
  },
);

describe("a PUT", () => {
  const item = (put: object) => ({
    "GET /spaces/{space}/things/{name}": { reply: placed },
    "PUT /spaces/{space}/things/{name}": { send: input, ...put },
    "DELETE /spaces/{space}/things/{name}": {},
  });
  const placed = object(
    { name: string, space: string, color: string },
    { required: ["name", "space"] },
  );
  const higher = { "POST /things": { send: placed, summary: "Create a thing" } };

  test.each([
    [{ summary: "Update a thing" }, "POST /things"],
    [{ summary: "Update a thing set", status: 201 }, "POST /things"],
    [{ summary: "Update or set a thing" }, "PUT /spaces/{space}/things/{name}"],
  ])("with %j leaves the create to %s", (put, line) => {
    expect(infer({ ...item(put), ...higher }).requests.create.line).toBe(line);
  });

  test.each([
    ["Import a thing", false],
    ["Save a thing", true],
  ])("that says %j and refuses what exists updates: %s", (summary, updates) => {
    const put = { send: input, summary, refusals: { 409: "It already exists." } };
    const { requests } = infer({ ...things, "PUT /things/{id}": put });
    expect(Object.keys(requests).includes("update")).toBe(updates);
  });

  test("with the create's body leaves a field to that field's own PUT", () => {
    const send = { $ref: "#/components/schemas/CreateThingBody" };
    const size = { "PUT /spaces/{space}/things/{name}/color": { send: object({ color: string }) } };
    const more = { components: { schemas: { CreateThingBody: input } } };
    expect(infer(item({ send }), more).operations?.update).toBeDefined();
    const { operations } = infer({ ...item({ send }), ...size }, more);
    expect([operations?.update, Object.keys(operations?.writes ?? {})]).toEqual([
      undefined,
      ["color"],
    ]);
  });
});

describe("no resource is made of", () => {
  test("a create whose number only stands in for a UUID", () => {
    const keyed = (schema: object) => [{ name: "id", in: "path", required: true, schema }];
    const parameters = keyed({ ...string, format: "uuid" });
    const namesWith = (key: object) =>
      infer({
        "POST /things/{id}": { send: input, parameters: keyed(key), status: 201 },
        "GET /things/{id}": { reply: thing, parameters },
        "DELETE /things/{id}": { parameters },
      }).names;
    expect([namesWith(string), namesWith(integer)]).toEqual([["thing"], []]);
  });

  test("a notification that can only be stopped", () => {
    const namesWith = (summary: string) =>
      infer({
        ...without(crud("/notifications/{id}", input, thing), "PUT /notifications/{id}"),
        "DELETE /notifications/{id}": { summary },
      }).names;
    expect([namesWith("Delete it"), namesWith("Stop it")]).toEqual([["notification"], []]);
  });
});

describe("a plan refuses to replace", () => {
  const schema = object({ id: { ...string, readOnly: true }, rank: integer });
  const fixed = without(crud("/things/{id}", schema, schema), "PUT /things/{id}");

  test.each([
    [{}, {}],
    [
      { "PUT /things/order": { send: object({ ids: array(string) }) } },
      { changedBy: "PUT /things/order" },
    ],
    [{ "GET /things/{id}/versions": { reply: array(schema) } }, { guardsData: true }],
    [
      { "DELETE /things/{id}": { description: "Removes it. It also removes all files." } },
      { guardsData: true },
    ],
  ])("beside %j: %j", (more, refusal) => {
    const { changedBy, guardsData } = infer({ ...fixed, ...more }).attributes.rank;
    expect({ changedBy, guardsData }).toEqual(refusal);
  });
});

test("an envelope does not lead into one variant", () => {
  const reply = object({
    data: { oneOf: [object({ near: input }), object({ far: object({ url: string }) })] },
  });
  const { requests } = infer({
    "GET /thing": { reply },
    "PUT /thing": {
      send: { oneOf: [object({ near: input }), object({ far: object({ url: string }) })] },
    },
  });
  expect(requests.read.envelope).toEqual(["data"]);
});

test("a response that refers to a schema has that body", () => {
  const get = { responses: { 200: { $ref: "#/components/schemas/Thing" } } };
  const { paths } = smallSpec(things);
  const { attributes } = infer(
    {},
    {
      paths: { ...paths, "/things/{id}": { ...paths["/things/{id}"], get } },
      components: {
        schemas: { Thing: object({ id: string, name: string, color: string, age: integer }) },
      },
    },
  );
  expect(attributes.age.mode).toBe("computed");
});
