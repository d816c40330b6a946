import { describe, expect, test } from "vitest";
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

const item = (key: string, post: object) => ({
  [`GET /things/{${key}}`]: { reply: thing },
  [`POST /things/{${key}}`]: { send: input, ...post },
  [`DELETE /things/{${key}}`]: {},
});
const lines = (operations: object) =>
  Object.values<{ line: string }>(infer(operations).requests).map(({ line }) => line);

describe("a POST on the item", () => {
  test("creates and updates", () => {
    const methods = lines(item("name", {})).map((line) => line.split(" ")[0]);
    expect(methods).toEqual(["POST", "GET", "POST", "DELETE"]);
  });

  test("only creates if it says so, and then a verb below the item updates", () => {
    const tune = { "POST /things/{name}/tune": { send: object({ color: string }) } };
    const { requests } = infer({ ...item("name", { summary: "Enables a thing" }), ...tune });
    expect(requests.update.line).toBe("POST /things/{name}/tune");
  });

  test("takes over an object whose id is the server's, and never deletes it", () => {
    expect(lines(item("id", { summary: "Update a thing" }))).toEqual([
      "GET /things/{id}",
      "POST /things/{id}",
    ]);
  });
});

test("a segment that says which key follows is no collection", () => {
  const { operations } = infer({
    "POST /things": { send: input },
    "GET /things/id/{id}": { reply: thing },
    "DELETE /things/id/{id}": {},
    "GET /things/name/{name}": { reply: thing },
  });
  expect([operations.create?.path, operations.lookup?.path]).toEqual([
    "/things",
    "/things/name/{name}",
  ]);
});

const made = (noun: string, send: object, more = {}) => ({
  [`POST /${noun}`]: { send, reply: thing, status: 201, ...more },
  [`GET /${noun}/{id}`]: { reply: thing },
});
const search = object({ query: string, limit: integer });

test.each([
  [
    "a search by its summary",
    { ...things, "POST /things": { send: input, reply: thing, summary: "List things" } },
    ["thing"],
    undefined,
  ],
  [
    "a search by its fields",
    { ...made("things", search), "PATCH /things/{id}": { send: input } },
    [],
    "search",
  ],
  ["a payment", crud("/payments/{id}", object({ amount: integer }), thing), [], "money"],
  ["an event", made("grants", object({ amount: integer })), [], "records an event"],
  ["a message", { ...made("messages", input), "DELETE /messages/{id}": {} }, [], "once"],
  [
    "a relay",
    {
      "GET /relay/{route}": {},
      "POST /relay/{route}": { send: {}, status: 201 },
      "DELETE /relay/{route}": {},
    },
    [],
    "neither",
  ],
])("%s is no create", (_, operations, names, reason) => {
  const found = infer(operations);
  expect(found.names).toEqual(names);
  expect(found.operations?.create?.method).not.toBe("POST");
  if (!reason) return;
  const [{ kind, resource, text, entry }] = found.explanations.decisions;
  expect([kind, text]).toEqual(["left-out", expect.stringContaining(reason)]);
  const kept = infer(operations, { "x-terraform": { resources: { [resource]: entry } } });
  expect([kept.names, kept.diagnostics]).toEqual([[resource], []]);
});

const entry = object({ name: string, type: string });
const badge = object({ id: string, issuer: string });
const edits = array(object({ op: string, path: string }));

test.each([
  [
    "a key of two parts",
    {
      "POST /entries": { send: entry },
      "GET /entries/{e_name}/{e_type}": { reply: entry },
      "DELETE /entries/{e_name}/{e_type}": {},
    },
    { read: { line: "GET /entries/{name}/{type}" } },
  ],
  [
    "a delete that needs another field",
    {
      ...made("badges", badge),
      "GET /badges/{id}": { reply: badge },
      "DELETE /badges/{issuer}/{id}": {},
    },
    { delete: { line: "DELETE /badges/{issuer}/{id}" } },
  ],
  [
    "a list whose path ends in a parameter",
    { ...crud("/lamps/{room}/{id}", input, thing), "GET /lamps/{room}": { reply: array(thing) } },
    { read: { line: "GET /lamps/{room}/{id}" } },
  ],
  [
    "an envelope in the singular",
    crud(
      "/alarm_settings/{id}",
      object({ alarm_setting: thing }),
      object({ alarm_setting: thing }),
    ),
    { read: { envelope: ["alarm_setting"] }, create: { requestEnvelope: ["alarm_setting"] } },
  ],
  [
    "an envelope beside other objects",
    crud("/things/{id}", object({ data: input }), object({ data: thing, relationship: input })),
    { read: { envelope: ["data"] } },
  ],
  [
    "a JSON Patch in a field",
    {
      ...without(things, "PUT /things/{id}"),
      "PATCH /things/{id}": { send: object({ comment: string, patch: edits }) },
    },
    { update: { jsonPatch: true, requestEnvelope: ["patch"] } },
  ],
])("the requests for %s", (_, operations, expected) => {
  const { requests, diagnostics, names } = infer(operations);
  expect([names.length, diagnostics]).toEqual([1, []]);
  expect(requests).toMatchObject(expected);
});

test("a parent's id that the body also holds is written once", () => {
  const send = object({ name: string, project_id: string });
  const { attributes, requests } = infer(crud("/projects/{id}/things/{thing_id}", send, thing));
  expect(Object.keys(attributes).sort()).toEqual(["color", "id", "name", "project_id"]);
  expect(attributes.project_id).toMatchObject({ mode: "required", forceNew: true });
  expect(requests.create.line).toBe("POST /projects/{project_id}/things");
});

test("an id that the author chooses replaces, though the update repeats it", () => {
  expect(infer(crud("/things/{id}", thing, thing)).attributes.id.forceNew).toBe(true);
});

