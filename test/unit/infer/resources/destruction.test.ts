import { describe, expect, test } from "vitest";
import { checkNeeded } from "../../../../src/runtime/lifecycle/plan-resource.js";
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

const boolean = { type: "boolean" };
const required = (place: string, name: string) => ({
  name,
  in: place,
  required: true,
  schema: string,
});
const taking = (operations: object, lines: RegExp, ...parameters: object[]) =>
  Object.fromEntries(
    Object.entries(operations).map(([line, one]) => [
      line,
      lines.test(line) ? { ...one, parameters } : one,
    ]),
  );

/** The plan of a change to a field that only the create takes. */
function changeOf(fields: object, more: object, isShown = true, name = Object.keys(fields)[0]) {
  const reply = object({ ...thing.properties, ...(isShown && fields) });
  const { attributes } = infer({
    ...crud("/things/{id}", input, reply),
    "POST /things": { send: object({ ...input.properties, ...fields }), reply },
    ...more,
  }).provider.resources.thing;
  expect(attributes[name].forceNew).toBe(true);
  return () => checkNeeded(attributes, [[name]]);
}

describe("a plan refuses to replace", () => {
  const owner = { owner: string };
  const query = { parameters: [{ name: "owner", in: "query", schema: string }] };

  test.each([
    ["POST /things/update/async", owner, { send: object({ id: string, ...owner }) }],
    ["POST /updateThing", owner, { send: object({ id: string, ...owner }) }],
    ["PUT /things/{id}", owner, { send: object({ name: string, new_owner_id: string }) }],
    ["PUT /things/{id}", owner, { send: input, ...query }],
    ["PUT /things/{id}", owner, { send: object({ name: string, owner: array(string) }) }],
    ["POST /things/{id}/transfer", owner, {}],
    ["POST /things/{id}/disable", { enabled: boolean }, {}],
    ["POST /things/{id}/actions/add_route", { routes: array(string) }, {}],
    ["PATCH /things/{id}/relationships/toys", { relationships: object(owner) }, {}],
  ])("for a field that %s changes", (line, fields, operation) => {
    expect(changeOf(fields, { [line]: operation })).toThrow(line);
  });

  test("for a secret in its write-only form too", () => {
    const more = { "POST /things/{id}/reset-password": {} };
    expect(changeOf({ password: string }, more, false, "password_wo_version")).toThrow(
      "reset-password",
    );
  });

  test("for an option of the create: a switch, or what a container starts with", () => {
    const toys = crud("/things/{id}/toys/{toy}", input, thing);
    expect(changeOf({ notify: boolean }, {}, false)).toThrow("only an option of the create");
    expect(changeOf({ template: string }, toys, false)).toThrow("only an option of the create");
    expect(changeOf({ template: string }, {}, false)).not.toThrow();
    expect(changeOf({ encrypted: boolean }, toys)).not.toThrow();
  });

  test("but not because another kind of object has the field", () => {
    const more = { "PATCH /users/{user}/things/{id}": { send: object(owner) } };
    expect(changeOf(owner, more)).not.toThrow();
  });
});

describe("a parameter", () => {
  const fixed = without(things, "PUT /things/{id}");

  test.each([
    ["header", /^POST/, undefined],
    ["query", /^DELETE/, undefined],
    ["query", /^GET/, undefined],
    ["query", /^POST/, true],
    ["query", /^(GET|DELETE)/, true],
  ])("in the %s of %s replaces: %s", (place, lines, forceNew) => {
    const { attributes } = infer(taking(fixed, lines, required(place, "origin")));
    expect([attributes.origin.mode, attributes.origin.forceNew]).toEqual(["required", forceNew]);
  });

  test("that a read and a write need as a header belongs to the provider", () => {
    const others = Object.fromEntries([..."abcdefgh"].map((path) => [`GET /${path}`, {}]));
    const headers = ["X-Device", "X-Service-Token"].map((name) => required("header", name));
    const { attributes, provider } = infer({ ...taking(fixed, /\{id\}/, ...headers), ...others });
    expect(Object.keys(attributes).sort()).toEqual(["color", "id", "name"]);
    expect(Object.keys(provider.globals!)).toEqual(["x_device"]);
    expect(provider.token).toMatchObject({ name: "X-Service-Token" });
  });

  test("that pages the list is no attribute", () => {
    const parameters = ["offset", "limit"].map((name) => ({
      ...required("query", name),
      schema: integer,
    }));
    const { requests } = infer({
      ...without(things, "GET /things/{id}"),
      "GET /things": { reply: array(thing), parameters },
    });
    expect(requests.read.query).toEqual({ offset: { value: "0" }, limit: { value: "100" } });
  });

  test("that is a lock comes from the object", () => {
    const reply = object({ ...thing.properties, Version: object({ Index: integer }) });
    const all = taking(crud("/things/{id}", input, reply), /^PUT/, required("query", "version"));
    expect(infer(all).requests.update.query).toEqual({ version: "version.index" });
  });
});

test("a PATCH on the collection updates, whatever the spec says of the list", () => {
  const { requests } = infer({
    ...without(things, "PUT /things/{id}"),
    "GET /things": { reply: thing },
    "PATCH /things": { send: thing },
  });
  expect(requests.update).toMatchObject({ line: "PATCH /things", fieldsFrom: { id: "id" } });
});

test("the key is the id that a write names, also where the create wraps it", () => {
  const { requests } = infer({
    "POST /things": { send: input, reply: object({ Id: object({ id: integer }) }) },
    "GET /things/{thing}": { reply: object({ id: integer, name: string, color: string }) },
    "DELETE /things/{thingId}": {},
  });
  expect(requests.delete.line).toBe("DELETE /things/{id}");
  expect(requests.create.returns).toEqual({ id: ["Id", "id"] });
});

const bare = (summary: string, item = "/things/{name}") => ({
  [`PUT ${item}`]: { summary },
  [`GET ${item}`]: { reply: thing },
  [`DELETE ${item}`]: {},
});

test.each([
  ["deletes whatever its query matches", taking(things, /^DELETE/, required("query", "query"))],
  ["needs its current revision", taking(things, /^PUT/, required("query", "revision"))],
  [
    "seems to update it",
    { ...without(things, "PUT /things/{id}"), "POST /things/update": { send: thing } },
  ],
  [
    "no read shows what was written",
    {
      "POST /things": { send: object({ id: string, source: string }), status: 201 },
      "GET /things/{id}": { reply: object({ impact: string }) },
    },
  ],
  ["no body for the value", bare("Edit a thing")],
  ["no body, so nothing", { ...bare("Puts a thing"), "PATCH /things/{name}": {} }],
  [
    "neither what is sent",
    { ...bare("Returns the request"), "GET /things/{name}": { status: 200 } },
  ],
  [
    "adds a batch",
    {
      "POST /things": { send: object({ ids: array(string) }), reply: object({ id: string }) },
      "GET /things": { reply: array(thing) },
      "DELETE /things/{id}": {},
    },
  ],
  [
    "only adds to a list",
    {
      "GET /labels": { reply: object({ labels: array(input), locked: boolean }) },
      "PUT /labels": { send: object({ labels: array(input) }), summary: "Add or edit labels" },
      "DELETE /labels/{name}": {},
    },
  ],
  [
    'what the create calls "thing"',
    {
      ...crud("/things/{id}", object({ thing: input }), thing),
      "POST /things": { send: object({ thing: input, things: array(input) }), reply: thing },
    },
  ],
])("it is left out: %s", (reason, operations) => {
  const { names, unused } = infer(operations);
  expect(names).toEqual([]);
  expect(Object.values(unused).join()).toContain(reason);
});
