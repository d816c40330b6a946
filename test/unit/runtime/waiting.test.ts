import { expect, onTestFinished, test } from "vitest";
import type { Operations } from "../../../src/definition/operation.js";
import { t } from "../../../src/runtime/index.js";
import { toDiagnostic, type ProviderDiagnostic } from "../../../src/runtime/base/errors.js";
import { createService } from "../../../src/runtime/provider/provider-service.js";
import { FakeApi, type Reply } from "../../fakes/fake-api.js";

const attributes = {
  id: t.computed(t.string()),
  secret: t.optional(t.string(), { sensitive: true, returned: false }),
};

/** Creates a thing through an API whose task gives these replies in turn. */
async function create(accepted: Reply, polls: Reply[], task?: Operations["read"]["task"]) {
  const api = await new FakeApi()
    .route("POST /things", () => ({ status: 202, ...accepted }))
    .route("GET /ops/{id}", () => (polls.length > 1 ? polls.shift()! : polls[0]))
    .route("GET /things/{id}", ({ params }) => ({ body: params }))
    .start();
  onTestFinished(() => api.stop());
  const operations: Operations = {
    create: { method: "POST", path: "/things", task },
    read: { method: "GET", path: "/things/{id}" },
  };
  const thing = async () => ({ default: { attributes, operations } });
  const service = createService({ name: "p", resources: { thing } });
  const reported: ProviderDiagnostic[] = [];
  const call = { signal: new AbortController().signal, report: (d) => void reported.push(d) };
  service.configure({ endpoint: api.endpoint }, call);
  const resource = await service.resource("p_thing");
  const config = { id: null, secret: "hunter2", timeouts: null };
  const planned = await resource.plan(null, config, call);
  const made = await resource
    .apply({ prior: null, planned, config }, call)
    .catch((error) => void reported.push(toDiagnostic(error)));
  return { id: made?.state.id, said: reported.map(({ detail }) => detail).join("\n"), polls };
}

const linked = { headers: { "operation-location": "/ops/7" }, body: { id: "7" } };

test.each([
  [{ status: "SUCCESS", resourceId: "t1" }],
  [{ state: "completed", result: { id: "t1" } }],
  [{ done: true, response: { id: "t1" } }],
  [{ status: "Succeeded", resourceLocation: "https://api.example.test/things/t1?v=2" }],
  [{ status: "ok", data: { state: "done", target_id: "t1" } }],
])("the finished task %j names the object", async (body) => {
  const waiting = [{ status: 404 }, { body: { status: "warming-up" } }];
  expect(await create(linked, [...waiting, { body }])).toMatchObject({ id: "t1", said: "" });
});

test.each([
  [{ status: "canceled", reason: "by hunter2" }, "by (redacted)"],
  [{ done: true, error: { code: 8, message: "no room" } }, "no room"],
  [{ state: "completed_with_errors", errors: [{ detail: "a" }, { detail: "b" }] }, "a b"],
  [{ status: "failed", resource_id: "t1", error: { code: "already_exists" } }, "already_exists"],
])("the failed task %j is reported, and nothing is stored", async (body, message) => {
  const { id, said } = await create(linked, [{ body }]);
  expect([id, said]).toEqual([undefined, expect.stringContaining(message)]);
});

test("stated values overrule the usual words", async () => {
  const task = { status: ["step"], done: ["sealed"], result: ["made"] };
  const polls = [{ body: { step: "done" } }, { body: { step: "sealed", made: "t1" } }];
  expect((await create(linked, polls, task)).id).toBe("t1");
});

test("a task that cannot be read keeps the object that the reply named", async () => {
  const { id, said } = await create({ ...linked, body: { id: "t1" } }, [{ status: 403 }]);
  expect([id, said]).toEqual(["t1", expect.stringContaining("403")]);
});

test("a task's own id is never taken for the object's", async () => {
  const { id, said } = await create(linked, [{ status: 403 }]);
  expect([id, said]).toEqual([undefined, expect.stringContaining("import or delete it")]);
});

test.each(["30", "soon", "-1m", "0s"])("the time-out %j is refused", async (limit) => {
  const operations = { read: { method: "GET", path: "/things/{id}" } } as const;
  const thing = async () => ({ default: { attributes, operations } });
  const resource = await createService({ name: "p", resources: { thing } }).resource("p_thing");
  const reported: ProviderDiagnostic[] = [];
  const call = { signal: new AbortController().signal, report: (d) => void reported.push(d) };
  resource.validate({ timeouts: { create: limit, read: "1h30m" } }, { writeOnly: true }, call);
  expect(reported.map(({ path }) => path)).toEqual([["timeouts", "create"]]);
});
