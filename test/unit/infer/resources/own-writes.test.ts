import { describe, expect, test } from "vitest";
import { operationsByRole } from "../../../../src/definition/visit.js";
import { array, infer, object, type Sketch, string } from "./support.js";

const boolean = { type: "boolean" };

/** `below` is keyed by a method and the path below the item. */
function inferWith(fields: object, below: Record<string, Sketch>, attributes?: object) {
  const reply = object({ id: string, ...fields });
  const operations = Object.entries(below).map(([line, one]) => [
    line.replace(" ", " /things/{id}/"),
    one,
  ]);
  return infer(
    {
      "POST /things": { send: object(fields), reply },
      "GET /things/{id}": { reply },
      "DELETE /things/{id}": {},
      ...Object.fromEntries(operations),
    },
    attributes && { "x-terraform": { resources: { thing: { attributes } } } },
  );
}
const bare = (...lines: string[]) => Object.fromEntries(lines.map((line) => [line, {}]));
const writesOf = (...given: Parameters<typeof inferWith>) =>
  operationsByRole({ writes: inferWith(...given).provider.resources.thing.operations.writes }).map(
    ([role, { method, path }]) => `${role}: ${method} ${path.replace("/things/{id}/", "")}`,
  );

describe("a value in the URL", () => {
  test.each([
    ["name", "POST rename/{newName}"],
    ["tier", "PUT tier/{value}"],
    ["folder_id", "POST move/{folderId}"],
  ])("changes %s by %s, and adds no attribute", (field, line) => {
    expect(writesOf({ [field]: string }, bare(line))).toEqual([
      `write ${field}: ${line.replace(/\{.*/, () => "{$value}")}`,
    ]);
    expect(Object.keys(inferWith({ [field]: string }, bare(line)).attributes)).toHaveLength(2);
  });

  test("is only refused where the operation needs more, or takes an id for a name", () => {
    const send = object({ reason: string }, { required: ["reason"] });
    const { name } = inferWith({ name: string }, { "POST rename/{to}": { send } }).attributes;
    expect(name.changedBy).toBe("POST /things/{id}/rename/{to}");
    const { owner } = inferWith({ owner: string }, bare("PUT owner/{ownerId}")).attributes;
    expect(owner.changedBy).toBe("PUT /things/{id}/owner/{ownerId}");
  });

  test("is not a copy's name, nor the key of a link", () => {
    expect(writesOf({ name: string }, bare("POST clone/{name}"))).toEqual([]);
    expect(writesOf({ tag: string }, bare("PUT tag/{tag}", "DELETE tag/{tag}"))).toEqual([]);
  });

  test("is refused for a key that only URLs carry", () => {
    const body = object({ color: string });
    const { attributes } = infer({
      "PUT /tags/{name}": { send: body },
      "GET /tags/{name}": { reply: body },
      ...bare("DELETE /tags/{name}", "POST /tags/{name}/rename/{to}"),
    });
    expect(attributes.name.changedBy).toBe("POST /tags/{name}/rename/{to}");
  });
});

test("a rename's new_name is the key, unless the create takes a name too", () => {
  const renamed = (more: object) => {
    const team = object({ username: string, ...more }, { required: ["username"] });
    const { operations } = infer({
      "POST /teams": { send: team },
      "GET /teams/{username}": { reply: team },
      "DELETE /teams/{username}": {},
      "POST /teams/{username}/rename": { send: object({ new_name: string }) },
    });
    return Object.keys(operations.writes ?? {});
  };
  expect(renamed({})).toEqual(["username"]);
  expect(renamed({ name: string })).toEqual(["name"]);
});

