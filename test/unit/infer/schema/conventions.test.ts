import { describe, expect, test } from "vitest";
import { describedPrefix } from "../../../../src/generator/infer/access/described-prefix.js";
import { sampleAttributes } from "../../../../src/generator/samples/index.js";
import { crud, infer as inferSpec, thing } from "../resources/support.js";
import { array, infer, inferOne, integer, object, ref, string } from "./support.js";

const described = (description: string) => ({ ...string, description });

describe("a description", () => {
  test.each([
    ["Populated by the system. Read-only.", "a computed string sentOn=update"],
    ["[Output Only] The state.", "a computed string sentOn=update"],
    ["The time in milliseconds (read only)", "a computed string sentOn=update"],
    ["Immutable. The key.", "a optional string forceNew"],
    ["The size. This cannot be changed once the cluster is created.", "a optional string forceNew"],
    ["Read Only after creation.", "a optional string forceNew"],
    ["Required. The role.", "a required string"],
    ["Input only. The seed.", "a optional string returned=false"],
  ])("%s", (text, line) => expect(inferOne(described(text)).lines).toEqual([line]));

  test.each([
    "Whether the volume is read-only.",
    "Mounts it as read only.",
    "This field is read-only and no changes will be made to the claim.",
    "The owner. Read-only. Can be set by administrators.",
    "The seller (readonly, except on create)",
    "Reserved keys start with an underscore and are immutable.",
    "This field cannot be changed unless the type changes too.",
    "This field cannot be updated once set.",
    "Cannot be updated. To change it, use the move endpoint.",
    "Required if the type is webhook.",
    "Required. Defaults to the project's region.",
  ])("%s says nothing sure", (text) => {
    expect(inferOne(described(text)).lines).toEqual(["a optional string"]);
  });

  test("makes nothing in a template replace, and nothing computed that picks an object", () => {
    const fixed = described("Cannot be updated.");
    const template = object({ image: fixed, name: described("Read-only.") });
    const { lines } = infer({
      all: object({ spec: object({ image: fixed, template }), zone_id: described("Read-only.") }),
    });
    expect(lines.filter((line) => /forceNew|computed/.test(line))).toEqual([
      "spec.image optional string forceNew",
    ]);
  });

  test.each([
    ["Read-only.", { computed: false }],
    ["Immutable.", { forceNew: false }],
    ["Required.", { required: false }],
  ])("%s gives way to the author", (text, a) => {
    expect(inferOne(described(text), { overrides: { a } }).lines).toEqual(["a optional string"]);
  });

  test("names the siblings that a field follows", () => {
    const body = object({
      type: string,
      port: integer,
      target: described("If this is not specified, the value of the 'port' field is used."),
      surge: described("Present only if StrategyType = Rolling."),
      user: described("User is a deprecated alias for userName."),
      userName: string,
    });
    const { attributes } = inferSpec(crud("/things/{type}", body, body));
    const follows = ["target", "surge", "user", "user_name"].map((one) => attributes[one].follows);
    expect(follows).toEqual([["port"], ["type"], ["user_name"], ["user"]]);
  });

  test.each([
    ["Written as `Key key=<SECRET>`", "Key key="],
    ["Send Authorization: Bearer {token}", "Bearer "],
    ['Tokens must be prepended with "token" and a space.', "token "],
    ["Bearer Token authentication", "Bearer "],
    ['Authorization: Token token="<a>", credential="<b>"', undefined],
    ["Get your key under `Settings <https://example.test>`.", undefined],
  ])("%s gives the token's prefix", (text, prefix) => expect(describedPrefix(text)).toBe(prefix));
});

