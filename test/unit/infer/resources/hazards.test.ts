import { describe, expect, test } from "vitest";
import { inferProvider } from "../../../../src/generator/infer/infer-provider.js";
import { checkNeeded } from "../../../../src/runtime/lifecycle/plan-resource.js";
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
} from "./support.js";

const map = { type: "object", additionalProperties: string };
const required = (place: string, name: string, schema: object = string) => ({
  name,
  in: place,
  required: true,
  schema,
});
const taking = (operations: object, ...parameters: object[]) =>
  Object.fromEntries(
    Object.entries(operations).map(([line, one]) => [line, { ...one, parameters }]),
  );

test("SNMP communities and variables are sensitive", () => {
  const shown = {
    community_string: string,
    community: string,
    snmp: object({ community: string }),
    environment: map,
  };
  const { attributes, provider } = infer(
    crud(
      "/things/{id}",
      object({ ...shown, env: map }),
      object({ id: string, ...shown, env: array(string) }),
    ),
  );
  const hidden = Object.keys(attributes).filter(
    (name) => attributes[name].sensitive && !name.endsWith("_wo"),
  );
  expect(hidden).toEqual(["community_string", "environment", "env", "env_details"]);
  expect(provider.resources.thing.attributes.snmp.type).toMatchObject({
    attributes: { community: { sensitive: true } },
  });
});

describe("a parameter that says nothing of the object is no attribute", () => {
  const sent = (operations: object, ...parameters: object[]) => {
    const { attributes, requests, provider } = infer(taking(operations, ...parameters));
    expect(Object.keys(attributes).sort()).toEqual(["color", "id", "name"]);
    return { ...requests.read, globals: provider.globals };
  };

  test("a protocol header is its example, or else a setting", () => {
    const charset = required("header", "Accept-Charset", { ...string, example: "utf-8" });
    expect(sent(things, charset, required("header", "Content-Language")).headers).toEqual({
      "Accept-Charset": { value: "utf-8" },
      "Content-Language": "provider.content_language",
    });
  });

  test("the id beside an API key is a setting", () => {
    const { headers } = sent(
      things,
      required("header", "X-Api-Id"),
      required("header", "X-Api-Key"),
    );
    expect(headers).toEqual({ "X-Api-Id": "provider.x_api_id" });
  });

  test("a header of every operation is a setting", () => {
    const all = {
      ...things,
      ...crud("/toys/{id}", input, thing),
      ...crud("/tools/{id}", input, thing),
    };
    expect(sent(all, required("header", "X-Channel")).headers).toEqual({
      "X-Channel": "provider.x_channel",
    });
  });

  test("a header that the runtime sets is no setting", () => {
    const json = { ...string, default: "application/json" };
    const headers = ["Accept", "Content-Type"].map((name) => required("header", name, json));
    expect(sent(things, ...headers).globals).toBeUndefined();
  });

  test("a default can be changed, and an only value cannot", () => {
    const { query, globals } = sent(
      things,
      required("query", "shop", { ...string, default: "example" }),
      required("query", "format", { ...string, enum: ["json"] }),
    );
    expect(query).toEqual({ shop: "provider.shop", format: { value: "json" } });
    expect(globals).toEqual({ shop: { default: "example" } });
  });
});

test("a DELETE that needs a name of its own is not the singleton's", () => {
  const settings = object({ color: string });
  const { requests } = infer({
    "GET /settings": { reply: settings },
    "PUT /settings": { send: settings },
    "DELETE /settings": { parameters: [required("query", "name")] },
  });
  expect(Object.keys(requests)).toEqual(["read", "update"]);
});

test("a scalar body is not read back from the server's key", () => {
  const reply = object({ id: integer, shelf_id: integer });
  const { attributes } = infer({
    "POST /things": { send: integer, reply },
    "GET /things/{id}": { reply },
    "DELETE /things/{id}": {},
  });
  expect([attributes.value.readFrom, attributes.value.returned]).toEqual([undefined, false]);
});

