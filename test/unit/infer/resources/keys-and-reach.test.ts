import { describe, expect, test } from "vitest";
import { checkNeeded } from "../../../../src/runtime/lifecycle/plan-resource.js";
import { array, crud, infer, input, object, string, thing, things, without } from "./support.js";

const query = (name: string, required = false) => ({ name, in: "query", required, schema: string });
const described = (description: string) => ({ ...string, description });

describe("a secret", () => {
  const hidden = (path: string, sent: object, shown: object = {}) => {
    const reply = object({ id: string, ...sent, ...shown });
    const { attributes } = infer(crud(path, object({ name: string, ...sent }), reply));
    return Object.keys({ ...sent, ...shown }).filter((name) => attributes[name].sensitive);
  };

  test("may be a bare key", () => {
    expect(hidden("/things/{id}", {}, { key: string })).toEqual(["key"]);
    expect(hidden("/apikeys/{id}", { key: string })).toEqual(["key"]);
    expect(hidden("/sshkeys/{id}", {}, { key: string })).toEqual([]);
    expect(hidden("/things/{id}", {}, { session_id: string })).toEqual(["session_id"]);
    expect(hidden("/clients/{id}", { key: string })).toEqual(["key"]);
    expect(hidden("/things/{id}", { key: described("The license key.") })).toEqual(["key"]);
    expect(hidden("/things/{id}", { key: string })).toEqual([]);
    expect(hidden("/clients/{id}", { key: string, value: string })).toEqual([]);
  });

  test("may be a variable's value, a value of a secret kind, or a link", () => {
    const kind = { ...string, enum: ["TEXT", "CONCEALED"] };
    expect(hidden("/variables/{id}", { key: string, value: string })).toEqual(["value"]);
    expect(hidden("/things/{id}", { kind, value: string })).toEqual(["value"]);
    expect(hidden("/things/{id}", { environment: array(string) })).toEqual(["environment"]);
    const links = { login_link: string, file_url: described("A signed URL."), home_url: string };
    expect(hidden("/things/{id}", {}, links)).toEqual(["login_link", "file_url"]);
  });

  test("may be marked by any extension, or be the private part of a JSON Web Key", () => {
    const marks = { a: { ...string, "x-encrypted": true }, b: { ...string, "x-not-secret": true } };
    expect(hidden("/things/{id}", { ...marks, c: { ...string, "x-secret": false } })).toEqual([
      "a",
    ]);
    expect(hidden("/things/{id}", { kty: string, n: string, d: string })).toEqual(["d"]);
    expect(hidden("/things/{id}", { n: string, d: string })).toEqual([]);
  });

  test("may be the open settings of a connection, or be told by a description", () => {
    const config = { type: "object" };
    expect(hidden("/connectors/{id}", { config })).toEqual(["config"]);
    expect(hidden("/things/{id}", { config })).toEqual([]);
    const data = { ...config, description: "The authentication data." };
    expect(hidden("/things/{id}", { data })).toEqual(["data"]);
    expect(hidden("/things/{id}", { client_auth: config })).toEqual(["client_auth"]);
    const headers = described("Pairs such as `authorization=Bearer abc`.");
    expect(hidden("/things/{id}", { headers })).toEqual(["headers"]);
    const drop = described("Whether to drop the secret.");
    expect(hidden("/things/{id}", { value: string, drop })).toEqual(["value"]);
  });

  test("may have an ending that says how it is written, or be a person's number", () => {
    const fields = { token_value: string, private_key_pkcs8: string, passport_number: string };
    const harmless = { token_label: string, password_length: string };
    expect(hidden("/things/{id}", { ...fields, ...harmless })).toEqual(Object.keys(fields));
    expect(hidden("/things/{id}", { number: string, cvv: string })).toEqual(["number", "cvv"]);
    expect(hidden("/things/{id}", {}, { invite_accept_url: string })).toEqual([
      "invite_accept_url",
    ]);
  });
});

test("a singleton does not use a DELETE that removes everything unless it is told a name", () => {
  const deleteOf = (parameters: object[], ofPut: object[] = []) =>
    infer({
      "GET /banner": { reply: input },
      "PUT /banner": { send: input, parameters: ofPut },
      "DELETE /banner": { parameters },
    }).requests.delete?.line;
  expect(deleteOf([query("deviceId")])).toBeUndefined();
  expect(deleteOf([query("force")])).toBe("DELETE /banner");
  expect(deleteOf([query("teamId")], [query("teamId")])).toBe("DELETE /banner");
});

test("a GET that only redirects reads nothing", () => {
  const { names, unused } = infer({ "GET /jump": { status: 302 }, "PUT /jump": { send: input } });
  expect([names, unused["PUT /jump"]]).toEqual([[], expect.stringContaining("only redirects")]);
});

test("an order that can only be cancelled is left out", () => {
  const send = object({ name: string, recipient: string });
  const orders = crud("/orders/{id}", send, object({ id: string, ...send.properties }));
  expect(infer(without(orders, "PUT /orders/{id}")).names).toEqual([]);
});

