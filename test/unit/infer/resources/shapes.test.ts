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

const FORM = "application/x-www-form-urlencoded";
const edits = array(object({ op: string, path: string, value: {} }));
const noUpdate = without(things, "PUT /things/{id}");

describe("the field that holds the item's parameter", () => {
  test.each([
    ["thingId", { id: integer }, "id"],
    ["thing_name", { id: integer }, "name"],
    ["index", { id: integer, number: integer }, "number"],
    ["id", { thing_id: string, owner_id: string }, "thing_id"],
    ["pk", { id: integer }, "id"],
    ["id", { identifier: string }, "identifier"],
    ["thingNumber", { id: integer }, "id"],
    ["identifier", { uuid: string }, "uuid"],
    ["Sid", { account_sid: string, sid: string }, "sid"],
    ["uid", { metadata: object({ uid: string }) }, "metadata.uid"],
    ["thingid", { links: array(object({ id: integer })) }, "id"],
  ])("{%s} among %j is %s", (parameter, fields, key) => {
    const reply = object({ name: string, ...fields });
    const { requests } = infer(crud(`/things/{${parameter}}`, input, reply));
    expect(requests.read.line).toBe(`GET /things/{${key}}`);
  });

  test("is text where the spec gives it no type", () => {
    expect(infer(crud("/things/{id}", input, object({ id: {} }))).attributes.id.kind).toBe(
      "string",
    );
  });

  test("stays computed where only the update repeats it", () => {
    const { attributes } = infer({ ...things, "PUT /things/{id}": { send: thing } });
    expect(attributes.id).toMatchObject({ mode: "computed", sentOn: "update" });
  });

  test("is marked as a guess", () => {
    const { guesses } = infer(crud("/things/{thingId}", input, thing));
    expect(guesses.map(({ text }) => text)).toEqual(['"id" holds the parameter {thingId}.']);
  });
});

test.each([
  ["data", object({ data: thing, meta: object({ took: integer }) }), ["data"]],
  ["result", object({ success: {}, errors: array(string), result: thing }), ["result"]],
  ["the noun", object({ thing }), ["thing"]],
  ["two levels", object({ data: object({ thing }) }), ["data", "thing"]],
  ["nothing, beside an id", object({ id: string, data: input }), undefined],
])("the envelope is %s", (_, reply, envelope) => {
  const { requests } = infer(crud("/things/{id}", input, reply));
  expect([requests.create.envelope, requests.read.envelope]).toEqual([envelope, envelope]);
});

const jsonApi = object({ type: { const: "thing" }, attributes: input });
const membership = object({ id: string, user: thing });
const batch = object({ items: array(thing) });

