import { describe, expect, test } from "vitest";
import type { Json } from "../../../support/index.js";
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

const inPath = (name: string, schema: object, description?: string) => [
  { name, in: "path", required: true, schema, description },
];
const withUpdate = (sketch: object) => ({
  ...things,
  "PUT /things/{id}": { send: input, ...sketch },
});
const reasons = (result: ReturnType<typeof infer>) => Object.values(result.unused).join("\n");

describe("secrets", () => {
  function sensitive(fields: object, more = {}) {
    const schema = object({ id: string, name: string, ...fields }, more);
    const { thing } = infer(crud("/things/{id}", schema, schema)).provider.resources;
    const walk = (attributes = {}) =>
      Object.entries<Json>(attributes).flatMap(([name, one]) => {
        if (one.writeOnly) return [];
        return one.sensitive ? [name] : walk(one.type.attributes).map((it) => `${name}.${it}`);
      });
    return walk(thing.attributes);
  }
  const open = { type: "object" };

  test.each([
    [{ accessCodes: object({ guest: string, label: string }) }, ["access_codes.guest"]],
    [{ secret: object({ name: string, scope: string, expiresAt: string }) }, []],
    [{ extra: { ...open, example: { login: { password: "x" } } } }, ["extra"]],
    [{ extra: { ...open, example: { size: "x" } } }, []],
    [{ source_connection_info: open }, ["source_connection_info"]],
    [{ psk: string, keys: array(string) }, ["keys", "psk"]],
    [{ keys: array(string) }, []],
    [{ wrap_kek: string, pairing_code: string, zip_code: string }, ["pairing_code", "wrap_kek"]],
    [{ headersVerification: { ...open, additionalProperties: string } }, ["headers_verification"]],
    [{ slug: { ...string, description: "The key in the signing link." } }, ["slug"]],
    [{ slug: { ...string, description: "The last part of the page's link." } }, []],
    [{ private: { ...string, description: "SSH private key." } }, ["private"]],
    [{ where: { ...string, description: "Path to the private key." } }, []],
    [{ key_file: { ...string, format: "byte" }, tls_key_file: string }, ["key_file"]],
    [{ primeP: string, email_auth_hash: string }, ["email_auth_hash", "prime_p"]],
    [{ passCode: string, cardNonce: string, nonce: string }, ["card_nonce", "pass_code"]],
    [{ credential: object({ params: open, type: string }) }, ["credential.params"]],
    [{ url: string, format: { ...string, enum: ["json", "slack"] } }, ["url"]],
    [{ apiKeyServerSide: string, apiKeyName: string }, ["api_key_server_side"]],
    [{ links: object({ invitation: string, next: string }) }, ["links.invitation"]],
  ])("%j hides %j", (fields, names) => {
    expect(sensitive(fields).sort()).toEqual(names);
  });

  test("the example of the enclosing object counts too", () => {
    expect(sensitive({ extra: open }, { example: { extra: { token: "x" } } })).toEqual(["extra"]);
  });
});

test.each([
  [{ id: integer }, { id: "optional" }],
  [{ id: string }, { id: "required" }],
  [
    { id: string, createdAt: string },
    { id: "optional", created_at: "optional" },
  ],
])("of %j, which a shared schema requires, the server may make some", (fields, modes) => {
  const required = ["name", ...Object.keys(fields)];
  const Thing = object({ name: string, ...fields }, { required });
  const shared = { $ref: "#/components/schemas/Thing" };
  const more = { components: { schemas: { Thing } } };
  const { attributes } = infer(crud("/things/{id}", shared, shared), more);
  const found = Object.entries<Json>(attributes).map(([name, { mode }]) => [name, mode]);
  expect(Object.fromEntries(found)).toEqual({ name: "required", ...modes });
});

test.each(["POST", "PUT"])("a %s that says Update and answers 201 creates nothing", (method) => {
  const { requests } = infer({
    ...without(things, "POST /things", "PUT /things/{id}"),
    [`${method} /things/{id}`]: { send: input, status: 201, summary: "Update a thing" },
  });
  expect(Object.keys(requests)).toEqual(["read", "update"]);
});

describe("what an update sends", () => {
  test.each([
    ["Only the fields provided will be updated.", "changed"],
    ["Any unspecified fields remain unchanged.", "changed"],
    ["Updates a thing.", undefined],
  ])("a PUT that says %j", (description, send) => {
    expect(infer(withUpdate({ description })).operations.send).toBe(send);
  });

  test.each([
    ["This is a complete replace.", undefined],
    ["Updates a thing.", "changed"],
  ])("a POST that says %j", (description, send) => {
    const post = { "POST /things/{id}": { send: input, description } };
    const { operations } = infer({ ...without(things, "PUT /things/{id}"), ...post });
    expect([operations.update.method, operations.send]).toEqual(["POST", send]);
  });
});

