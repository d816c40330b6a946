import { describe, expect, test } from "vitest";
import { StoreApi } from "../../fakes/store-api.js";
import { toConfig } from "../../support/guarantees/configs.js";
import { SimulatedEngine } from "../../support/lifecycle/simulated-engine.js";
import {
  array,
  integer,
  object,
  type Sketch,
  smallSpec,
  string,
} from "../../support/small-spec.js";
import { open, started } from "../runtime/http/support.js";
import { inferred, managed, queueWith, readOnly } from "./support.js";

const boolean = { type: "boolean" };
const password = { ...string, format: "password" };

/** The update takes only `updated`. `below` is keyed by a method and the path below the item. */
function specWith(
  fields: object,
  below: Record<string, Sketch>,
  { key = "id", updated = { color: string } as object, entry = {} } = {},
) {
  const id = key === "id" ? { id: readOnly } : {};
  const send = object({ ...id, name: string, color: string, ...fields }, { required: ["name"] });
  const item = `/queues/{${key}}`;
  const others = Object.entries(below).map(([line, one]) => [line.replace(" ", ` ${item}/`), one]);
  return smallSpec(
    {
      "POST /queues": { send, reply: send, status: 201 },
      [`GET ${item}`]: { reply: send },
      [`PATCH ${item}`]: { send: object(updated) },
      [`DELETE ${item}`]: {},
      ...Object.fromEntries(others),
    },
    { "x-terraform": { resources: { queue: entry } } },
  );
}

function storeWithSwitch(field: string, on: string, off: string) {
  const api = new StoreApi();
  for (const verb of [on, off])
    api.route(`POST /queues/{key}/${verb}`, () => ((api.last[field] = verb === on), {}));
  return api;
}

describe("a secret", () => {
  test("is not sent as its mask beside another field", async () => {
    const joint = { "PUT loginPhrase": { send: object({ login: string, phrase: string }) } };
    const { queue } = (await inferred(specWith({ login: string, phrase: string }, joint)))
      .resources;
    const phrase = { ...queue.attributes.phrase, sensitive: true as const };
    const attributes = { ...queue.attributes, phrase };
    const api = new StoreApi();
    api.route("PUT /queues/{key}/loginPhrase", ({ body }) => (Object.assign(api.last, body), {}));
    api.save = (sent) => ({ phrase: "made by the server", ...sent });
    api.show = (stored) => ({ ...stored, phrase: "********" });
    const { client } = open({ endpoint: (await started(api)).endpoint });
    const engine = new SimulatedEngine(attributes, client, queue.operations);
    await engine.apply(toConfig(attributes, { name: "a", login: "x" }));
    await engine.apply(toConfig(attributes, { name: "a", login: "y" }));
    expect(api.last).toMatchObject({ login: "y", phrase: "made by the server" });
    await engine.apply(toConfig(attributes, { name: "a", login: "z", phrase: "mine" }));
    expect(api.last).toMatchObject({ login: "z", phrase: "mine" });
  });

  test.each([
    ["pin", { pin: password }, { "PUT pin/{pin}": {} }, "1234", "5678"],
    [
      "codes",
      { codes: array(password) },
      { "PUT codes/{code}": {}, "DELETE codes/{code}": {} },
      ["1234"],
      ["5678"],
    ],
    [
      "login",
      { login: string, password },
      { "PUT loginPassword": { send: object({ login: string, password }) } },
      "x",
      "y",
    ],
  ])("keeps %s from an inferred write, and a plan refuses", async (name, fields, below, a, b) => {
    const queue = await managed(specWith(fields, below), new StoreApi());
    await queue.apply({ name: "a", [name]: a });
    expect(await queue.failure({ name: "a", [name]: b })).toContain(
      queue.attributes[name].changedBy,
    );
    expect(queue.attributes[name].changedBy).toMatch(/^PUT /);
    expect(queue.state()).toMatchObject({ id: "q1", [name]: a });
  });

  test.each([
    [string, "old:se/cr et", "kept-secret"],
    [integer, 73914, 55555],
  ])("that leaves a list is not shown in an error: %j", async (element, old, kept) => {
    const call = (method: string) => ({
      operation: `${method} /queues/{id}/codes/{code}`,
      parameter: "code",
    });
    const write = { ...call("PUT"), opposite: call("DELETE"), afterCreate: false };
    const below = { "PUT codes/{code}": {}, "DELETE codes/{code}": {} };
    const entry = { attributes: { codes: { sensitive: true, write } } };
    const api = new StoreApi().route("DELETE /queues/{key}/codes/{code}", () => ({ status: 403 }));
    const queue = await managed(specWith({ codes: array(element) }, below, { entry }), api);
    await queue.apply({ name: "a", codes: [old, kept] });
    expect(await queue.failure({ name: "a", color: "red", codes: [kept] })).toContain(
      "DELETE /queues/q1/codes/(redacted) returned 403",
    );
  });

  test("that an update replaces is not shown in an error", async () => {
    const { api, queue } = await queueWith({ password });
    await queue.apply({ name: "a", password: "first-secret" });
    const body = { message: "It is too like first-secret." };
    void api.inject({ on: /^PUT/, effect: { status: 400, body } });
    expect(await queue.failure({ name: "a", password: "other" })).toContain("like (redacted)");
  });
});