test("a plan refuses to replace what holds data for the password that it began with", () => {
  const change = (summary: string) => () => {
    const { attributes } = infer({
      "POST /things": { send: object({ name: string, password: string }), reply: thing },
      "GET /things/{id}": { reply: thing },
      "DELETE /things/{id}": { summary },
    }).provider.resources.thing;
    checkNeeded(attributes, [["password"], ["password_wo_version"]]);
  };
  expect(change("Delete a database")).toThrow("it may hold data");
  expect(change("Delete a thing and all of its rows")).toThrow("it may hold data");
  expect(change("Delete a thing")).not.toThrow();
});

test("an update mask may be a list", () => {
  const send = object({ ...input.properties, FieldsToUpdate: array(string) });
  const { requests, attributes } = infer({ ...things, "PUT /things/{id}": { send } });
  expect(requests.update.updateMask).toEqual({ field: ["FieldsToUpdate"], isList: true });
  expect(attributes).not.toHaveProperty("fields_to_update");
});

test.each(["id", "name"])("new_name in an update renames an object at {%s}", (key) => {
  const path = `/things/{${key}}`;
  const { attributes } = infer({
    ...without(crud(path, input, thing), `PUT ${path}`),
    [`PATCH ${path}`]: { send: object({ new_name: string, color: string }) },
  });
  expect(attributes.name.updatePath).toEqual(["new_name"]);
  expect(attributes.name.forceNew).toBeUndefined();
  expect(attributes).not.toHaveProperty("new_name");
});

test("the id in a create's query is the key of an object that has only a name", () => {
  const send = object({ name: string, color: string });
  const { attributes, requests } = infer({
    ...crud("/things/{thing}", send, send),
    "POST /things": { send, reply: send, parameters: [query("thingId")] },
  });
  expect(attributes.thing_id).toMatchObject({ mode: "required", forceNew: true });
  expect(attributes.name.mode).toBe("computed");
  expect(requests.create.query).toEqual({ thingId: "thing_id" });
  expect(requests.delete.line).toBe("DELETE /things/{thing_id}");
});

test.each([
  ["The id of the user", "user_id"],
  ["The id of the member", "id"],
])("the key of a link that is described as %j is %s", (description, key) => {
  const reply = object({ id: string, user_id: string });
  const parameters = [{ name: "id", in: "path", required: true, schema: string, description }];
  const { requests } = infer({
    "POST /members": { send: object({ user_id: string }), reply },
    "GET /members": { reply: array(reply) },
    "DELETE /members/{id}": { parameters },
  });
  expect(requests.delete.line).toBe(`DELETE /members/{${key}}`);
});

test("a plan refuses to replace an object for the state that it began in", () => {
  const active = { type: "boolean" };
  const reply = object({ ...thing.properties, active });
  const { attributes } = infer({
    ...crud("/things/{id}", input, reply),
    "POST /things": { send: object({ ...input.properties, active }), reply },
  }).provider.resources.thing;
  expect(() => checkNeeded(attributes, [["active"]])).toThrow("would destroy the object");
});

test("a POST that adds to what is edited below it updates no singleton", () => {
  const { names } = infer({
    "GET /replies": { reply: input },
    "POST /replies": { send: input, reply: input, status: 200, summary: "Create a reply" },
    "PUT /replies/{id}": { send: input },
  });
  expect(names).toEqual([]);
});

test("a POST that only begins something is left out", () => {
  const reply = object({ id: string, status: string });
  const namesOf = (summary: string) =>
    infer({
      "POST /things": { reply, summary },
      "GET /things/{id}": { reply },
      "DELETE /things/{id}": {},
    }).names;
  expect([namesOf("Begin a scan"), namesOf("Create a thing")]).toEqual([[], ["thing"]]);
});

test("a variable is open where secrets have their own path", () => {
  const send = object({ name: string, value: string });
  const variables = crud("/variables/{name}", send, send);
  expect(infer({ ...variables, "GET /secrets": {} }).attributes.value.sensitive).toBeUndefined();
});

test("a parent's parameter is hidden if its schema calls it an API key", () => {
  const parameters = [
    { name: "key", in: "path", required: true, schema: described("Your API key.") },
  ];
  const all = Object.entries(crud("/keys/{key}/things/{id}", input, thing));
  const { attributes } = infer(
    Object.fromEntries(all.map(([line, one]) => [line, { ...one, parameters }])),
  );
  expect(attributes.key.sensitive).toBe(true);
});

test("a POST that adds what a DELETE removes by an optional id makes no singleton", () => {
  const { names } = infer({
    "GET /stream": { reply: thing },
    "POST /stream": { send: input, reply: thing, summary: "Create a stream" },
    "PUT /stream": { send: input },
    "DELETE /stream": { parameters: [query("stream_id")] },
  });
  expect(names).toEqual([]);
});

test("a bare noun is the slug of an object that has one", () => {
  const reply = object({ name: string, slug: string });
  expect(infer(crud("/teams/{team}", input, reply)).requests.read.line).toBe("GET /teams/{slug}");
});

test("the id in a create's reply is not the name that was sent", () => {
  const { requests } = infer({
    ...crud("/things/{name_or_id}", input, thing),
    "POST /things": { send: input, reply: object({ id: string }) },
  });
  expect([requests.read.line, requests.create.returns]).toEqual(["GET /things/{name}", undefined]);
});

test("a message to a recipient is left out, though it can be edited until it is sent", () => {
  const send = object({ to: string, text: string });
  const reply = object({ id: string, ...send.properties });
  expect(infer(crud("/messages/{id}", send, reply)).names).toEqual([]);
});