test.each(["*Create-Only* Its color.", "It cannot be modified using a PUT request."])(
  "a change of a field that says %j is refused",
  (description) => {
    const send = object({ name: string, color: { ...string, description } });
    const operations = crud("/things/{id}", send, thing);
    expect(infer(operations).attributes.color).toMatchObject({
      sentOn: "create",
      directsCreate: true,
    });
    const setter = { "POST /things/{id}/setColor": { send: object({ value: string }) } };
    expect(infer({ ...operations, ...setter }).attributes.color.changedBy).toBe(
      "POST /things/{id}/setColor",
    );
  },
);

describe("a take-over", () => {
  const update = { send: input, summary: "Update a thing" };
  const item = { "GET /thing/{id}": { reply: thing }, "PUT /thing/{id}": update };
  const receipt = object({ id: string, href: string });

  test("gives way to a plural sibling that creates", () => {
    const summary = { $ref: "#/components/schemas/Summary" };
    const operations = {
      ...item,
      "GET /things": { reply: summary },
      "GET /things/{date}": { reply: summary },
      "POST /things": { send: thing, reply: receipt, status: 201, summary: "Create a thing" },
    };
    const schemas = { Summary: object({ text: string }) };
    const { requests } = infer(operations, { components: { schemas } });
    expect(requests.create.line).toBe("POST /things");
  });

  test("gives way to a POST of the same noun and schema", () => {
    const send = { $ref: "#/components/schemas/Input" };
    const operations = {
      ...item,
      "PUT /thing/{id}": { ...update, send },
      "POST /shelves/{shelf}/thing": { send, reply: receipt },
    };
    const { requests } = infer(operations, { components: { schemas: { Input: input } } });
    expect(requests.create.line).toBe("POST /shelves/{shelf}/thing");
  });

  test("is left out if it requires a command", () => {
    const send = object({ action: string, color: string }, { required: ["action"] });
    const result = infer({ ...item, "PUT /thing/{id}": { ...update, send } });
    expect(reasons(result)).toContain('"action" is a command');
  });

  test("is left out if the read takes a name and the update a number", () => {
    const reading = (description: string) =>
      infer({
        "GET /thing/{id}": { reply: thing, parameters: inPath("id", string, description) },
        "PUT /thing/{id}": { ...update, parameters: inPath("id", integer) },
      });
    expect(reasons(reading("The thing's name."))).toContain("takes a name where");
    expect(reading("Its name or id.").names).toEqual(["thing"]);
  });

  test("is left out if its elements could not be told apart", () => {
    const row = { value: string, flag: object({ flagId: integer }) };
    const result = infer({
      "GET /values": { reply: object({ owner: string, rows: array(object(row)) }) },
      "PUT /values": { send: object({ rows: array(object({ flagId: integer, value: string })) }) },
    });
    expect(reasons(result)).toContain("lacks the ids of the elements");
  });
});

test("a bare UUID is not a key that is a number", () => {
  const parameters = inPath("id", integer);
  const replying = (reply: object) =>
    infer({
      "POST /things": { send: input, reply },
      "GET /things/{id}": { reply: object({ ...thing.properties, id: integer }), parameters },
      "DELETE /things/{id}": { parameters },
    });
  expect(replying(integer).requests.create.returns).toEqual({ id: [] });
  expect(reasons(replying({ ...string, format: "uuid" }))).toContain("is not in the request or");
});

test("{thing_uid} is the uid that only the create tells", () => {
  const { requests } = infer({
    ...crud("/things/{thing_uid}", input, thing),
    "POST /things": { send: input, reply: object({ id: string, uid: string, name: string }) },
  });
  expect(requests.read.line).toBe("GET /things/{uid}");
});

test("a resource is left out if each call must be signed", () => {
  const securitySchemes = {
    signed: { type: "http", scheme: "hmac-sha256" },
    plain: { type: "http", scheme: "bearer" },
  };
  const secured = (...security: object[]) =>
    infer(things, { security, components: { securitySchemes } });
  expect(reasons(secured({ signed: [] }))).toContain("needs a new signature");
  expect(secured({ signed: [] }, { plain: [] }).names).toEqual(["thing"]);
});

test("a read that says it may give nothing is gone when it does", () => {
  const goneWith = (summary: string) =>
    infer({ "GET /settings": { reply: input, summary }, "PUT /settings": { send: input } })
      .operations.gone;
  expect(goneWith("Gets the settings, or nothing if there are none.")).toEqual({ empty: true });
  expect(goneWith("Gets the settings.")).toBeUndefined();
});

test("fields that the create's body calls generated are computed", () => {
  const schema = object({ ...thing.properties, serial: string }, { required: ["id", "serial"] });
  const modes = (sendDescription: string) => {
    const create = { send: schema, reply: schema, sendDescription };
    const { attributes } = infer({
      ...crud("/things/{id}", schema, schema),
      "POST /things": create,
    });
    return [attributes.id.mode, attributes.serial.mode];
  };
  const text = "Note that id and serial are generated by the server";
  expect(modes(text)).toEqual(["computed", "computed"]);
  expect(modes(`${text} if they are empty`)).toEqual(["required", "required"]);
});
