import { describe, expect, test } from "vitest";
import {
  array,
  crud,
  infer,
  input,
  object,
  smallSpec,
  string,
  thing,
  things,
  without,
} from "./support.js";

const query = (name: string, more = {}) => ({ name, in: "query", schema: string, ...more });
const required = (name: string) => query(name, { required: true });
const inPath = (name: string, description: string) => ({
  name,
  in: "path",
  required: true,
  schema: string,
  description,
});
const reasons = (operations) => Object.values(infer(operations).unused).join("\n");

describe("the key", () => {
  const readOf = (name: string, description: string, fields: object) => {
    const [item, reply] = [`/things/{${name}}`, object({ name: string, ...fields })];
    const parameters = [inPath(name, description)];
    return infer({ ...crud(item, input, reply), [`GET ${item}`]: { reply, parameters } }).requests
      .read?.line;
  };

  test("is no name where the parameter is described as an id", () => {
    expect(readOf("thing", "The thing id.", { thingId: string })).toBe("GET /things/{thing_id}");
    expect(readOf("thing", "The thing's name.", { thingId: string })).toBe("GET /things/{name}");
    expect(readOf("thing", "Its id.", { id: string, thing: string })).toBe("GET /things/{id}");
    expect(readOf("thing", "Thing key", { id: string, key: string })).toBe("GET /things/{key}");
    expect(readOf("slug", "Its unique id.", { id: string })).toBe("GET /things/{id}");
    expect(readOf("slug", "Its slug.", {})).toBeUndefined();
  });

  test("of a link with no id is the target that the create names", () => {
    const link = object({ space: string, color: string }, { required: ["space"] });
    const reply = object({ space: { oneOf: [string, thing] }, color: string });
    expect(infer(crud("/links/{spaceId}", link, reply)).requests.read.line).toBe(
      "GET /links/{space}",
    );
  });

  const belowSingular = (update: object) => ({
    "POST /things": { send: input, reply: thing, summary: "Create" },
    "GET /things/thing": { reply: thing, parameters: [required("thing")] },
    "DELETE /things/thing": { parameters: [required("thing")] },
    ...update,
  });

  test("may follow the collection's singular, in the path or the query", () => {
    const item = without(crud("/things/thing/{id}", input, thing), "POST /things/thing");
    const create = { "POST /things": { send: input, reply: thing } };
    expect(infer({ ...item, ...create }).requests.create.line).toBe("POST /things");
    const put = { "PUT /things/thing": { send: input, parameters: [required("thing")] } };
    const { requests } = infer(belowSingular(put));
    expect([requests.create.line, requests.read.query]).toEqual(["POST /things", { thing: "id" }]);
  });

  test("must reach the update", () => {
    const send = object({ thing: string, name: string, color: string }, { required: ["thing"] });
    const post = { "POST /things/thing": { send, reply: thing } };
    expect(reasons(belowSingular(post))).toContain(
      "takes the key in a field that the object lacks",
    );
  });

  test("is not the word that a path's query shows in its place", () => {
    const operations = {
      "POST /ticket": { send: input, reply: object({ data: thing }), summary: "Generate a ticket" },
      "GET /ticket?ticketId=ticketId": {
        reply: object({ data: thing }),
        parameters: [query("ticketId")],
      },
    };
    expect(infer(operations).names).toEqual([]);
    const remove = { "DELETE /ticket?ticketId=ticketId": { parameters: [query("ticketId")] } };
    expect(infer({ ...operations, ...remove }).requests.read.query).toEqual({ ticketId: "id" });
  });
});

