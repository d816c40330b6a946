import { describe, expect, test } from "vitest";
import { array, crud, infer, input, integer, object, string, thing, things } from "./support.js";

const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const uuid = { ...string, format: "uuid" };

test("a singleton does not require who changed it, or when", () => {
  const fields = { color: string, modifiedBy: string, update_at: integer };
  const Sharing = object(fields, { required: Object.keys(fields) });
  const { attributes } = infer(
    { "GET /sharing": { reply: ref("Sharing") }, "PUT /sharing": { send: ref("Sharing") } },
    { components: { schemas: { Sharing } } },
  );
  expect(attributes).toMatchObject({
    color: { mode: "required" },
    modified_by: { mode: "optional" },
    update_at: { mode: "optional", volatile: true },
  });
});

test("a query's key that is described as authentication is the token, whatever its default", () => {
  const key = {
    name: "key",
    in: "query",
    required: true,
    description: "For authentication.",
    schema: { ...string, default: "sample" },
  };
  const keyed = Object.entries(things).map(([line, one]) => [line, { ...one, parameters: [key] }]);
  const { provider } = infer(Object.fromEntries(keyed));
  expect(provider.token).toEqual({ in: "query", name: "key" });
  expect(JSON.stringify(provider.resources)).not.toContain("sample");
});

test("a key that the update has only in its body replaces", () => {
  const parameters = [{ name: "asn", in: "query", required: true, schema: integer }];
  const send = object({ asn: integer, color: string }, { required: ["asn"] });
  const { attributes } = infer({
    "GET /router": { reply: send, parameters },
    "PUT /router": { send },
    "DELETE /router": { parameters },
  });
  expect([attributes.asn.forceNew, attributes.color.forceNew]).toEqual([true, undefined]);
});

test("variants of the update are paired with the create's by their names", () => {
  const variant = (field: string) => object({ config: object({ [field]: string }) });
  const schemas = {
    CreateMail: variant("to"),
    CreateQueue: variant("url"),
    UpdateMail: variant("to"),
    UpdateQueue: variant("url"),
  };
  const union = (verb: string) => ({ oneOf: [ref(`${verb}Mail`), ref(`${verb}Queue`)] });
  const { provider } = infer(
    {
      ...crud("/things/{id}", union("Create"), object({ id: string, config: { type: "object" } })),
      "PUT /things/{id}": { send: union("Update") },
    },
    { components: { schemas } },
  );
  const { config } = provider.resources.thing.attributes.create_queue.type.attributes;
  expect(Object.keys(config.type.attributes)).toEqual(["url"]);
  expect(config.type.attributes.url.forceNew).toBeUndefined();
});

describe("an input is read from an object's", () => {
  const kinds = { ...string, enum: ["made", "gone"] };
  test.each([
    ["events", array(kinds), array(object({ id: uuid, event: kinds })), ["events", "event"]],
    ["asns", array(integer), array(object({ id: integer, asn: integer })), ["asns", "id"]],
    ["owner", string, object({ id: uuid }), ["owner", "id"]],
    ["username", string, object({ id: uuid }), undefined],
  ])("fitting field: %s", (name, sent, shown, path) => {
    const [send, reply] = [
      object({ name: string, [name]: sent }),
      object({ id: string, name: string, [name]: shown }),
    ];
    expect(infer(crud("/things/{id}", send, reply)).attributes[name].readFrom).toEqual(path);
  });
});

describe("a plan refuses to replace", () => {
  test("for a field that the update edits under a verb", () => {
    const send = object({ name: string, fields: array(string) });
    const { attributes } = infer({
      ...crud("/things/{id}", send, object({ id: string, name: string, fields: array(string) })),
      "PUT /things/{id}": { send: object({ name: string, updatedFields: array(string) }) },
    });
    expect(attributes.fields.changedBy).toBe("PUT /things/{id}");
  });

  test("for a name in the path that the update takes", () => {
    const parameters = [
      {
        name: "THING",
        in: "path",
        required: true,
        schema: string,
        description: "Name of the thing",
      },
    ];
    const { attributes } = infer({
      "POST /things/{THING}": { send: object({ color: string }), status: 201, parameters },
      "GET /things/{THING}": { reply: input, parameters },
      "PUT /things/{THING}": { send: input, parameters },
      "DELETE /things/{THING}": { parameters },
    });
    expect(attributes.thing.changedBy).toBe("PUT /things/{THING}");
  });
});

