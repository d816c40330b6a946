import { describe, expect, test } from "vitest";
import type { Operation } from "../../../../src/definition/operation.js";
import { repeatableCreate } from "../../../../src/runtime/remote/repeatable.js";
import { expectJson, expectSuccess } from "../../../../src/runtime/http/reply.js";
import { ResourceApi } from "../../../../src/runtime/calls/resource-api.js";
import { backOffMs, retryAfterMs } from "../../../../src/runtime/http/retry.js";
import type { ProviderDiagnostic } from "../../../../src/runtime/base/errors.js";
import { FakeApi, type Fault } from "../../../fakes/fake-api.js";
import { FleetApi } from "../../../fakes/fleet-api.js";
import { open, started } from "./support.js";

async function failingOnce(effect: Fault["effect"], access = {}) {
  const api = await started(new FakeApi());
  for (const method of ["GET", "POST", "PUT", "DELETE"]) api.route(`${method} /a`, () => ({}));
  void api.inject({ on: /^/, effect });
  return { api, ...open({ endpoint: api.endpoint }, access) };
}

const invited = { status: 503, headers: { "retry-after": "0" } };

test.each<[string, Fault["effect"], number]>([
  ["GET", { status: 502 }, 2],
  ["GET", "cut", 2],
  ["GET", { status: 500 }, 1],
  ["PUT", { status: 504 }, 2],
  ["DELETE", "drop", 2],
  ["POST", { status: 429 }, 2],
  ["POST", invited, 2],
  ["POST", { status: 502 }, 1],
  ["POST", { status: 503 }, 1],
  ["POST", { status: 504 }, 1],
  ["POST", "drop", 1],
  ["POST", "cut", 1],
])("%s that meets %j is sent %i times", async (method, effect, times) => {
  const { api, send } = await failingOnce(effect);
  await Promise.allSettled([send(`${method} /a`)]);
  expect(api.requests).toHaveLength(times);
});

test("a create in doubt says so, and one that was refused does not", async () => {
  const { send } = await failingOnce({ status: 504 });
  await expect(send("POST /a").then(expectSuccess)).rejects.toThrow(/may have carried.*import/);
  await expect(send("POST /b").then(expectSuccess)).rejects.not.toThrow(/may have/);
});

test("one key serves all attempts, also while the first is in progress, and no other request", async () => {
  const { api, send } = await failingOnce("drop", { idempotencyKey: "Once" });
  void api.inject({ on: /^/, effect: { status: 409 }, nth: 2 });
  expect((await send("POST /a")).status).toBe(204);
  await send("POST /a");
  const keys = api.requests.map(({ headers }) => headers.once);
  expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 0, 0, 3]);
});

test("a 303 after a POST is read, and a fault there does not repeat the POST", async () => {
  const { api, send } = await failingOnce({ status: 303, headers: { location: "/a" } });
  void api.inject({ on: "GET /a", effect: "drop" });
  await send("POST /a");
  expect(api.requests.map(({ method }) => method)).toEqual(["POST", "GET", "GET"]);
});

test("a byte order mark before JSON is dropped", async () => {
  const { send } = await failingOnce({ text: '\uFEFF"whole"' });
  expect(expectJson(await send("GET /a"))).toBe("whole");
});

test.each([
  [{ "retry-after": "120" }, 120_000],
  [{ "retry-after": "Sun, 06 Nov 1994 08:49:37 GMT" }, 0],
  ...[
    "Sun, 06 Nov 1994 08:49:37 GMT",
    "Sunday, 06-Nov-94 08:49:37 GMT",
    "Sun Nov  6 08:49:37 1994",
  ].map((date) => [{ "retry-after": date, date: "Sun, 06 Nov 1994 08:49:30 GMT" }, 7000] as const),
  [{ "retry-after": "-5" }, undefined],
  [{ "retry-after": "soon" }, undefined],
])("%j asks for %s ms", (headers, ms) => {
  expect(retryAfterMs(headers)).toBe(ms);
});

test("the back-off doubles up to 30 s, and half of it is random", () => {
  expect([0, 1, 2, 20].map((retries) => backOffMs(250, retries, 1))).toEqual([
    250, 500, 1000, 30_000,
  ]);
  expect(backOffMs(250, 2, 0)).toBe(500);
});

describe("a create whose reply is lost", () => {
  async function create(api: FleetApi, operation: Operation, at: Record<string, string>) {
    const text = { type: { kind: "string" }, mode: "required" } as const;
    const { client } = open({ endpoint: api.endpoint });
    const calls = new ResourceApi({ name: text, note: text }, () => client);
    const read = { method: "GET", path: "/pools/{name}" } as const;
    const reported: ProviderDiagnostic[] = [];
    const call = { signal: new AbortController().signal, report: reported.push.bind(reported) };
    const desired = { name: "web", note: "ours" };
    const write = { at, desired, record: () => {} };
    const repeatable = repeatableCreate(calls, { create: operation, read }, write, call);
    await calls.send(repeatable, at, call, { desired, json: desired });
    return reported;
  }
  const post = { method: "POST", path: "/pools" } as const;

  test.each([
    ["before", ["POST", "GET", "POST"], 0],
    ["after", ["POST", "GET"], 1],
  ] as const)("%s the server acts is settled by a read", async (when, methods, warnings) => {
    const api = await started(new FleetApi());
    void api.inject({ on: "POST /pools", effect: "drop", when });
    expect(await create(api, post, { name: "web" })).toHaveLength(warnings);
    expect(api.requests.map(({ method }) => method)).toEqual(methods);
  });

  test("does not take over another's object of that name", async () => {
    const api = await started(new FleetApi());
    api.pools.set("web", { name: "web", note: "theirs" });
    void api.inject({ on: "POST /pools", effect: "drop", when: "after" });
    await expect(create(api, post, { name: "web" })).rejects.toThrow(/differs.* in note/);
  });

  test("or garbled says what came, and that the object may exist", async () => {
    const api = await started(new FleetApi());
    void api.inject({ on: "POST /pools", effect: { status: 201, text: '{"na' } });
    await expect(create(api, post, {})).rejects.toThrow(/201 with JSON that is cut off.*import it/);
  });

  test("is not repeated as a PUT to the collection", async () => {
    const api = await started(new FleetApi());
    void api.inject({ on: /^PUT/, effect: "drop" });
    await expect(create(api, { ...post, method: "PUT" }, {})).rejects.toThrow(/may have carried/);
    expect(api.requests).toHaveLength(1);
  });
});