describe("the create", () => {
  const creating = (more: object) => ({
    ...things,
    "POST /things": { send: input, reply: thing, ...more },
  });

  test("is not one that says only that it updates", () => {
    expect(reasons(creating({ summary: "Update the things" }))).toContain("only updates");
    expect(infer(creating({ summary: "Post a change" })).names).toEqual(["thing"]);
  });

  test("looks for the name first, if it may answer with an object that exists", () => {
    const operations = creating({
      summary: "Create",
      description: "Creates one, or returns an existing one.",
    });
    expect(reasons(operations)).toContain("may answer with an object that exists");
    const { lookup } = infer({ ...operations, "GET /things": { reply: array(thing) } }).operations;
    expect(lookup?.find).toEqual({ name: "name" });
  });

  test("is the PUT that saves the object, where a POST on the item takes less of it", () => {
    const createOf = (summary: string) =>
      infer({
        ...without(crud("/files/{name}", input, thing), "POST /files"),
        "POST /files/{name}": { send: object({ color: string }), status: 201, summary: "Create" },
        "PUT /files/{name}": { send: input, status: 201, summary },
      }).requests.create.line;
    expect(createOf("Save a file")).toBe("PUT /files/{name}");
    expect(createOf("Update a file")).toBe("POST /files/{name}");
  });

  test("is no POST on the item that answers with another kind of object", () => {
    const template = object({ code: string, name: string });
    const operations = {
      ...without(crud("/templates/{code}", input, template), "POST /templates"),
      "POST /templates/{code}": { send: input, reply: thing, status: 201 },
    };
    expect(reasons(operations)).toContain("makes another kind of object");
  });

  test("takes a 200 for another's object, unless the spec describes it as it does the 201", () => {
    const existing = (ok: string) => {
      const content = { "application/json": { schema: thing } };
      const document = smallSpec(things);
      document.paths["/things"].post.responses = {
        200: { description: ok, content },
        201: { description: "The call answers 201 Created and shows the thing.", content },
      };
      return infer({}, document).requests.create.existing;
    };
    expect(existing("OK")).toBe(200);
    expect(existing("The call answers 200 OK and shows the thing.")).toBeUndefined();
  });

  test("takes no 200 for another's object where only a 409 is set apart", () => {
    const content = { "application/json": { schema: thing } };
    const existing = (more: object) => {
      const document = smallSpec(things);
      const success = { description: "", content };
      document.paths["/things"].post.responses = { 200: success, 201: success, ...more };
      return infer({}, document).requests.create.existing;
    };
    expect([existing({}), existing({ 409: { description: "" } })]).toEqual([200, undefined]);
  });

  test("makes no resource if it only adds to a list, or what it makes soon vanishes", () => {
    const store = (send: object, adds: string, reads: string) => ({
      "POST /store": { send, summary: adds },
      "GET /store": {
        reply: object({ ...(send as typeof input).properties, size: string }),
        summary: reads,
      },
      "DELETE /store": {},
    });
    expect(reasons(store(object({ tags: array(string) }), "Insert tags", "Get"))).toContain(
      "only adds to a list",
    );
    expect(reasons(store(input, "Create", "Fetch the pending change"))).toContain(
      "while it is pending",
    );
    expect(infer(store(input, "Create", "Get")).names).toEqual(["store"]);
  });
});

