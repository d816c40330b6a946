import { describe, expect, test } from "vitest";
import { bodyFields } from "../../../../src/runtime/calls/parameters.js";
import { encodeBody } from "../../../../src/runtime/calls/body.js";
import { ResourceApi } from "../../../../src/runtime/calls/resource-api.js";
import { checkNeeded } from "../../../../src/runtime/lifecycle/plan-resource.js";
import { array, crud, infer, input, object, string, thing, things, without } from "./support.js";

const reasons = (operations) => Object.values(infer(operations).unused).join("\n");
const creating = (fields: object, more = {}) => ({
  ...things,
  "POST /things": { send: object({ ...input.properties, ...fields }), reply: thing, ...more },
});
const parameter = (name: string, place: string) => ({
  name,
  in: place,
  required: true,
  schema: string,
});

describe("a plan refuses to replace an object", () => {
  test("for a key that the PUT renames, whose new name is no attribute", () => {
    const { attributes } = infer({
      "PUT /tags/{name}": { send: object({ color: string, newName: string }) },
      "GET /tags/{name}": { reply: input },
      "DELETE /tags/{name}": {},
    });
    expect(attributes.name.changedBy).toBe("PUT /tags/{name}");
    expect(attributes).not.toHaveProperty("new_name");
  });

  test("for a field that the update takes among its settings, and in no other object", () => {
    const changer = (holder: string) => {
      const inner = { [holder]: object({ region: string }) };
      const put = { send: object({ name: string, ...inner }) };
      return infer({ ...creating({ region: string, ...inner }), "PUT /things/{id}": put })
        .attributes.region.changedBy;
    };
    expect(changer("options")).toBe("PUT /things/{id}");
    expect(changer("sender")).toBeUndefined();
  });

  test("for a field of an upsert that takes the id", () => {
    const changer = (fields: object, summary: string) =>
      infer(creating({ size: string, ...fields }, { summary })).attributes.size.changedBy;
    expect(changer({ id: string }, "Upsert a thing")).toBe("POST /things");
    expect(changer({ id: string }, "Create a thing")).toBeUndefined();
    expect(infer(creating({ size: string }, { summary: "Upsert a thing" })).names).toEqual([]);
  });

  test("for a field that a transfer takes as its destination", () => {
    const transfer = { send: object({ destinationTeamId: string }) };
    const { attributes } = infer({
      ...creating({ teamId: string }),
      "PUT /things/{id}/transfer": transfer,
    });
    expect(attributes.team_id.changedBy).toBe("PUT /things/{id}/transfer");
  });

  test("for a variant's field that another operation changes, unless the variant changes too", () => {
    const variant = (kind: string, fields: object) =>
      object({ kind: { enum: [kind] }, name: string, ...fields }, { required: ["kind"] });
    const send = { oneOf: [variant("chat", { token: string }), variant("mail", { host: string })] };
    const { attributes } = infer({
      ...things,
      "POST /things": { send, reply: thing },
      "PATCH /things/{id}/login": { send: object({ token: string }) },
    }).provider.resources.thing;
    const token = ["chat", "token"];
    expect(() => checkNeeded(attributes, [token])).toThrow(/chat\.token .* PATCH \S+login/);
    expect(() => checkNeeded(attributes, [["chat", "token_wo_version"]])).toThrow("/login");
    expect(() => checkNeeded(attributes, [token, ["mail"]])).not.toThrow();
    expect(() => checkNeeded(attributes, [["mail", "host"]])).not.toThrow();
  });
});

describe("a create", () => {
  test("that answers with the object's parts tells the key in their reference to it", () => {
    const part = object({
      id: string,
      thing_id: string,
      name: string,
      email: string,
      role: string,
    });
    const { attributes, operations } = infer(creating({}, { reply: array(part) })).provider
      .resources.thing;
    expect(operations.create.returns).toEqual({ id: ["thing_id"] });
    const keyIn = (...keys: string[]) => {
      const text = JSON.stringify(keys.map((key, at) => ({ id: `part${at}`, thing_id: key })));
      const reply = { status: 200, headers: {}, text };
      return new ResourceApi(attributes, undefined).created(operations.create, reply, { name: "a" })
        .id;
    };
    expect([keyIn("7"), keyIn("7", "7"), keyIn("7", "8")]).toEqual(["7", "7", undefined]);
  });

  test("that updates the object with the same field looks for that first", () => {
    const reply = object({ ...thing.properties, externalId: string });
    const description = "Adds a thing. If one already exists with `externalId`, updates it.";
    const operations = {
      ...creating({ externalId: string }, { description, status: 201 }),
      "GET /things/{id}": { reply },
    };
    const listed = infer({ ...operations, "GET /things": { reply: array(reply) } });
    expect(listed.operations.lookup.find).toEqual({ externalId: "external_id" });
    expect(reasons(operations)).toContain("overwrites an object that has the same externalId");
  });

  test("whose whole reply holds no key gives no resource", () => {
    const answering = (reply: object) => ({
      ...creating({}, { reply }),
      "GET /things/{id}": { reply: {} },
    });
    expect(reasons(answering(object({ token: string })))).toContain("no field holds");
    expect(infer(answering(object({ result: {} }))).names).toEqual(["thing"]);
  });
});