describe("an extension or a format", () => {
  test.each([
    [{ "x-ms-mutability": ["create", "read"] }, "a optional string forceNew"],
    [{ "x-ms-mutability": ["read"] }, "a computed string sentOn=update"],
    [{ "x-ms-mutability": ["create", "update"] }, "a optional string returned=false"],
    [{ "x-ms-secret": true }, "a optional string sensitive"],
  ])("%j", (more, line) => expect(inferOne({ ...string, ...more }).lines).toEqual([line]));

  const port = object({ port: integer, at: object({ host: string }) });
  test.each([
    [array(port, { "x-kubernetes-list-map-keys": ["port"] }), ["port"]],
    [array(port, { "x-ms-identifiers": ["/at/host"] }), ["at.host"]],
    [array(string, { "x-kubernetes-list-type": "set" }), []],
    [array(port, { "x-ms-identifiers": [] }), undefined],
    [array(port, { "x-ms-identifiers": ["missing"] }), undefined],
    [array(port, { "x-ms-identifiers": ["port"], description: "Tried in order." }), undefined],
  ])("gives keys that can work: %#", (schema, keys) => {
    const { type, codes } = inferOne(schema);
    expect([type("a").identity?.keys, codes]).toEqual([keys, []]);
  });

  test("makes a number or a name one string", () => {
    const schema = { "x-kubernetes-int-or-string": true, anyOf: [integer, string] };
    expect(inferOne(schema).type("a")).toMatchObject({ kind: "string", intOrString: true });
  });

  test.each([
    [{}, "PT1H"],
    [{ default: 60 }, "1h"],
  ])("compares durations, and writes them as the spec does: %j", (more, sample) => {
    const ttl = { ...string, format: "duration" };
    const body = object({ id: string, ttl, age: { ...ttl, ...more } }, { required: ["ttl"] });
    const { attributes } = inferSpec(crud("/things/{id}", body, body)).provider.resources.thing;
    expect(attributes.ttl.type.normalize).toEqual([{ kind: "plain", name: "duration" }]);
    expect(sampleAttributes(attributes).ttl).toBe(sample);
  });

  test("of a kind gives the constants and the server's fields", () => {
    const metadata = object({ name: string, managedFields: array(string) });
    const kind = { "x-kubernetes-group-version-kind": [{ group: "a", version: "v1", kind: "B" }] };
    const all = object({ apiVersion: string, kind: string, metadata, status: string }, kind);
    expect(infer({ all }).lines).toEqual([
      "api_version carried json constant=a/v1 wire=apiVersion",
      "kind carried json constant=B",
      "metadata required object",
      "metadata.name required string forceNew",
      "metadata.managed_fields carried json wire=managedFields",
      "status computed string sentOn=update",
    ]);
  });
});

describe("JSON:API", () => {
  const resource = (attributes: object) =>
    object({
      id: { ...string, readOnly: true },
      type: { ...string, enum: ["ledger"] },
      attributes: object(attributes, { required: ["title"] }),
    });

  test("has its attributes at the top, also one that only a create shows", () => {
    const body = resource({ title: string, id: string });
    const created = resource({ title: string, secret: string });
    expect(infer({ create: body, read: body, created }).lines).toEqual([
      "id computed string",
      "type carried json constant=ledger sentOn=create",
      "title required string forceNew sentOn=create wirePath=attributes,title",
      "attributes_id optional string forceNew sentOn=create wire=id wirePath=attributes,id",
      "secret computed string returned=false sensitive wirePath=attributes,secret",
    ]);
  });

  test("stays nested where the author has an entry for the whole", () => {
    const { lines } = infer({ all: resource({ title: string }), overrides: { attributes: {} } });
    expect(lines).toContain("attributes.title required string");
  });
});

describe("a slip in a spec", () => {
  test("a choice of texts that calls itself an object is a string", () => {
    const oneOf = [["north"], ["east"]].map((values) => ({ ...string, enum: values }));
    const { type } = inferOne({ type: "object", oneOf });
    expect(type("a")).toMatchObject({ kind: "string", enum: ["north", "east"] });
  });

  test("another spelling in the update is the same attribute", () => {
    const named = object({ name: string });
    expect(infer({ all: named, update: object({ Name: string }) }).lines).toEqual([
      "name optional string updatePath=Name",
    ]);
  });

  test("a reference can be written, and a subtype's own type is sent", () => {
    const readOnly = { ...string, readOnly: true };
    const own = { type: { ...string, enum: ["pen"] }, keeper: ref("Link") };
    const { lines } = infer({
      all: { allOf: [ref("Base"), object(own, { required: ["type", "keeper"] })] },
      schemas: {
        Base: object({ id: readOnly, type: readOnly }),
        Link: { allOf: [ref("Base"), { required: ["id", "type"] }] },
      },
    });
    expect(lines).toEqual([
      "id computed string",
      "type carried json constant=pen",
      "keeper required object",
      "keeper.id required string",
      "keeper.type required string",
    ]);
  });
});

describe("a parameter of nearly every path", () => {
  const below = (prefix: string) =>
    Object.assign(
      {},
      ...["as", "bs", "cs"].map((one) => crud(`${prefix}/${one}/{id}`, thing, thing)),
    );
  const globals = (operations, more?) =>
    Object.keys(inferSpec(operations, more).provider.globals ?? {});

  test("is a setting if it is the version or the tenant", () => {
    const operations = below("/{apiVersion}/accounts/{accountId}");
    expect(globals(operations)).toEqual(["api_version", "account_id"]);
    expect(inferSpec(operations).requests.read.line).toBe(
      "GET /{provider.api_version}/accounts/{provider.account_id}/as/{id}",
    );
  });

  test("is none if it picks another object, one that the API creates, or the author says so", () => {
    const accounts = below("/accounts/{accountId}");
    expect(globals(below("/sheets/{sheetId}"))).toEqual([]);
    expect(globals({ ...accounts, "POST /accounts": { send: thing } })).toEqual([]);
    expect(globals(accounts, { "x-terraform": { globals: [] } })).toEqual([]);
  });
});