describe("a change", () => {
  const creatingWith = (item: string, field: object, more = {}) => ({
    ...crud(item, input, object({ ...thing.properties, ...field })),
    [`POST ${item.replace("/{id}", "")}`]: {
      send: object({ name: string, ...field }),
      reply: thing,
    },
    ...more,
  });

  test("goes through PATCH where the PUT says that it replaces everything", () => {
    const put = { send: input, description: "Completely replace a thing." };
    const both = { ...things, "PATCH /things/{id}": { send: input } };
    expect(infer(both).requests.update.line).toBe("PUT /things/{id}");
    expect(infer({ ...both, "PUT /things/{id}": put }).requests.update.line).toBe(
      "PATCH /things/{id}",
    );
  });

  test("uses an operation of the field's name, and a read that asks for the field", () => {
    const parameters = [query("includeRole", { schema: { type: "boolean" } })];
    const { operations } = infer(
      creatingWith(
        "/things/{id}",
        { role: string },
        {
          "GET /things/{id}": { reply: object({ ...thing.properties, role: string }), parameters },
          "PATCH /things/{id}/role": { send: object({ newRoleName: string }) },
        },
      ),
    );
    expect(operations.writes?.role.operation.path).toBe("/things/{id}/role");
    expect(operations.read.query?.includeRole).toMatchObject({ value: "true" });
  });

  test("does not replace for what the update calls by other words", () => {
    const put = { "PUT /things/{id}": { send: object({ name: string, contentUpdate: string }) } };
    const { attributes } = infer(creatingWith("/things/{id}", { thingContent: string }, put));
    expect(attributes.thing_content.changedBy).toBe("PUT /things/{id}");
  });

  test("of the key or a parent does not replace what the API can rename or move", () => {
    const rename = { "PUT /tags/{name}/{to}": { summary: "Rename a tag" } };
    const tags = without(crud("/tags/{name}", input, input), "PUT /tags/{name}");
    expect(infer(tags).attributes.name.changedBy).toBeUndefined();
    expect(infer({ ...tags, ...rename }).attributes.name.changedBy).toBe("PUT /tags/{name}/{to}");
    const item = "/owners/{owner}/repos/{id}";
    const transfer = { [`POST ${item}/transfer`]: { send: object({ new_owner: string }) } };
    const repos = crud(item, object({ name: string, owner: string }), thing);
    expect(infer(repos).attributes.owner.changedBy).toBeUndefined();
    expect(infer({ ...repos, ...transfer }).attributes.owner.changedBy).toContain("/transfer");
  });

  test("carries the scope in its body, where only the read's query has it", () => {
    const scoped = { parameters: [query("color")] };
    const { requests } = infer({
      ...without(things, "PUT /things/{id}"),
      "GET /things/{id}": { reply: thing, ...scoped },
      "PATCH /things/{id}": { send: input },
      "DELETE /things/{id}": scoped,
    });
    expect(requests.update.fieldsFrom).toEqual({ color: "color" });
  });

  test("does not replace for what a batch update takes", () => {
    const batch = { send: object({ keys: array(string), data: object({ size: string }) }) };
    const operations = creatingWith("/things/{id}", { size: string }, { "PATCH /things": batch });
    expect(infer(operations).attributes.size.changedBy).toBe("PATCH /things");
  });

  test("of a credential or an optional scope does not replace what holds data", () => {
    const guarded = (item: string) => {
      const scoped = { parameters: [query("gateway")] };
      const operations = creatingWith(item, { secret_key: string, gateway: string });
      operations[`GET ${item}`].reply = object({ ...thing.properties, secret_key: string });
      for (const method of ["GET", "DELETE"])
        Object.assign(operations[`${method} ${item}`], scoped);
      return Object.entries(infer(operations).attributes).flatMap(([name, one]) =>
        one.guardsData && !name.includes("_wo") ? name : [],
      );
    };
    expect(guarded("/buckets/{id}").sort()).toEqual(["gateway", "secret_key"]);
    expect(guarded("/things/{id}")).toEqual([]);
  });
});

test("a collection with a bulk PUT is no singleton, even if its reply is not described", () => {
  expect(
    infer({ ...things, "GET /things": { status: 200 }, "PUT /things": { send: input } }).names,
  ).toEqual(["thing"]);
});

test("a field that is an id or the object behind it is no envelope", () => {
  const reply = object({ thing: { oneOf: [string, thing] }, size: string });
  const { requests } = infer({
    "GET /thing": { reply },
    "PATCH /thing": { send: object({ name: string, color: string, id: string, thing: string }) },
  });
  expect(requests.read.envelope).toBeUndefined();
});

test("a read whose selector takes one value asks for all", () => {
  const parameters = [query("fields", { schema: { ...string, enum: ["None", "Color", "All"] } })];
  const { requests } = infer({ ...things, "GET /things/{id}": { reply: thing, parameters } });
  expect(requests.read.query.fields.value).toBe("All");
});

test("a part whose read gives the whole object is no resource", () => {
  const Thing = object({ ...thing.properties, status: object({ phase: string }) });
  const [reply, more] = [
    { $ref: "#/components/schemas/Thing" },
    { components: { schemas: { Thing } } },
  ];
  const part = { "GET /things/{id}/status": { reply }, "PUT /things/{id}/status": { send: reply } };
  expect(infer({ ...crud("/things/{id}", input, reply), ...part }, more).names).toEqual(["thing"]);
});

test("a reply that shows the objects behind the written ids is no envelope", () => {
  const ids = { currencyId: string, languageId: string, countryId: string };
  const reply = object({ currency: thing, country: thing, shop: object({ ...ids, name: string }) });
  const { requests } = infer({ "GET /basket": { reply }, "PATCH /basket": { send: object(ids) } });
  expect(requests.read?.envelope).toBeUndefined();
});
