import { describe, expect, test } from "vitest";
import { coerceScalar } from "../../../src/runtime/values/coerce.js";
import { FakeApi, Refusal } from "../../fakes/fake-api.js";
import { StoreApi } from "../../fakes/store-api.js";
import type { Json } from "../../support/index.js";
import { array, crud, integer, object, smallSpec, string } from "../../support/small-spec.js";
import { managed, queueWith, readOnly } from "./support.js";

describe("an object that is read through a list", () => {
  const send = object({ name: string, note: string, parent_id: string });
  const reply = object({ id: readOnly, name: string, parent_id: string });
  /** The list shows the objects of one parent, by default those that have none. */
  async function listed(more = {}, shown = ["id", "name", "parent_id"]) {
    const api = new StoreApi();
    api.route("GET /queues", ({ query }) => ({
      body: [...api.objects.values()]
        .filter((one) => (one.parent_id ?? null) === query.get("parent_id"))
        .map((one) => Object.fromEntries(shown.map((key) => [key, one[key]]))),
    }));
    const parameters = [{ name: "parent_id", in: "query", schema: string }];
    const spec = smallSpec({
      "POST /queues": { send, reply },
      "GET /queues": { reply: array(reply), parameters },
      "PUT /queues/{id}": { send },
      "DELETE /queues/{id}": {},
      ...more,
    });
    api.objects.set("old", { id: "old", name: "a", note: "kept" });
    return { api, queue: await managed(spec, api) };
  }

  test("is found below its parent", async () => {
    const { api, queue } = await listed();
    await queue.apply({ name: "b", parent_id: "old" });
    expect(await queue.action({ name: "b", parent_id: "old" })).toBe("none");
    api.objects.delete("q1");
    expect(await queue.action({ name: "b", parent_id: "old" })).toBe("create");
  });

  test("is not written whole until what the list leaves out is configured", async () => {
    const { api, queue } = await listed();
    await queue.import("old");
    expect(await queue.failure({ name: "b" })).toContain("does not show note");
    expect(api.last).toEqual({ id: "old", name: "a", note: "kept" });
    await queue.apply({ name: "b", note: "new" });
    expect(api.last).toEqual({ id: "old", name: "b", note: "new" });
  });

  test("is updated by a PATCH if there is one", async () => {
    const { api, queue } = await listed({ "PATCH /queues/{id}": { send } });
    await queue.import("old");
    await queue.apply({ name: "b" });
    expect(api.last).toEqual({ id: "old", name: "b", note: "kept" });
  });

  test("keeps a value that the list shows though the spec does not say so", async () => {
    const { api, queue } = await listed({}, ["id", "name", "note"]);
    await queue.apply({ name: "b" });
    api.last.note = "by hand";
    await queue.apply({ name: "c" });
    expect(api.last).toEqual({ id: "q1", name: "c", note: "by hand" });
  });
});

test.each([
  [{}, "does not show note, password."],
  [{ note: "n", password: "p" }, undefined],
  [{ note: "n", password_wo: "p" }, undefined],
])("the first PUT of a singleton with %j says what it may erase", async (config, said) => {
  const api = new (class extends FakeApi {})();
  let held: Json = { name: "a" };
  api.route("GET /settings", () => ({ body: { name: held.name } }));
  api.route("PUT /settings", ({ body }) => ({ body: { name: (held = body).name } }));
  const reply = object({ name: string });
  const send = object({ name: string, note: string, password: string });
  const spec = smallSpec({ "GET /settings": { reply }, "PUT /settings": { send, reply } });
  const settings = await managed(spec, api);
  await settings.plan({ name: "b", ...config });
  expect(settings.warnings()).toEqual(said ? [expect.stringContaining(said)] : []);
});

test("a PUT says that it may erase what a read shows only in another form", async () => {
  const send = object({ name: string, peers: array(string) });
  const peers = array(object({ id: string, name: string }));
  const api = new StoreApi();
  const spec = smallSpec(crud("/queues/{id}", send, object({ id: readOnly, name: string, peers })));
  const queue = await managed(spec, api);
  await queue.apply({ name: "a" });
  await queue.plan({ name: "b" });
  expect(queue.warnings()).toEqual([]);
  api.last.peers = [{ id: "p1", name: "joined" }];
  await queue.plan({ name: "b" });
  expect(queue.warnings().join()).toContain("does not show peers");
});

test("an unread value that overrides another is sent with an edit of that other", async () => {
  const unread = { ...string, writeOnly: true };
  const { api, queue } = await queueWith(
    { region_name: unread, backup_name: { ...unread, description: "Overrides `region_name`." } },
    { verb: "PATCH" },
  );
  await queue.apply({ name: "a", region_name: "north", backup_name: "south" });
  await queue.apply({ name: "a", region_name: "west", backup_name: "south" });
  const patch = api.requests.find(({ method }) => method === "PATCH");
  expect(patch?.body).toMatchObject({ region_name: "west", backup_name: "south" });
});