const many = object({ knowledge: integer, things: array(thing) });

test.each([
  [
    "a path of their own",
    {
      "GET /things": { reply: many },
      "PATCH /things": { send: many },
      "GET /things/{id}": { reply: thing },
    },
  ],
  [
    "gives a sample",
    {
      "GET /extract": { reply: input, summary: "Sample response" },
      "POST /extract": { send: input, reply: input },
    },
  ],
])("it is no singleton: %s", (reason, operations) => {
  const { names, unused } = infer(operations);
  expect(names).toEqual([]);
  expect(Object.values(unused).join()).toContain(reason);
});

test("a read whose example is a list shows no one object", () => {
  const document = smallSpec({
    "GET /things/{name}": { status: 200 },
    "PUT /things/{name}": { send: input },
    "DELETE /things/{name}": {},
  });
  const spec = { document, locate: () => ({ file: "api.yaml" }), files: [], diagnostics: [] };
  const namesWith = (value: unknown) => {
    document.paths["/things/{name}"].get.responses[200].content = {
      "application/json": { examples: { one: { value } } },
    };
    return Object.keys(inferProvider(spec).provider.resources);
  };
  expect([namesWith({ name: "a" }), namesWith([{ name: "a" }])]).toEqual([["thing"], []]);
});

test.each([
  ["PUT /things/{id}/bank-id", object({ rules: string, more: string })],
  ["POST /things/{id}/convert", object({ bank_id: string })],
  ["PUT /sub-things/{id}", object({ bank_id: string })],
])("a plan refuses to replace for a field that %s changes", (line, send) => {
  const reply = object({ ...thing.properties, sub_things: array(thing) });
  const { attributes } = infer({
    ...crud("/things/{id}", input, reply),
    "POST /things": { send: object({ name: string, bank_id: string }), reply },
    [line]: { send },
  }).provider.resources.thing;
  expect(() => checkNeeded(attributes, [["bank_id"]])).toThrow(line);
});

test("in doubt, a value is sensitive", () => {
  const described = (description: string) => ({ ...string, description });
  const secret = {
    slack_webhook_url: string,
    db_connection: string,
    secret_v2: string,
    vars: map,
    add_headers: map,
    custom_headers: array(string),
    handshake: described("The shared secret used to sign calls."),
  };
  const open = {
    environment: string,
    allowed_headers: array(string),
    passthrough_request_headers: {},
    label: described("The label of the secret."),
  };
  const nested = {
    envs: array(object({ name: string, value: string })),
    settings: array(object({ value: string, secured: { type: "boolean" } })),
    env: array(object({ value: string, valueFrom: object({ name: string }) })),
  };
  const send = object({ ...secret, ...open, ...nested });
  const { attributes } = infer(
    crud("/hooks/{id}", send, object({ id: string, url: string, ...send.properties })),
  ).provider.resources.hook;
  const isHidden = ({ sensitive, type }) => sensitive ?? type.element?.attributes?.value.sensitive;
  const hidden = Object.keys(attributes).filter((name) => isHidden(attributes[name] as never));
  expect(hidden.filter((name) => !name.endsWith("_wo")).sort()).toEqual(
    [...Object.keys(secret), "envs", "settings", "url"].sort(),
  );
});

test("a field is read back from another level, but not from a name beside an id", () => {
  const from = (send: object, reply: object, name: string) =>
    infer(crud("/things/{id}", send, reply)).attributes[name].readFrom;
  expect(from(input, object({ id: string, Spec: input, State: string }), "color")).toEqual([
    "Spec",
    "color",
  ]);
  expect(from(object({ item: input, force: string }), thing, "item")).toEqual([]);
  const reply = object({ id: string, owner: object({ gid: string, name: string }) });
  expect(from(object({ owner: string }), reply, "owner")).toBeUndefined();
});
