import { describe, expect, test } from "vitest";
import { Refusal } from "../../fakes/fake-api.js";
import { StoreApi } from "../../fakes/store-api.js";
import { crud, integer, object, smallSpec, string } from "../../support/small-spec.js";
import { managed, queueWith } from "./support.js";

const jobs = { name: "jobs" };

describe("an update mask", () => {
  const fields = { maxSize: integer, topic: string, note: string };
  const first = { ...jobs, max_size: 1, topic: "a", note: "n" };
  const second = { ...jobs, max_size: 2, note: "n" };

  test.each([
    ["updateMask", undefined],
    ["fieldMask", undefined],
    ["only", { update: { updateMask: "only" } }],
  ])("in %s names the edited and the removed fields as the API does", async (name, entry) => {
    const update = { parameters: [{ name, in: "query", schema: string }] };
    const { api, queue } = await queueWith(fields, { verb: "PATCH", update, entry });
    api.save = (sent, old, { query }) => {
      const named = query.get(name)?.split(",") ?? [];
      return old ? { ...old, ...Object.fromEntries(named.map((one) => [one, sent[one]])) } : sent;
    };
    await queue.apply(first);
    await queue.apply(second);
    const [, patch, ...more] = api.takeWrites();
    expect([patch.query.get(name)?.split(",").sort(), more]).toEqual([["maxSize", "topic"], []]);
    expect(api.last).toMatchObject({ maxSize: 2, note: "n" });
    expect(api.last.topic).toBeFalsy();
    expect(Object.keys(queue.attributes).join()).not.toMatch(/mask|only/);
  });

  test("is a list where the body takes one", async () => {
    const send = object({ ...fields, fieldsToUpdate: { type: "array", items: string } });
    const { api, queue } = await queueWith(fields, { verb: "PUT", update: { send } });
    api.save = (sent, old) =>
      old
        ? { ...old, ...Object.fromEntries(sent.fieldsToUpdate.map((one) => [one, sent[one]])) }
        : sent;
    await queue.apply(first);
    await queue.apply({ ...first, max_size: 2 });
    expect(api.last).toMatchObject({ maxSize: 2, topic: "a", note: "n" });
  });

  test("does not let the server reset the rest of a nested object", async () => {
    const update = { parameters: [{ name: "update_mask", in: "query", schema: string }] };
    const limits = object({ size: integer, age: integer });
    const { api, queue } = await queueWith({ limits }, { verb: "PATCH", update });
    api.save = (sent, old, { query }) => {
      if (!old) return sent;
      for (const [outer, inner] of query
        .get("update_mask")!
        .split(",")
        .map((p) => p.split(".")))
        old[outer] = inner ? { ...old[outer], [inner]: sent[outer][inner] } : sent[outer];
      return old;
    };
    await queue.apply({ ...jobs, limits: { size: 1 } });
    api.last.limits.age = 7;
    await queue.apply({ ...jobs, limits: { size: 2 } });
    expect(api.last.limits).toEqual({ size: 2, age: 7 });
    expect(api.takeWrites()).toHaveLength(2);
  });
});

describe("a field that the server heeds only beside another", () => {
  const fields = { retries: { type: "boolean" }, backoff: { type: "boolean" } };
  const on = { ...jobs, retries: true };

  test.each([
    ["changed", { ...on, backoff: false }],
    ["removed", on],
  ])("is %s by a second request, which holds what is configured", async (_, config) => {
    const { api, queue } = await queueWith(fields, { verb: "PATCH" });
    api.save = (sent, old) => (!old || sent.retries ? { ...old, ...sent } : old);
    await queue.apply({ ...on, backoff: true });
    await queue.apply(config);
    expect([api.last.backoff, api.takeWrites().length]).toEqual([false, 3]);
    expect(await queue.action(config)).toBe("none");
  });
});

describe("a lock field", () => {
  describe.each(["PUT", "PATCH"] as const)("in a %s", (verb) => {
    test.each([
      ["version", integer],
      ["lockVersion", integer],
      ["resourceVersion", string],
      ["etag", string],
      ["_rev", string],
    ])("%s is the fresh read's", async (field, schema) => {
      const { api, queue } = await queueWith({ topic: string, [field]: schema }, { verb });
      let count = 0;
      const next = () => (schema === integer ? ++count : `r${++count}`);
      api.save = (sent, old) => {
        if (old && sent[field] !== old[field]) throw new Refusal(409, "stale");
        return { ...old, ...sent, [field]: next() };
      };
      await queue.apply({ ...jobs, topic: "a" });
      api.last[field] = next();
      expect(await queue.action({ ...jobs, topic: "a" })).toBe("none");
      await queue.apply({ ...jobs, topic: "b" });
      expect([api.last.topic, api.takeWrites().length]).toEqual(["b", 2]);
    });
  });

  test.each([
    ["text", string, "7.2"],
    ["one of a few numbers", { ...integer, enum: [4, 6] }, 6],
    ["a number with a default", { ...integer, default: 1 }, 2],
    ["said to be no lock", { ...integer, "x-terraform": { lock: false } }, 2],
  ])("is not a version that is %s", async (_, schema, version) => {
    const { api, queue } = await queueWith({ version: schema }, { verb: "PATCH" });
    await queue.apply(jobs);
    await queue.apply({ ...jobs, version });
    expect(api.last.version).toBe(version);
  });

  test("can have any name if it is stated", async () => {
    const serial = { ...integer, "x-terraform": { lock: true } };
    const { api, queue } = await queueWith({ topic: string, serial }, { verb: "PATCH" });
    await queue.apply(jobs);
    api.last.serial = 41;
    await queue.apply({ ...jobs, topic: "a" });
    expect(api.takeWrites()[1].body).toMatchObject({ topic: "a", serial: 41 });
  });
});