test.each([
  [
    "a batch create",
    { ...things, "POST /things": { send: batch, reply: batch } },
    { create: { requestEnvelope: ["items", 0], envelope: ["items", 0] } },
  ],
  [
    "JSON:API",
    crud(
      "/things/{id}",
      object({ data: jsonApi }),
      object({ data: { allOf: [jsonApi, object({ id: string })] } }),
    ),
    {
      create: { requestEnvelope: ["data"], fields: { "data.type": "thing" } },
      update: { fields: { "data.type": "thing" }, fieldsFrom: { "data.id": "id" } },
    },
  ],
  [
    "a create that answers with no body",
    { ...things, "POST /things": { send: input, status: 201 } },
    { read: { line: "GET /things/{id}" } },
  ],
  [
    "a create that names the id otherwise",
    { ...things, "POST /things": { send: input, reply: object({ thingId: string }) } },
    { create: { returns: { id: ["thingId"] } } },
  ],
  [
    "a create that answers with the bare id",
    { ...things, "POST /things": { send: input, reply: string } },
    { create: { returns: { id: [] } } },
  ],
  [
    "a create at another path",
    {
      ...without(things, "POST /things"),
      "POST /orgs/{org}/things": {
        send: input,
        reply: {
          $ref: "#/paths/~1things~1{id}/get/responses/200/content/application~1json/schema",
        },
      },
    },
    { create: { line: "POST /orgs/{org}/things" }, read: { line: "GET /things/{id}" } },
  ],
  [
    "writes in the plural, and a read in the singular",
    {
      ...without(things, "GET /things/{id}"),
      "POST /things": { send: input, status: 201 },
      "GET /thing/{id}": { reply: thing },
    },
    { update: { line: "PUT /things/{id}" }, delete: { line: "DELETE /things/{id}" } },
  ],
  [
    "a create by PUT on the collection",
    { ...without(noUpdate, "POST /things"), "PUT /things": { send: input, reply: thing } },
    { create: { line: "PUT /things" } },
  ],
  [
    "a create by PUT on the item",
    without(crud("/things/{name}", input, thing), "POST /things"),
    { create: { line: "PUT /things/{name}" }, update: { line: "PUT /things/{name}" } },
  ],
  [
    "an update by POST",
    { ...noUpdate, "POST /things/{id}": { send: input } },
    { update: { line: "POST /things/{id}" } },
  ],
  [
    "an update by PUT on the collection",
    { ...noUpdate, "PUT /things": { send: thing } },
    { update: { line: "PUT /things", fieldsFrom: { id: "id" } } },
  ],
  [
    "a JSON Patch",
    {
      ...noUpdate,
      "PATCH /things/{id}": { send: edits, mediaType: "application/json-patch+json" },
    },
    { update: { jsonPatch: true, mediaType: "application/json-patch+json" } },
  ],
  [
    "a JSON Patch sent as plain JSON",
    { ...noUpdate, "PATCH /things/{id}": { send: edits } },
    { update: { jsonPatch: true } },
  ],
  [
    "a PUT beside a JSON Patch",
    { ...things, "PATCH /things/{id}": { send: edits } },
    { update: { line: "PUT /things/{id}" } },
  ],
  [
    "a delete by POST",
    { ...without(things, "DELETE /things/{id}"), "POST /things/{id}/delete": {} },
    { delete: { line: "POST /things/{id}/delete", mediaType: false } },
  ],
  [
    "no item GET",
    { ...without(things, "GET /things/{id}"), "GET /things": { reply: batch } },
    { read: { line: "GET /things", envelope: ["items"], find: { id: "id" } } },
  ],
  [
    "no item GET and no delete",
    {
      ...without(things, "GET /things/{id}", "DELETE /things/{id}"),
      "GET /things": { reply: batch },
    },
    { read: { find: { id: "id" } } },
  ],
  [
    "a singleton that POST updates",
    { "GET /settings": { reply: input }, "POST /settings": { send: input, reply: input } },
    { update: { line: "POST /settings" } },
  ],
  [
    "a singleton in an envelope that is not described",
    {
      "GET /settings": { reply: object({ result: { type: "object" } }) },
      "PUT /settings": { send: input },
    },
    { read: { envelope: ["result"] }, update: { line: "PUT /settings" } },
  ],
  [
    "an association",
    { "GET /stars/{repo}": {}, "PUT /stars/{repo}": {}, "DELETE /stars/{repo}": {} },
    { create: { mediaType: false }, read: { bodiless: true } },
  ],
  [
    "a flat form",
    {
      ...things,
      "POST /things": { send: object({ tags: array(string) }), reply: thing, mediaType: FORM },
    },
    { create: { mediaType: FORM, formLists: "repeat" } },
  ],
  [
    "a form that joins its lists",
    {
      ...things,
      "POST /things": {
        send: object({ tags: array(string) }),
        reply: thing,
        mediaType: FORM,
        encoding: { tags: { explode: false } },
      },
    },
    { create: { encoding: { tags: { style: "form" } } } },
  ],
  [
    "paths that end otherwise, and name a parameter otherwise",
    {
      "POST /orgs/{o}/things/": things["POST /things"],
      "GET /orgs/{org}/things/{id}.json": { reply: thing },
      "DELETE /orgs/{x}/things/{y}": {},
    },
    {
      create: { line: "POST /orgs/{org}/things/" },
      read: { line: "GET /orgs/{org}/things/{id}.json" },
      delete: { line: "DELETE /orgs/{org}/things/{id}" },
    },
  ],
  [
    "required parameters, and a delete with a body",
    {
      ...things,
      "DELETE /things/{id}": {
        send: object({ name: string }, { required: ["name"] }),
        parameters: [
          { name: "X-Tenant", in: "header", required: true, schema: string },
          { name: "format", in: "query", required: true, schema: { enum: ["json"] } },
        ],
      },
    },
    {
      delete: {
        headers: { "X-Tenant": "x_tenant" },
        query: { format: { value: "json" } },
        fieldsFrom: { name: "name" },
      },
    },
  ],
  [
    "a key that create takes in its query",
    {
      ...crud("/things/{ref}", input, input),
      "POST /things": { send: input, parameters: [{ name: "ref", in: "query", required: true }] },
    },
    { create: { query: { ref: "ref" } }, read: { line: "GET /things/{ref}" } },
  ],
  [
    "a member that is added by its id",
    {
      "GET /members": { reply: array(thing) },
      "POST /members": { send: object({ user_id: string }) },
      "DELETE /members/{user_id}": {},
    },
    { read: { find: { id: "user_id" } }, delete: { line: "DELETE /members/{user_id}" } },
  ],
  [
    "a membership that has an id of its own",
    crud("/members/{user_id}", object({ user_id: string }), membership),
    { read: { line: "GET /members/{user_id}" } },
  ],
  [
    "such a membership in a list",
    {
      "GET /members": { reply: array(membership) },
      "POST /members": { send: object({ user_id: string }), reply: membership },
      "DELETE /members/{user_id}": {},
    },
    { read: { find: { "user.id": "user_id" } }, delete: { line: "DELETE /members/{user_id}" } },
  ],
  [
    "a create that sends bare text, which is no key",
    { ...noUpdate, "POST /things": { send: string, status: 201 } },
    { read: { line: "GET /things/{id}" } },
  ],
  [
    "a write that answers with the object under another name",
    {
      "GET /links/{id}": { reply: object({ result: object({ link: { type: "object" } }) }) },
      "PUT /links/{id}": {
        send: input,
        reply: object({ result: object({ modified: {}, modified_link: { type: "object" } }) }),
      },
    },
    { read: { envelope: ["result", "link"] }, update: { envelope: ["result", "modified_link"] } },
  ],
  [
    "a request that wraps the object in the name of one of its fields",
    { "GET /mode": { reply: thing }, "PUT /mode": { send: object({ color: thing }) } },
    { update: { requestEnvelope: ["color"] } },
  ],
])("the requests for %s", (_, operations, expected) => {
  const { requests, diagnostics } = infer(operations);
  expect(diagnostics).toEqual([]);
  expect(requests).toMatchObject(expected);
});