test("a parameter that is the whole noun is not held by the noun's last word", () => {
  const schema = object({ name: string, image: string }, { required: ["name", "image"] });
  const { requests } = infer(crud("/baseimages/{BaseImage}", schema, schema));
  expect(requests.read.line).toBe("GET /baseimages/{name}");
});

test("of two like fields, neither is an envelope", () => {
  const reply = object({ connection: string, ours: thing, theirs: thing });
  const { requests } = infer({
    "GET /peering": { reply },
    "PUT /peering": {
      send: object({ connection: string, name: string, color: string, id: string }),
    },
  });
  expect(requests.read.envelope).toBeUndefined();
});

test.each([
  ["leases", { ttl: integer }],
  [
    "things",
    { name: { ...string, description: "The same name as an existing thing updates that." } },
  ],
])("%s with %j are left out", (plural, fields) => {
  const namesWith = (more: object) =>
    infer(crud(`/${plural}/{id}`, object({ name: string, color: string, ...more }), thing)).names;
  expect([namesWith({}).length, namesWith(fields).length]).toEqual([1, 0]);
});

test.each([
  [["asc", "desc"], { value: "asc" }],
  [["inbound", "outbound"], "direction"],
])("a list's required direction among %j is filled with %j", (values, source) => {
  const direction = { ...string, enum: values };
  const parameters = [{ name: "direction", in: "query", required: true, schema: direction }];
  const rule = object({ id: string, name: string, direction });
  const { requests } = infer({
    "POST /rules": { send: rule, reply: rule },
    "GET /rules": { reply: array(rule), parameters },
    "DELETE /rules/{id}": {},
  });
  expect(requests.read.query).toEqual({ direction: source });
});

test("a query's key that names a secret is no credential", () => {
  const parameters = [
    { name: "key", in: "query", required: true, description: "Name of the secret", schema: string },
  ];
  const { provider, attributes } = infer({
    "GET /secret": { reply: input, parameters },
    "PUT /secret": { send: input, parameters },
    "DELETE /secret": { parameters },
  });
  expect([provider.token, attributes.key.mode]).toEqual([undefined, "required"]);
});

test.each([
  ["The secret is encrypted before saving.", false],
  ["If true, the secret is encrypted before saving.", undefined],
])("a field that says %j has returned: %s", (description, returned) => {
  const schema = object({ id: string, note: { ...string, description } });
  expect(infer(crud("/things/{id}", schema, schema)).attributes.note.returned).toBe(returned);
});

test("a set is no verb in an update's summary, except to the first edition", () => {
  const operations = {
    "GET /things/{id}": { reply: thing },
    "PUT /things/{id}": { send: input, summary: "Update a scale set" },
    "DELETE /things/{id}": {},
  };
  expect(Object.keys(infer(operations).requests)).toEqual(["read", "update"]);
  expect(Object.keys(infer(operations, {}, 1).requests)).toContain("delete");
});

test("a list whose elements an author makes a resource gets no write of its own", () => {
  const schema = object({ id: string, name: string, tags: array(string) });
  const operations = {
    ...crud("/things/{id}", schema, schema),
    "PUT /things/{id}": { send: object({ name: string }) },
    "PUT /things/{id}/tags/{tag}": {},
    "DELETE /things/{id}/tags/{tag}": {},
    "GET /tags": { reply: array(object({ tag: string })) },
  };
  const tag = { create: "PUT /things/{id}/tags/{tag}", read: "GET /tags" };
  const writesWith = (resources: object) =>
    infer(operations, { "x-terraform": { resources } }).provider.resources.thing.operations.writes;
  expect(Object.keys(writesWith({}) ?? {})).toEqual(["tags"]);
  expect(writesWith({ thing_tag: tag })).toBeUndefined();
});
