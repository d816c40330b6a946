import type { Json } from "../../support/engine-output.js";
import { describe, expect, test } from "vitest";
import { inspectionJson } from "../../../src/cli/inspection/json.js";
import { inspectionText } from "../../../src/cli/inspection/text.js";
import { inspect } from "../../../src/index.js";
import { writeFiles } from "../../support/files.js";
import { inRepository, scratchDir } from "../../support/paths.js";
import { array, crud, integer, object, smallSpec, string } from "../../support/small-spec.js";
import type { Sketch } from "../../support/small-spec.js";

const thing = object({ id: { ...string, readOnly: true }, name: string });
const things = { ...crud("/things/{id}", thing, thing), "GET /things": { reply: array(thing) } };
const token = object({ id: string, token: string });

async function infer(more: Record<string, Sketch>, settings: object = {}, only?: string[]) {
  const spec = smallSpec({ ...things, ...more }, { "x-terraform": settings });
  const folder = writeFiles(scratchDir("spec"), { "api.json": JSON.stringify(spec, null, 2) });
  const { provider, explanations, diagnostics } = await inspect({
    spec: `${folder}/api.json`,
    only,
  });

  return {
    actions: provider.actions ?? {},
    ephemeral: provider.ephemeralResources ?? {},
    lists: provider.listResources ?? {},
    unused: Object.fromEntries(
      explanations.unusedOperations.map((it) => [it.operation, it.reason]),
    ),
    problems: diagnostics.map((it) => `${it.location?.line}: ${it.message} ${it.remedy}`),
  };
}

describe("actions", () => {
  test.each([
    ["POST /things/{thing_id}/restart", "thing_restart", "/things/{id}/restart"],
    ["PUT /things/{id}/power/off", "thing_power_off", "/things/{id}/power/off"],
    ["POST /things/{id}:resetAll", "thing_reset_all", "/things/{id}:resetAll"],
    ["POST /api/v1/cache/flush", "cache_flush", "/api/v1/cache/flush"],
  ])("%s is %s", async (line, name, path) => {
    const { actions, unused } = await infer({ [line]: {} });
    expect(actions).toMatchObject({ [name]: { invoke: { path } } });
    expect(unused).toEqual({});
  });

  test.each([
    ["POST /things/{id}/rotate", { "": { reply: token } }, 'would lose "token"'],
    ["POST /things/search", { "": { reply: array(thing) } }, "only to ask"],
    ["POST /things/{id}/stop", { "": {}, "PUT /things/{id}/stop": {} }, "also be named"],
    ["POST /hats", { "": {}, "DELETE /hats/{id}": {} }, "no resource"],
    ["DELETE /things/{id}/cache", { "": {} }, "no resource"],
  ])("%s is none", async (line, { "": sketch, ...others }, reason) => {
    const { actions, unused, problems } = await infer({ [line]: sketch, ...others });
    expect([actions, problems]).toEqual([{}, []]);
    expect(unused[line]).toContain(reason);
  });

  test("a field keeps clear of a parameter, and nothing is computed", async () => {
    const parts = { ...array(thing), "x-identifying-keys": ["id"] };
    const parameters = [{ name: "Idempotency-Key", in: "header", required: true, schema: string }];
    const send = object({ id: integer, parts, seen: { ...string, readOnly: true } });
    const { actions } = await infer({ "POST /things/{id}/merge": { send, parameters } });
    const { parameters: inPath, attributes, invoke }: Json = actions.thing_merge;
    expect(Object.keys(inPath)).toEqual(["id"]);
    expect(Object.entries(attributes)).toMatchObject([
      ["id_value", { wire: "id" }],
      ["parts", { type: { identity: { keys: [] } } }],
    ]);
    expect(Object.keys(attributes.parts.type.element.attributes)).toEqual(["name"]);
    expect(invoke.idempotencyKey).toBe("Idempotency-Key");
  });

  test("entries rename, change, add and remove", async () => {
    const send = object({ type: string, hard: string });
    const { actions, unused } = await infer(
      {
        "POST /things/{id}/actions": { send },
        "POST /things/{id}/ping": {},
        "POST /things/{id}/poke": {},
        "DELETE /things/{id}/cache": {},
      },
      {
        actions: {
          "*": false,
          reboot: { operation: "POST /things/{id}/actions", fields: { type: "reboot" } },
          thing_ping: { timeout: "1m", parameters: { id: "thing_id" } },
          forget: "DELETE /things/{id}/cache",
        },
      },
    );
    expect(Object.keys(actions)).toEqual(["forget", "reboot", "thing_ping"]);
    expect(Object.keys((actions.reboot as Json).attributes)).toEqual(["hard"]);
    expect(actions).toMatchObject({
      reboot: { invoke: { fields: { type: "reboot" } } },
      thing_ping: { timeout: "1m", invoke: { path: "/things/{thing_id}/ping" } },
    });
    expect(unused).toEqual({ "POST /things/{id}/poke": "x-terraform leaves out its action" });
  });

  test("--only keeps them with their resource, and infer: false only those with an entry", async () => {
    const more = {
      ...crud("/hats/{id}", thing, thing),
      "POST /hats/{id}/wash": {},
      "POST /things/{id}/ping": {},
      "POST /reload": {},
    };
    const names = async (settings: object, only?: string[]) =>
      Object.keys((await infer(more, settings, only)).actions);
    expect(await names({}, ["hat"])).toEqual(["hat_wash"]);
    expect(await names({ actions: { reload: {} } }, ["reload"])).toEqual(["reload"]);
    expect(await names({ infer: false, actions: { go: "POST /reload" } })).toEqual(["go"]);
  });

  test("one that nobody asked for does not stop generation", async () => {
    const { problems, unused } = await infer(
      {
        "POST /things/{id}/sync": { status: 202, reply: object({ note: string }) },
        "GET /jobs/{id}": { reply: object({ status: string }) },
      },
      { task: { poll: "GET /jobs/{id}" } },
    );
    expect(problems).toEqual([]);
    expect(unused["POST /things/{id}/sync"]).toContain("give id");
  });
});