test("a write's reply is not unwrapped where the same reply to a read is not", () => {
  const reply = object({ data: thing });
  const send = object({ data: input, dry_run: string });
  const { requests, attributes } = infer({ "GET /it": { reply }, "PUT /it": { send, reply } });
  expect(attributes.data.mode).toBe("optional");
  expect([requests.read.envelope, requests.update.envelope]).toEqual([undefined, undefined]);
});

test("a list of other objects is no batch of one because they have an id too", () => {
  const send = array(object({ id: string, key: string, value: string }));
  const { requests } = infer({
    ...without(things, "POST /things"),
    "PUT /things/{id}": { send, status: 201 },
  });
  expect(requests.create).toEqual({ line: "PUT /things/{id}" });
});

test.each([
  [input, { when: { path: ["deleted"], values: [true] } }],
  [object({ name: string, deleted: { type: "boolean" } }), undefined],
])("a deleted flag means gone, unless a request sets it (row %#)", (send, gone) => {
  const reply = { anyOf: [thing, object({ id: string, deleted: { enum: [true] } })] };
  const { provider } = infer(crud("/things/{id}", send, reply));
  expect(provider.resources.thing.operations.gone).toEqual(gone);
});

test("a read that may answer 204 in place of the object accepts that", () => {
  const { provider } = infer({ ...things, "GET /things/{id}": { reply: thing, status: 204 } });
  expect(provider.resources.thing.operations.read.bodiless).toBe(true);
});

test("with no update, a change replaces; with a JSON Patch it does not", () => {
  expect(infer(noUpdate).attributes.color.forceNew).toBe(true);
  const patched = infer({ ...noUpdate, "PATCH /things/{id}": { send: edits } });
  expect(patched.attributes.color).toEqual({ mode: "optional", kind: "string" });
});

test("a field that replies spell in another case is one attribute", () => {
  const reply = object({ id: string, friendly_name: string });
  expect(infer(crud("/things/{id}", object({ FriendlyName: string }), reply)).attributes).toEqual({
    id: { mode: "computed", kind: "string", stable: true },
    friendly_name: {
      mode: "optional",
      kind: "string",
      wire: "FriendlyName",
      readFrom: ["friendly_name"],
    },
  });
});

test("a number that may be an object's id or its number is not read back", () => {
  const reply = object({ id: string, issue: object({ id: integer, number: integer }) });
  const { attributes } = infer(crud("/things/{id}", object({ issue: integer }), reply));
  expect(attributes.issue).toEqual({ mode: "optional", kind: "number", returned: false });
});

test.each([
  ["Thing", ["id", "name", "color"], []],
  ["Lost", [], ["dangling-ref"]],
])("a media type may be a $ref, as in OpenAPI 3.2: %s", (name, attributes, codes) => {
  const content = { "application/json": { $ref: `#/components/mediaTypes/${name}` } };
  const responses = { 200: { content } };
  const paths = {
    "/things": { post: { requestBody: { content }, responses } },
    "/things/{id}": { get: { responses }, delete: {} },
  };
  const found = infer({}, { paths, components: { mediaTypes: { Thing: { schema: thing } } } });
  expect(Object.keys(found.attributes)).toEqual(attributes);
  expect(found.diagnostics.map(({ code }) => code)).toEqual(codes);
});
