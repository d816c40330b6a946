import { expect, test } from "vitest";
import { inspectionText } from "../../../../src/cli/inspection/text.js";
import { array, crud, infer, input, integer, object, string, thing, things } from "./support.js";

const query = (name: string) => ({ name, in: "query", schema: string });
const file = object({ file: { type: "string", format: "binary" } });

test.each([
  ["DELETE /things/{id}/cache", {}, {}, "no GET reads what it writes"],
  ["PATCH /things/{id}", things, { send: object({ name: string }) }, "updated by PUT /things/{id}"],
  ["DELETE /things", { ...things, "GET /things": { reply: array(thing) } }, {}, "whole collection"],
  ["POST /things", things, { send: file, mediaType: "multipart/form-data" }, "multipart"],
  [
    "POST /things",
    crud("/things/{token}", input, input),
    { send: input, reply: input },
    "no field holds the parameter {token}",
  ],
  [
    "POST /things",
    things,
    { send: input, reply: object({ task_id: string }) },
    "is not in the request or the reply",
  ],
  [
    "POST /things",
    things,
    { send: input, reply: object({ uuid: string }), status: 202 },
    "is not in the request or the reply",
  ],
  [
    "POST /search",
    { "GET /search": { reply: input, parameters: [query("name"), query("color")] } },
    { send: input, reply: input },
    "no path reads or deletes",
  ],
  [
    "POST /things",
    { ...things, "PUT /things/{id}": { send: object({ commit: string }) } },
    { reply: thing },
    "run something",
  ],
  [
    "POST /things",
    { "GET /things": { reply: array(thing) }, "DELETE /things/{id}": {} },
    { send: object({ things: array(input) }), reply: array(thing) },
    "answers with a list",
  ],
  ["POST /things", things, { send: array({}), reply: thing }, "takes a list of objects"],
])("%s (row %#) is unused, with the reason", (line, others, sketch, reason) => {
  expect(infer({ ...others, [line]: sketch }).unused[line]).toContain(reason);
});

test("a POST that runs something is an action, and no resource", () => {
  const { names, provider } = infer({
    "POST /actions": { send: input, reply: thing },
    "GET /actions/{id}": { reply: thing },
  });
  expect(names).toEqual([]);
  expect(Object.keys(provider.actions ?? {})).toHaveLength(1);
});

test("a dangling $ref costs only what it touches", () => {
  const lost = { $ref: "#/components/schemas/Lost" };
  const { names, diagnostics, attributes } = infer({
    ...things,
    ...crud("/boxes/{id}", object({ lid: lost }), object({ id: string, lid: lost })),
    ...crud("/crates/{id}", lost, thing),
  });
  expect(names).toEqual(["box", "thing"]);
  expect(attributes.lid.kind).toBe("json");
  expect(new Set(diagnostics.map(({ code }) => code))).toEqual(new Set(["dangling-ref"]));
  expect(diagnostics.map(({ message }) => message).join()).toContain('"crate" is left out');
});

test("inspect gives operations, reasons and guesses", () => {
  const text = inspectionText(
    infer({
      ...crud("/things/{thingId}", input, object({ data: thing })),
      "PUT /things/{thingId}": { send: object({ color: string }) },
      "DELETE /cache": {},
    }),
  );
  expect(text).toMatch(/create +POST \/things\n +read +GET \/things\/\{thingId\}/);
  expect(text).toMatch(/guess +The object is at "data"/);
  expect(text).toMatch(
    /name +string +required, replaces, identifies +required: .*the update does not take it/,
  );
  expect(text).toMatch(/id +string +computed, stable +computed: only replies have it/);
  expect(text).toContain("DELETE /cache: no GET reads what it writes");
});

const stating = (entry: object, operations = things) =>
  infer(operations, { "x-terraform": { resources: { thing: entry } } });

test.each([
  [
    { envelope: "d", update: { envelope: false } },
    { read: { envelope: ["d"] }, create: { envelope: ["d"] } },
  ],
  [{ requestEnvelope: "items.0" }, { create: { requestEnvelope: ["items", 0] } }],
  [{ delete: { query: { force: true } } }, { delete: { query: { force: { value: "true" } } } }],
  [
    { fields: { color: "red" } },
    { create: { fields: { color: "red" } }, update: { fields: { color: "red" } } },
  ],
  [{ parameters: { id: "name" } }, { read: { line: "GET /things/{name}" } }],
  [{ returns: { id: "created.0.ref" } }, { create: { returns: { id: ["created", 0, "ref"] } } }],
])("x-terraform %j shapes the requests", (entry, expected) => {
  const { requests, diagnostics } = stating(entry);
  expect(diagnostics).toEqual([]);
  expect(requests).toMatchObject(expected);
});

test("x-terraform says what gone is", () => {
  const gone = { statuses: [403], when: { field: "color", values: ["none"] } };
  expect(stating({ gone }).operations.gone).toEqual({
    statuses: [403],
    when: { path: ["color"], values: ["none"] },
  });
});

test("lift makes a nested field a top-level attribute, and carries the rest", () => {
  const nested = object({ id: string, spec: object({ size: integer, zone: string }) });
  const entry = { attributes: { "spec.size": { lift: true } } };
  const { attributes } = stating(entry, crud("/things/{id}", nested, nested));
  expect(attributes.size).toMatchObject({ mode: "optional", wirePath: ["spec", "size"] });
  expect(attributes.spec.mode).toBe("carried");
});

test.each([
  [{ envelop: "data" }, '"envelope"'],
  [{ read: "GET /thing/{id}" }, '"GET /things/{id}"'],
  [{ parameters: { id: "nmae" } }, '"name"'],
  [{ returns: { idd: "ref" } }, 'parameter "idd"'],
  [{ gone: { statuses: [401] } }, "wrong token"],
  [{ attributes: { "color.shade": { lift: true } } }, "no path of fields"],
])("x-terraform %j is an error", (entry, text) => {
  const errors = stating(entry).diagnostics.filter(({ severity }) => severity === "error");
  expect(errors.map(({ message, remedy }) => `${message} ${remedy}`).join()).toContain(text);
});

test("a decision of inference gives its own reason, and names no x-terraform", () => {
  const { explanations } = infer({ ...things, "PUT /things/{id}": { send: thing } });
  expect(explanations.resources.thing.reasons.id).toEqual([
    "computed: create does not take this id, and the update only repeats it",
  ]);
  expect(JSON.stringify(explanations.resources)).not.toContain("x-terraform");
});

test("a guess says which part of the resource it is about", () => {
  const state = { ...string, enum: ["creating", "active", "deleted"] };
  const reply = object({ data: object({ ...thing.properties, state }) });
  const { guesses } = infer(crud("/things/{id}", input, reply));
  expect(guesses.map(({ about }) => about.join("."))).toEqual(
    ["read", "create", "update", "ready", "gone"].map((key) => `operations.${key}`),
  );
});