describe("updateAs", () => {
  test.each(["PUT", "PATCH"] as const)("gives a field another name in a %s", async (verb) => {
    const update = { send: object({ new_topic: string }) };
    const entry = { attributes: { topic: { updateAs: "new_topic" } } };
    const { api, queue } = await queueWith({ topic: string }, { verb, update, entry });
    api.save = (sent, old) => (old ? { ...old, topic: sent.new_topic } : sent);
    await queue.apply({ ...jobs, topic: "a" });
    await queue.apply({ ...jobs, topic: "b" });
    expect(api.takeWrites().map(({ body }) => body)).toEqual([
      { ...jobs, topic: "a" },
      { new_topic: "b" },
    ]);
    expect(queue.attributes).not.toHaveProperty("new_topic");
  });

  test("spreads an object over the top of the body", async () => {
    const limits = object({ size: integer, age: integer });
    const entry = { attributes: { limits: { updateAs: "." } } };
    const shape = { verb: "PATCH", update: { send: limits }, entry } as const;
    const { api, queue } = await queueWith({ limits }, shape);
    api.save = (sent, old) => (old ? { ...old, limits: { ...old.limits, ...sent } } : sent);
    await queue.apply({ ...jobs, limits: { size: 1, age: 5 } });
    await queue.apply({ ...jobs, limits: { size: 2, age: 5 } });
    expect(api.last).toEqual({ id: "q1", ...jobs, limits: { size: 2, age: 5 } });
  });
});

describe("readFrom", () => {
  const base64 = (text) => Buffer.from(text).toString("base64");

  test.each([
    ["shown", (text) => text],
    [{ field: "shown", encoding: "base64" }, base64],
  ])("%j shows drift in, and imports, a value read elsewhere", async (readFrom, encode) => {
    const fields = { script: string, shown: { ...string, readOnly: true } };
    const { api, queue } = await queueWith(fields, {
      entry: { attributes: { script: { readFrom } } },
    });
    api.show = ({ script, ...rest }) => ({ ...rest, shown: encode(script) });
    const config = { ...jobs, script: "echo ü" };
    await queue.apply(config);
    expect([queue.warnings(), await queue.action(config)]).toEqual([[], "none"]);
    api.last.script = "exit";
    expect((await queue.apply(config)).action).toBe("update");
    queue.import("q1");
    expect(await queue.action(config)).toBe("none");
    await queue.apply({ ...config, name: "tasks" });
    expect(api.last.script).toBe("echo ü");
  });
});

describe("after an import", () => {
  const fields = { retries: { ...integer, default: 3 }, topic: string, note: string };
  async function imported(stored) {
    const { api, queue } = await queueWith(fields, { verb: "PATCH" });
    api.objects.set("q7", { id: "q7", ...jobs, ...stored });
    queue.import("q7");
    return { api, queue };
  }

  test("an omitted attribute goes to its known default", async () => {
    const { api, queue } = await imported({ retries: 9 });
    expect(String((await queue.apply(jobs)).state.retries)).toBe("3");
    expect([api.last.retries, await queue.action(jobs)]).toEqual([3, "none"]);
  });

  test("nothing is planned or said when all is configured or at its default", async () => {
    const { queue } = await imported({ retries: 3, topic: "a" });
    expect([await queue.action({ ...jobs, topic: "a" }), queue.warnings()]).toEqual(["none", []]);
  });

  test("one warning names the values that stay, and does not print them", async () => {
    const { api, queue } = await imported({ retries: 3, topic: "plum", note: "quince" });
    expect(await queue.action(jobs)).toBe("none");
    expect(queue.warnings()).toEqual([expect.stringMatching(/topic, note|note, topic/)]);
    expect(queue.warnings()[0]).not.toMatch(/plum|quince|retries/);
    await queue.apply({ name: "tasks" });
    expect(api.last).toMatchObject({ name: "tasks", topic: "plum", note: "quince" });
    expect([await queue.action({ name: "tasks" }), queue.warnings()]).toEqual(["none", []]);
  });
});

test("a parameter that only the update takes is sent right after the create", async () => {
  const update = { parameters: [{ name: "tier", in: "query", required: true, schema: string }] };
  const { api, queue } = await queueWith({}, { update });
  await queue.apply({ ...jobs, tier: "gold" });
  expect(api.takeWrites().map(({ method, query }) => `${method} ${query}`)).toEqual([
    "POST ",
    "PUT tier=gold",
  ]);
  expect(await queue.action({ ...jobs, tier: "gold" })).toBe("none");
});

test.each([
  [
    "under a key",
    (sent) => ({ spec: sent }),
    { spec: object({ name: string, topic: string }), state: string },
    false,
  ],
  ["flat", (sent) => sent.item, { name: string, topic: string }, true],
])("what a read shows %s is compared, and kept by an update", async (_, save, shown, isNested) => {
  const fields = object({ name: string, topic: string });
  const send = isNested ? object({ item: fields, force: string }) : fields;
  const config = (item) => (isNested ? { item } : item);
  const api = new StoreApi();
  api.save = save;
  const queue = await managed(
    smallSpec(crud("/queues/{id}", send, object({ id: string, ...shown }))),
    api,
  );
  await queue.apply(config(jobs));
  Object.assign(api.last.spec ?? api.last, { name: "other", topic: "kept" });
  expect(await queue.action(config(jobs))).toBe("update");
  await queue.apply(config(jobs));
  expect(api.last.spec ?? api.last).toMatchObject({ name: "jobs", topic: "kept" });
});