describe("a boolean", () => {
  test.each([
    ["enabled", "POST enable", "POST disable"],
    ["disabled", "POST disable", "POST enable"],
    ["is_paused", "PUT actions/pause", "PUT actions/resume"],
    ["locked", "PUT lock", "DELETE lock"],
    ["pinned", "PUT pinned", "DELETE pinned"],
    ["backups_enabled", "POST backups/enable", "POST backups/disable"],
  ])("%s is turned on by %s and off by %s", (field, on, off) => {
    expect(writesOf({ [field]: boolean }, bare(on, off))).toEqual([
      `write ${field}: ${on}`,
      `opposite ${field}: ${off}`,
    ]);
  });

  test("needs both operations, and a name that they imply", () => {
    expect(writesOf({ enabled: boolean }, bare("POST enable"))).toEqual([]);
    expect(writesOf({ public: boolean }, bare("POST enable", "POST disable"))).toEqual([]);
  });
});

describe("a list", () => {
  const tags = { tags: array(string) };
  const add = { send: object(tags), summary: "Add tags" };
  const pair = { "POST tags": add, "DELETE tags/{tag}": {} };

  test("is edited by its elements, in no order", () => {
    expect(writesOf(tags, pair)).toEqual([
      "write tags: POST tags",
      "opposite tags: DELETE tags/{$value}",
    ]);
    const { type } = inferWith(tags, pair).provider.resources.thing.attributes.tags;
    expect(type).toMatchObject({ identity: { keys: [], extra: "drift" } });
  });

  test.each([
    ["the POST may replace it", { ...pair, "POST tags": { ...add, summary: "Add or replace" } }],
    ["the POST does not say that it adds", { ...pair, "POST tags": { send: add.send } }],
    ["the DELETE names no element", { "POST tags": add, "DELETE tags": {} }],
    ["the DELETE takes an id", { "POST tags": add, "DELETE tags/{tagId}": {} }],
    ["an element can be read", { ...pair, "GET tags/{tag}": { reply: object({ tag: string }) } }],
  ])("is not, if %s", (_, below) => {
    expect(writesOf(tags, below)).toEqual([]);
  });
});

describe("an author's write", () => {
  const below = {
    "POST grant": { send: object({ who: string }) },
    "POST revoke": { parameters: [{ name: "who", in: "query", required: true, schema: string }] },
  };
  const stating = (opposite: unknown, users: object = array(string)) =>
    inferWith({ users }, below, {
      users: {
        write: { operation: "POST /things/{id}/grant", field: "who", each: true, opposite },
      },
    });
  const revoke = { operation: "POST /things/{id}/revoke", parameter: "who" };

  test("may have an opposite that takes the element in its query", () => {
    const { operations, attributes } = stating(revoke);
    expect(operations.writes?.users).toMatchObject({
      operation: { each: true, requestEnvelope: ["who"] },
      opposite: { query: { who: "$value" } },
    });
    expect(attributes).not.toHaveProperty("who");
  });

  test.each([
    [revoke.operation, undefined, "needs the parameter"],
    [{ ...revoke, parameter: "whom" }, undefined, "whom"],
    [revoke, string, "opposite needs a boolean"],
  ])("is an error where it cannot work: %j", (opposite, type, message) => {
    expect(JSON.stringify(stating(opposite, type).diagnostics)).toContain(message);
  });
});

test("a key that an author gives a write is renamed by it", () => {
  const team = object({ slug: string }, { required: ["slug"] });
  const write = {
    operation: "POST /teams/{slug}/become/{to}",
    parameter: "to",
    afterCreate: false,
  };
  const { attributes } = infer(
    {
      "POST /teams": { send: team },
      "GET /teams/{slug}": { reply: team },
      ...bare("DELETE /teams/{slug}", write.operation),
    },
    { "x-terraform": { resources: { team: { attributes: { slug: { write } } } } } },
  );
  expect(attributes.slug).not.toHaveProperty("forceNew");
});

test("a write may require a parameter that only the delete has too", () => {
  const parameters = [{ name: "realm", in: "query", required: true, schema: string }];
  const { operations } = infer({
    "POST /things": { send: object({ pin: string }), reply: object({ id: string }) },
    "GET /things/{id}": { reply: object({ id: string, pin: string }) },
    "DELETE /things/{id}": { parameters },
    "PUT /things/{id}/pin": { send: object({ pin: string }), parameters },
  });
  expect(operations.writes?.pin.operation.query).toEqual({ realm: "realm" });
});