test("a parent's parameter that the body repeats in its metadata is sent from the one attribute", () => {
  const send = object({ name: string, metadata: object({ namespace: string, owner: string }) });
  const reply = object({ id: string, ...send.properties });
  const { provider, requests } = infer(crud("/namespaces/{namespace}/things/{id}", send, reply));
  expect(provider.resources.namespace_thing.attributes.metadata.type).toMatchObject({
    attributes: { namespace: { mode: "computed" }, owner: { mode: "optional" } },
  });
  expect(requests.create.fieldsFrom).toEqual({ "metadata.namespace": "namespace" });
});

test("a create whose body names no fields requires none", () => {
  const reply = object({ id: string, kind: string }, { required: ["id", "kind"] });
  const operations = without(crud("/things/{id}", { type: "object" }, reply), "PUT /things/{id}");
  expect(infer(operations).attributes).toMatchObject({
    id: { mode: "computed" },
    kind: { mode: "optional" },
  });
});

describe("a create that tells no id", () => {
  const silent = { ...things, "POST /things": { send: input, summary: "Add a thing" } };

  test("makes no resource", () => {
    expect(infer(silent).diagnostics).toMatchObject([{ code: "resource-left-out" }]);
  });

  test("is followed by a search for the name, if the collection shows that", () => {
    const { operations } = infer({ ...silent, "GET /things": { reply: array(thing) } });
    expect(operations.lookup).toMatchObject({ path: "/things", find: { name: "name" } });
  });
});

describe("an update for which the spec has no body", () => {
  const withPut = (put: object) =>
    infer({ ...things, "PUT /things/{id}": { summary: "Update a thing", ...put } });

  test("takes what the create does", () => {
    expect(withPut({}).attributes.color.forceNew).toBeUndefined();
  });

  test("leaves the resource out if it takes the fields in another way", () => {
    const { names, diagnostics } = withPut({ parameters: [{ name: "color", in: "query" }] });
    expect([names, diagnostics[0].message]).toEqual([[], expect.stringContaining("would destroy")]);
  });
});

test("an object that is read in a list keeps its key where a verb deletes it", () => {
  const { requests } = infer({
    ...without(things, "GET /things/{id}", "DELETE /things/{id}"),
    "GET /things": { reply: array(thing) },
    "POST /things/{id}/revoke": {},
  });
  expect(requests).toMatchObject({
    read: { find: { id: "id" } },
    delete: { line: "POST /things/{id}/revoke" },
  });
});

test("the DELETE of one's own account is never a destroy", () => {
  const singleton = (path: string) => ({
    [`GET ${path}`]: { reply: thing },
    [`PATCH ${path}`]: { send: input },
    [`DELETE ${path}`]: {},
  });
  expect(infer(singleton("/account")).operations.delete).toBeUndefined();
  expect(infer(singleton("/account/banner")).operations.delete).toBeDefined();
});

test("credentials and the caller that each operation requires are provider settings", () => {
  const parameters = ["X-Api-Key", "X-App-Secret", "X-Api-Version"].map((name) => ({
    name,
    in: "header",
    required: true,
    schema: string,
  }));
  const operations = Object.entries(things).map(([line, sketch]) => [
    line,
    { ...sketch, parameters },
  ]);
  const { provider, attributes } = infer(Object.fromEntries(operations));
  expect(Object.keys(attributes).sort()).toEqual(["color", "id", "name"]);
  expect(provider).toMatchObject({
    token: { in: "header", name: "X-Api-Key" },
    keys: { app_secret: { in: "header", name: "X-App-Secret" } },
    globals: { x_api_version: {} },
  });
});

test.each([
  ["PATCH", { color: string, gloss: string }, true],
  ["PUT", { color: string }, true],
  ["PUT", { color: string, gloss: string }, false],
])("a %s below the item that says Update and takes %j is used: %s", (method, fields, isUsed) => {
  const finish = {
    [`${method} /things/{id}/finish`]: { send: object(fields), summary: "Update the finish" },
  };
  const { attributes } = infer({ ...without(things, "PUT /things/{id}"), ...finish });
  expect(attributes.color.forceNew === undefined).toBe(isUsed);
});

test("a switch that an operation below the item requires is sent as false", () => {
  const send = object(
    { color: string, force: { type: "boolean" } },
    { required: ["color", "force"] },
  );
  const { operations } = infer({
    ...without(things, "PUT /things/{id}"),
    "POST /things/{id}/change": { send },
  });
  expect(operations.writes?.color.operation.fields).toEqual({ force: false });
});

describe("decisions", () => {
  const sized = object({ name: string, size: integer });
  const volumes = without(
    crud("/volumes/{id}", sized, object({ id: string, ...sized.properties })),
    "PUT /volumes/{id}",
  );
  const operations = {
    ...made("charges", object({ amount: integer })),
    ...crud("/things/{thing}", input, thing),
    ...volumes,
    "POST /volumes/{id}/convert": { send: object({ size: integer }) },
  };

  test("come worst first", () => {
    const { decisions } = infer(operations).explanations;
    expect(decisions.map(({ kind, resource }) => `${kind} ${resource}`)).toEqual([
      "replacement volume",
      "replacement volume",
      "key thing",
      "left-out charge",
    ]);
  });

  test.each([0, 1, 2, 3])("are settled by their entry (number %i)", (index) => {
    const before = infer(operations).explanations.decisions;
    const { resource, entry } = before[index];
    const after = infer(operations, { "x-terraform": { resources: { [resource]: entry } } });
    expect(after.explanations.decisions).toEqual(before.toSpliced(index, 1));
    expect(after.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  });
});