describe("ephemeral resources", () => {
  test("only a GET of one secret is inferred", async () => {
    const { ephemeral } = await infer({
      "GET /things/{id}/access": { reply: token },
      "GET /things/{id}/usage": { reply: object({ bytes: integer, next_token: string }) },
      "GET /things/{id}/secrets": { reply: object({ total: integer, secrets: array(thing) }) },
      "POST /things/{id}/tokens": { reply: token },
    });
    expect(Object.keys(ephemeral)).toEqual(["thing_access"]);
  });

  const opened = { "POST /things/{id}/tokens": { reply: token } };
  const revoke = { send: object({ token: string, hint: string }, { required: ["token"] }) };
  test.each([
    ["DELETE /tokens/{id}", {}, {}, { path: "/tokens/{id_value}" }],
    ["DELETE /things/{t}/tokens/{token_id}", {}, {}, { path: "/things/{id}/tokens/{id_value}" }],
    ["DELETE /tokens/{token}", {}, { token: "id" }, { path: "/tokens/{id_value}" }],
    ["POST /revoke", revoke, {}, { fieldsFrom: { token: "token" } }],
    ["POST /revoke", revoke, { hint: { value: "a" } }, { fields: { hint: "a" } }],
  ])("%s closes it", async (operation, sketch, parameters, request) => {
    const key = { operation: "POST /things/{id}/tokens", close: { operation, parameters } };
    const found = await infer({ ...opened, [operation]: sketch }, { ephemeralResources: { key } });
    expect(found.ephemeral.key).toMatchObject({ close: request });
    expect([found.actions, found.unused]).toEqual([{}, {}]);
  });
});

describe("list resources", () => {
  test("a list whose elements lack the id gives none", async () => {
    expect((await infer({})).lists).toEqual({ thing: "things" });
    const { lists } = await infer({ "GET /things": { reply: array(object({ name: string })) } });
    expect(lists).toEqual({});
  });

  test("an entry names another list, or none", async () => {
    const more = { "GET /found": { reply: array(thing) } };
    const dataSources = { found: { read: "GET /found" } };
    const { lists } = await infer(more, { dataSources, listResources: { thing: "found" } });
    expect(lists).toEqual({ thing: "found" });
    expect((await infer({}, { listResources: { thing: false } })).lists).toEqual({});
  });
});

const key = (more: object) => ({
  ephemeralResources: { key: { operation: "POST /keys", ...more } },
});

test.each([
  [{ actions: { thing_pnig: false } }, 'Did you mean "thing_ping"'],
  [{ actions: { go: "POST /things/{id}/pong" } }, 'Did you mean "POST /things/{id}/ping"'],
  [{ actions: { Go: "POST /keys" } }, "its name is not valid"],
  [{ actions: { thing_ping: { timout: "1m" } } }, 'Did you mean "timeout"'],
  [{ actions: { thing_ping: { attributes: { colour: { name: "c" } } } } }, "colour"],
  [{ actions: { go: { resource: "thing" } } }, "no versions to activate"],
  [{ ephemeralResources: { it: { resource: "thang" } } }, 'Did you mean "thing"'],
  [{ ephemeralResources: { it: "POST /things/{id}/ping" } }, "no JSON reply"],
  [key({ envelope: "tokn" }), 'Did you mean "token"'],
  [key({ renew: "POST /keys" }), "renew and renewEvery go together"],
  [key({ close: "DELETE /seats/{number}" }), 'gives "number"'],
  [key({ close: { operation: "DELETE /seats/{number}", parameters: { number: "idd" } } }), '"idd"'],
  [{ listResources: { thing: "thinks" } }, 'Did you mean "things"'],
  [{ listResources: { thang: false } }, 'Did you mean "thing"'],
])("%j is refused with its line", async (settings, message) => {
  const more = {
    "POST /things/{id}/ping": {},
    "POST /keys": { reply: token },
    "DELETE /seats/{number}": {},
  };
  const { problems } = await infer(more, settings);
  expect(problems).toEqual([expect.stringContaining(message)]);
  expect(problems[0]).toMatch(/^\d+: /);
});

test("inspect shows them", async () => {
  const result = await inspect({ spec: inRepository("specs/platform.yaml") });
  expect(inspectionText(result)).toContain("action cache_flush\n  invoke  POST /cache/flush\n");
  const { ephemeralResources } = JSON.parse(inspectionJson(result));
  expect(ephemeralResources[0].operations.close).toBe("DELETE /leases/{lease_id}");
});