test.each([
  ["email", "POST email/{template}", false],
  ["email", "PUT email/{template}", false],
  ["email", "POST email/{email}", false],
  ["days", "POST extend/{days}", false],
  ["email", "POST setEmail/{email}", true],
  ["role", "PUT role/{roleName}", true],
])("whether %s is written by %s is %s", async (field, line, isWritten) => {
  const { queue } = (await inferred(specWith({ [field]: string }, { [line]: {} }))).resources;
  expect(field in (queue.operations.writes ?? {})).toBe(isWritten);
  expect("changedBy" in queue.attributes[field]).toBe(!isWritten);
});

describe("a switch", () => {
  test.each([
    ["locked", "lock", "unlock", true],
    ["disabled", "disable", "enable", true],
    ["lock_enabled", "lock/enable", "lock/disable", true],
    ["active", "activate", "deactivate", false],
    ["is_enabled", "enable", "disable", false],
  ])("%s restricts last, and is lifted first", async (field, on, off, restrictive) => {
    const api = storeWithSwitch(field, on, off);
    api.around = ({ method }, usual) =>
      method === "PATCH" && api.last[field] === restrictive ? { status: 400 } : usual();
    const below = { [`POST ${on}`]: {}, [`POST ${off}`]: {} };
    const queue = await managed(specWith({ [field]: boolean }, below), api);
    for (const [index, value] of [!restrictive, restrictive, !restrictive].entries()) {
      const config = { name: "a", color: `c${index}`, [field]: value };
      await queue.apply(config);
      expect(api.last).toMatchObject(config);
    }
  });

  test.each([
    ["its own write", { "POST rename": { send: object({ new_name: string }) } }, {}],
    ["the update", {}, { name: { ...string, description: "The new name." } }],
  ])("does not hide a rename by %s, if the next read fails", async (_, rename, more) => {
    const api = storeWithSwitch("locked", "lock", "unlock");
    api.key = "name";
    api.route("POST /queues/{key}/rename", ({ body }) => {
      api.objects.set(body.new_name, { ...api.last, name: body.new_name }).delete("old");
      return {};
    });
    api.around = ({ method }, usual) =>
      method === "GET" && api.objects.has("new") ? { status: 403 } : usual();
    const below = { "POST lock": {}, "POST unlock": {}, ...rename };
    const shape = { key: "name", updated: { color: string, ...more } };
    const queue = await managed(specWith({ locked: boolean }, below, shape), api);
    await queue.apply({ name: "old", locked: true });
    expect(await queue.failure({ name: "new", locked: false })).toContain("403");
    expect(queue.state().name).toBe("new");
  });
});

describe("the update after a create that ignored a value", () => {
  async function ignoring(...given: Parameters<typeof queueWith>) {
    const { api, queue } = await queueWith({ active: boolean, ...given[0] }, given[1]);
    const { save } = api;
    api.save = (sent, old, request) =>
      old
        ? save(sent, old, request)
        : { ...sent, active: false, secret: "made", auth: { secret: "made" } };
    return { api, queue };
  }
  const hidden = { ...string, writeOnly: true };

  test.each([
    ["PUT", { secret: hidden }, {}, false],
    ["PUT", { auth: object({ secret: hidden, user: string }) }, {}, false],
    ["PUT", { secret: hidden }, { secret: "made" }, true],
    ["PATCH", { secret: hidden }, {}, true],
  ] as const)("erases no secret: %s of %j with %j", async (verb, fields, config, isSent) => {
    const { api, queue } = await ignoring(fields, { verb });
    api.show = (stored) => ({ ...stored, secret: undefined, auth: { user: "u" } });
    await queue.apply({ name: "a", active: true, ...config });
    expect(api.last).toMatchObject({ active: isSent, secret: "made" });
    expect(/does not show (auth\.)?secret/.test(queue.warnings().join())).toBe(!isSent);
  });

  test("shows its refusal in a warning", async () => {
    const { api, queue } = await ignoring({});
    void api.inject({ on: /^PUT/, effect: { status: 403, body: { message: "Upgrade first." } } });
    expect(await queue.failure({ name: "a", active: true })).toBe("");
    expect(queue.warnings().join()).toContain("Upgrade first.");
  });

  test("does not hide a failed read", async () => {
    const { api, queue } = await ignoring({});
    api.around = ({ method }, usual) =>
      method === "GET" && api.last.active ? { status: 403 } : usual();
    expect(await queue.failure({ name: "a", active: true })).toContain(
      "GET /queues/q1 returned 403",
    );
    expect(queue.state().id).toBe("q1");
  });
});