describe("a value that the create ignores", () => {
  const config = { name: "a", note: "n", paused: true };
  async function ignoring(save: (sent: Json, old: Json) => Json) {
    const fields = { note: string, paused: { type: "boolean" } };
    const { api, queue } = await queueWith(fields, { verb: "PATCH" });
    api.save = (sent, old) => (old ? save(sent, old) : { name: sent.name, paused: false });
    await queue.apply(config);
    return { api, queue };
  }

  test("is set by an update in the same apply", async () => {
    const { api, queue } = await ignoring((sent, old) => ({ ...old, ...sent }));
    expect(api.last).toMatchObject(config);
    expect([queue.warnings(), await queue.action(config)]).toEqual([[], "none"]);
  });

  test("is a warning and a diff if that update is refused", async () => {
    const { api, queue } = await ignoring(() => {
      throw new Refusal(422, "not on this plan");
    });
    expect([...api.objects.keys()]).toEqual(["q1"]);
    expect(queue.warnings().join()).toContain("paused");
    expect(await queue.action(config)).toBe("update");
  });
});

test("a read names each field that it needs", async () => {
  const fields = {
    name: "fields",
    in: "query",
    schema: array({ ...string, enum: ["id", "name"] }),
  };
  const reply = object({ id: readOnly, name: string });
  const api = new StoreApi();
  api.show = (stored, { method, query }) => {
    const asked = query.getAll("fields");
    return method === "GET" && !asked.includes("name") ? { id: stored.id } : stored;
  };
  const operations = crud("/queues/{id}", reply, reply);
  operations["GET /queues/{id}"].parameters = [fields];
  const queue = await managed(smallSpec(operations), api);
  await queue.apply({ name: "a" });
  expect(await queue.action({ name: "a" })).toBe("none");
});

test("a create-only text that drifts is repaired by a replacement", async () => {
  const update = { send: object({ name: string }) };
  const { api, queue } = await queueWith({ region: string }, { verb: "PATCH", update });
  const config = { name: "a", region: "north" };
  await queue.apply(config);
  api.last.region = "south";
  expect(await queue.action(config)).toBe("replace");
  await queue.apply(config);
  expect([...api.objects.values()]).toMatchObject([config]);
});

test("a create-only list that the server alters later is a diff, and no replacement", async () => {
  const { api, queue } = await queueWith(
    { aliases: array(string) },
    { verb: "PATCH", update: { send: object({ name: string }) } },
  );
  const config = { name: "a", aliases: ["one"] };
  await queue.apply(config);
  api.last.aliases.push("the server's");
  expect(await queue.action(config)).toBe("update");
  await queue.apply(config);
  expect(await queue.action(config)).toBe("update");
  expect(await queue.action({ ...config, aliases: ["two"] })).toBe("replace");
});

describe.each(["author", "server"])("an object at a position that the %s gives", (giver) => {
  const index = giver === "author" ? { index: 1 } : {};
  /** Ours is the second of three rules. */
  async function second(store = (body: Json) => body) {
    const rules: Json[] = [{ match: "first" }];
    const shown = (at: number) => {
      if (!rules[at]) throw new Refusal(404, "no such rule");
      return { body: { ...rules[at], ...(giver === "server" && { index: at }) } };
    };
    const api = new (class extends FakeApi {})();
    const create = giver === "author" ? "POST /rules/{index}" : "POST /rules";
    api.route(create, ({ body }) => shown(rules.push(store(body)) - 1));
    api.route("GET /rules/{index}", ({ params }) => shown(+params.index));
    api.route("PUT /rules/{index}", ({ params, body }) => {
      rules[+params.index] = store(body);
      return shown(+params.index);
    });
    api.route("DELETE /rules/{index}", ({ params }) => ({ body: rules.splice(+params.index, 1) }));
    const parameters = [{ name: "index", in: "path", required: true, schema: integer }];
    const send = object({ match: string });
    const reply = giver === "author" ? send : object({ match: string, index: integer });
    const rule = await managed(
      smallSpec({
        [create]: { send, reply, status: 201, ...(giver === "author" && { parameters }) },
        "GET /rules/{index}": { reply, parameters },
        "PUT /rules/{index}": { send, reply, parameters },
        "DELETE /rules/{index}": { parameters },
      }),
      api,
    );
    await rule.apply({ match: "ours", ...index });
    rules.push({ match: "last" });
    return { rule, rules, matches: () => rules.map(({ match }) => match) };
  }

  test("is updated there", async () => {
    const { rule, matches } = await second();
    await rule.apply({ match: "edited", ...index });
    expect(matches()).toEqual(["first", "edited", "last"]);
  });

  test("is followed when it shifts, and deleted there", async () => {
    const { rule, rules, matches } = await second();
    rules.shift();
    await rule.destroy();
    expect(matches()).toEqual(["last"]);
  });

  test("shows its new position in the plan", async () => {
    const { rule, rules } = await second();
    rules.shift();
    const action = await rule.action({ match: "ours", ...index });
    expect(action).toBe(giver === "author" ? "replace" : "none");
    expect(rule.state().index).toEqual(coerceScalar({ kind: "number" }, "0"));
  });

  test("is not the sibling that took its place", async () => {
    const { rule, rules, matches } = await second();
    rules.splice(1, 1);
    await rule.destroy();
    expect(matches()).toEqual(["first", "last"]);
    expect(rule.warnings().join()).toContain("Another object is in its place");
  });

  test("is known in the server's spelling", async () => {
    const { rule } = await second(({ match }) => ({ match: match.toUpperCase() }));
    expect(await rule.action({ match: "ours", ...index })).toBe("update");
  });
});
