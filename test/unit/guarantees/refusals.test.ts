import { describe, expect, test } from "vitest";
import { crud, object, smallSpec, string } from "../../support/small-spec.js";
import { inferred, queueWith, readOnly } from "./support.js";

const jobs = { name: "jobs", topic: "a" };
const edited = { ...jobs, topic: "b" };
const boolean = { type: "boolean" };

const stated = { failure: { field: "meta.outcome", values: ["denied"], message: "meta.why" } };
const meta = object({ outcome: string, why: string });
const verdict = (isDone) => ({
  meta: isDone ? { outcome: "done" } : { outcome: "denied", why: "frozen" },
});

describe.each([
  ["ok", { ok: boolean, error: string }, (ok) => ({ ok, ...(!ok && { error: "frozen" }) }), {}],
  [
    "success",
    { success: boolean, message: string },
    (success) => ({ success, message: success ? "fine" : "frozen" }),
    {},
  ],
  ["a stated field", { meta }, verdict, { entry: { envelope: "data", ...stated } }],
  ["a field stated for all", { meta }, verdict, { defaults: { envelope: "data", ...stated } }],
])("a refusal in a 200, told by %s", (_, beside, flag, shape) => {
  async function refusing() {
    const wrap = (data) => object({ ...beside, data });
    const remove = { reply: object(beside) };
    const { api, queue } = await queueWith({ topic: string }, { wrap, remove, ...shape });
    api.show = (data) => ({ ...flag(true), data });
    // The refusal holds an object, so only the flag gives it away.
    const body = { ...flag(false), data: { id: "q1", ...edited } };
    const refuse = (method) => void api.inject({ on: new RegExp(`^${method}`), effect: { body } });
    return { api, queue, refuse };
  }

  test("fails a create, and stores nothing", async () => {
    const { queue, refuse } = await refusing();
    refuse("POST");
    expect(await queue.failure(edited)).toContain("frozen");
    expect(queue.state()).toBeUndefined();
  });

  test("fails a read, an update and a delete, and leaves the state", async () => {
    const { api, queue, refuse } = await refusing();
    await queue.apply(jobs);
    for (const method of ["GET", "PUT"]) {
      refuse(method);
      expect(await queue.failure(edited)).toContain("frozen");
    }
    refuse("DELETE");
    await expect(queue.destroy()).rejects.toThrow("frozen");
    expect([queue.state().topic, api.last.topic]).toEqual(["a", "a"]);
  });
});

test("a success field of the object itself is no refusal", async () => {
  const { api, queue } = await queueWith({ success: boolean });
  await queue.apply({ name: "jobs", success: false });
  expect(api.last.success).toBe(false);
});

describe("a write that is turned away", () => {
  const later = { "retry-after": "0" };

  test.each([
    [{ status: 408 }, undefined],
    [{ status: 409, headers: later }, undefined],
    [{ status: 423, headers: { "retry-after": "Thu, 01 Jan 2015 00:00:00 GMT" } }, undefined],
    [{ status: 409 }, { retry: { statuses: [409] } }],
    [{ status: 422 }, { retry: { statuses: [400, 422] } }],
  ])("with %j is sent again, given %j", async (effect, entry) => {
    const { api, queue } = await queueWith({ topic: string }, { verb: "PATCH", entry });
    for (const on of [/^POST/, /^PATCH/, /^DELETE/]) void api.inject({ on, effect, times: 2 });
    await queue.apply(jobs);
    await queue.apply(edited);
    expect([...api.objects.values()]).toEqual([{ id: "q1", ...edited }]);
    await queue.destroy();
    expect([api.objects.size, api.takeWrites().length]).toEqual([0, 9]);
  });

  test.each([{ status: 409 }, { status: 423 }, { status: 400, headers: later }])(
    "with %j is not sent again",
    async (effect) => {
      const { api, queue } = await queueWith({ topic: string });
      void api.inject({ on: /^POST/, effect });
      expect(await queue.failure(jobs)).toContain(String(effect.status));
      expect(api.takeWrites()).toHaveLength(1);
    },
  );

  test("for ever is given up", async () => {
    const { api, queue } = await queueWith({ topic: string });
    api.around = () => ({ status: 423, headers: later });
    expect(await queue.failure(jobs)).toContain("423");
    expect(queue.state()).toBeUndefined();
  });
});

describe("x-terraform.defaults", () => {
  const defaults = { gone: { empty: true }, retry: { statuses: [418] }, send: "all" };

  test("holds for a resource with no entry", async () => {
    const { api, queue } = await queueWith(
      { topic: string, note: string },
      { verb: "PATCH", defaults },
    );
    void api.inject({ on: /^POST/, effect: { status: 418 } });
    await queue.apply({ ...jobs, note: "n" });
    await queue.apply({ ...edited, note: "n" });
    expect(api.takeWrites().at(-1)?.body).toMatchObject({ ...edited, note: "n" });
    api.around = () => ({ body: {} });
    expect(await queue.action(edited)).toBe("create");
  });

  test("gives way to a resource's own key, and to that key alone", async () => {
    const entry = { gone: { statuses: [403] } };
    const { api, queue } = await queueWith({ topic: string }, { defaults, entry });
    void api.inject({ on: /^POST/, effect: { status: 418 } });
    await queue.apply(jobs);
    api.around = () => ({ body: {} });
    await expect(queue.plan(jobs)).rejects.toThrow("empty: true");
    api.around = () => ({ status: 403 });
    expect(await queue.action(jobs)).toBe("create");
  });

  test("may name a lock that only some resources have", async () => {
    const schema = object({ id: readOnly, name: string });
    const spec = smallSpec(
      { ...crud("/hubs/{hub}/ports/{id}", schema, schema), ...crud("/tags/{id}", schema, schema) },
      { "x-terraform": { defaults: { lock: "hub" } } },
    );
    const { resources } = await inferred(spec);
    expect(Object.values(resources).map(({ operations }) => operations.lock)).toEqual([
      "hub",
      undefined,
    ]);
  });
});