describe("an update", () => {
  test("by PUT is partial if it wants any one field, or says what sending one does", () => {
    const send = (more: object, description?: string) =>
      infer({
        ...things,
        "PUT /things/{id}": { send: object(input.properties, more), description },
      }).operations.send;
    expect(send({ minProperties: 1 })).toBe("changed");
    expect(send({}, "Replaces its paint when `color` is sent.")).toBe("changed");
    expect(send({})).toBeUndefined();
    expect(send({ minProperties: 1, required: ["name"] })).toBeUndefined();
  });

  test("is the POST that says so, where the PUT only adds", () => {
    const lines = (summary: string) => {
      const { requests } = infer({
        ...without(crud("/tags/{name}", input, input), "POST /tags"),
        "PUT /tags/{name}": { send: input, summary },
        "POST /tags/{name}": { send: input, summary: "Update a tag" },
      });
      return [requests.create.line, requests.update.line];
    };
    expect(lines("Add a tag")).toEqual(["PUT /tags/{name}", "POST /tags/{name}"]);
    expect(lines("Add or replace a tag")).toEqual(["PUT /tags/{name}", "PUT /tags/{name}"]);
  });

  test("of one field sends a header that sounds like a credential from the field of its name", () => {
    const fields = { app_key: string, notes: string };
    const inHeader = [parameter("App-Key", "header")];
    const { operations } = infer(
      {
        ...creating(fields),
        "GET /things/{id}": {
          reply: object({ ...thing.properties, ...fields }),
          parameters: [parameter("app_key", "query")],
        },
        "PUT /things/{id}/notes": { send: object({ notes: string }), parameters: inHeader },
      },
      {
        components: { securitySchemes: { app: { type: "apiKey", in: "header", name: "App-Key" } } },
      },
    );
    expect(operations.writes.notes.operation.headers).toEqual({ "App-Key": "app_key" });
  });
});

test("a batch delete gets the key as its one id", () => {
  const deleting = (fields: object) =>
    infer({ ...without(things, "DELETE /things/{id}"), "DELETE /things": { send: object(fields) } })
      .operations.delete;
  const remove = deleting({ thingIds: array(string) });
  const body = encodeBody(remove, undefined, bodyFields(remove, { state: { id: "7" } }));
  expect(body.content).toBe('{"thingIds":["7"]}');
  expect(deleting({ ownerIds: array(string) })).toBeUndefined();
  expect(deleting({ ids: array(string), except: string })).toBeUndefined();
});

test("a relay, a file, a dump and what is made elsewhere are no objects", () => {
  const relay = {
    "GET /relay/{path}": { summary: "Make a GET request to the app" },
    "PUT /relay/{path}": { send: input },
    "DELETE /relay/{path}": {},
  };
  expect(reasons(relay)).toContain("passes a request on");
  const file = {
    "GET /graphs/{name}": { reply: { type: "string", format: "binary" } },
    "POST /graphs/{name}": {},
    "DELETE /graphs/{name}": {},
  };
  expect(reasons(file)).toContain("gives a file");
  const dump = {
    "GET /config": { reply: input, summary: "Dump everything" },
    "POST /config": { send: input, summary: "Load everything" },
  };
  expect(reasons(dump)).toContain("in bulk");
  const permit = {
    "GET /cars/{car}/permit": { reply: input },
    "PUT /cars/{car}/permit": { send: input, summary: "Update a permit" },
    "DELETE /cars/{car}/permit": {},
  };
  expect(infer(permit).names).toEqual(["car_permit"]);
  expect(reasons({ ...permit, "POST /permit": { send: input } })).toContain("POST /permit makes");
});
