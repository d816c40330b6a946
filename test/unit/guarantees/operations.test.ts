import { describe, expect, test } from "vitest";
import { Refusal } from "../../fakes/fake-api.js";
import { StoreApi } from "../../fakes/store-api.js";
import { array, integer, object, smallSpec, string } from "../../support/small-spec.js";
import { managed, queueSpec, queueWith, readOnly } from "./support.js";

const writes = (api: StoreApi) =>
  api.requests.filter(({ method }) => method !== "GET").map(({ line, body }) => [line, body]);

describe("a field that only an operation below the item changes", () => {
  async function queueWithVerb(verb: string, send: object, key = "id") {
    const update = { send: object({ note: string }) };
    const spec = queueSpec(
      { size: integer, nodes: integer, note: string },
      { key, verb: "PATCH", update },
    );
    Object.assign(spec.paths, smallSpec({ [`POST /queues/{${key}}/${verb}`]: { send } }).paths);
    const api = new StoreApi();
    api.key = key;
    api.route(`POST /queues/{key}/${verb}`, ({ params, body: { type, new_name, ...fields } }) => {
      const stored = {
        ...api.objects.get(params.key),
        ...fields,
        ...(new_name && { name: new_name }),
      };
      api.objects.delete(params.key);
      api.objects.set(stored[key], stored);
      return {};
    });
    return { api, queue: await managed(spec, api) };
  }

  test("goes in the create, and changes in place", async () => {
    const { api, queue } = await queueWithVerb("actions/resize", object({ size: integer }));
    await queue.apply({ name: "a", size: 1 });
    await queue.apply({ name: "a", size: 2 });
    expect(writes(api)).toEqual([
      ["POST /queues", { name: "a", size: 1 }],
      ["POST /queues/q1/actions/resize", { size: 2 }],
    ]);
    expect(await queue.action({ name: "a", size: 2 })).toBe("none");
  });

  test("is sent with the constant and the other fields that its variant requires", async () => {
    const variant = (type: string) =>
      object(
        { type: { enum: [type] }, size: integer, name: string },
        { required: ["type", "name"] },
      );
    const { api, queue } = await queueWithVerb("actions", {
      oneOf: [variant("clone"), variant("resize")],
    });
    await queue.apply({ name: "a", size: 1 });
    await queue.apply({ name: "a", size: 2 });
    expect(writes(api)[1]).toEqual([
      "POST /queues/q1/actions",
      { type: "resize", name: "a", size: 2 },
    ]);
  });

  test("changes in one request with another that the operation requires", async () => {
    const both = object({ size: integer, nodes: integer }, { required: ["size", "nodes"] });
    const { api, queue } = await queueWithVerb("resize", both);
    await queue.apply({ name: "a", size: 1, nodes: 1 });
    await queue.apply({ name: "a", size: 2, nodes: 3 });
    expect(writes(api).slice(1)).toEqual([["POST /queues/q1/resize", { size: 2, nodes: 3 }]]);
  });

  test("may be the key, which moves the object unless another is there", async () => {
    const { api, queue } = await queueWithVerb("rename", object({ new_name: string }), "name");
    await queue.apply({ name: "a", note: "one" });
    await queue.apply({ name: "b", note: "two" });
    expect([...api.objects.values()]).toEqual([{ name: "b", note: "two" }]);
    expect(await queue.action({ name: "b", note: "two" })).toBe("none");

    api.objects.set("c", { name: "c" });
    expect(await queue.failure({ name: "c", note: "two" })).toMatch(/exists|taken|another/i);
    expect([...api.objects.keys()]).toEqual(["b", "c"]);
  });

  test("still replaces where the operation makes a copy", async () => {
    const { queue } = await queueWithVerb("clone", object({ size: integer }));
    await queue.apply({ name: "a", size: 1 });
    expect(await queue.action({ name: "a", size: 2 })).toBe("replace");
  });
});

describe("an envelope that the spec leaves out", () => {
  test("is found in the reply", async () => {
    const { api, queue } = await queueWith({ note: string });
    api.show = (data) => ({ request_id: "r", warnings: null, data });
    await queue.apply({ name: "a", note: "one" });
    api.last.note = "drift";
    expect(await queue.action({ name: "a", note: "one" })).toBe("update");
  });

  test("is not a field of the object that happens to look like it", async () => {
    const { api, queue } = await queueWith({ note: string, size: integer, data: {} });
    api.show = (stored) => ({ a: 1, b: 2, c: 3, d: 4, ...stored });
    await queue.apply({
      name: "a",
      data: JSON.stringify({ id: "x", name: "b", note: "c", size: 1 }),
    });
    expect(queue.state()).toMatchObject({ id: "q1", name: "a" });
  });
});

test.each([
  ["No queue engine at KEY/", "create"],
  ["queue 'KEY' does not exist", "create"],
  ["Header tenant not found for /queues/KEY", "error"],
  ["No permission at KEY", "error"],
  ["No such queue KEY2", "error"],
  // These name something else that is spelt like the key.
  ["User a1 does not exist", "error"],
  ["Region eu-a1 not found", "error"],
])("a read that is refused with %j gives the plan %s", async (message, outcome) => {
  const { api, queue } = await queueWith({}, { key: "name" });
  await queue.apply({ name: "a1" });
  api.around = ({ params }) => ({
    status: 400,
    body: { errors: [message.replace("KEY", params.key)] },
  });
  expect(await queue.action({ name: "a1" }).catch(() => "error")).toBe(outcome);
});

test.each([
  { error: "conflict", code: 7, data: { id: "q99", name: "other" } },
  { success: false, errors: ["no"], data: { id: "q1", name: "a" } },
])("an object inside %j is not taken for ours", async (body) => {
  const { api, queue } = await queueWith({});
  await queue.apply({ name: "a" });
  api.around = () => ({ body });
  expect(await queue.action({ name: "a" }).catch(() => "error")).toBe("error");
});

test("a PATCH that is refused as plain JSON is sent as a merge patch", async () => {
  const { api, queue } = await queueWith({ note: string }, { verb: "PATCH" });
  api.around = ({ method, headers }, usual) => {
    if (method === "PATCH" && !headers["content-type"]?.includes("merge-patch"))
      throw new Refusal(415, "no");
    return usual();
  };
  await queue.apply({ name: "a", note: "one" });
  await queue.apply({ name: "a", note: "two" });
  expect(api.last.note).toBe("two");
});

test("a reference that is given by its id is equal to the object that a read shows", async () => {
  const moulds = [
    { id: 77, name: "bell" },
    { id: 78, name: "bowl" },
  ];
  const send = object({ name: string, mould: string });
  const wrap = () =>
    object({ id: readOnly, name: string, mould: object({ id: integer, name: string }) });
  const { api, queue } = await queueWith(send.properties, { verb: "PATCH", wrap });
  api.show = (stored) => ({
    ...stored,
    mould: moulds.find(({ id, name }) => [String(id), name].includes(stored.mould)),
  });
  for (const mould of ["77", "78", "bell", "78"]) {
    await queue.apply({ name: "a", mould });
    expect([api.last.mould, queue.warnings(), await queue.action({ name: "a", mould })]).toEqual([
      mould,
      [],
      "none",
    ]);
  }
  api.last.mould = "bell";
  expect(await queue.action({ name: "a", mould: "78" })).toBe("update");
});

test("a new value of a parameter that only the update takes is sent", async () => {
  const parameters = [{ name: "tier", in: "query", required: true, schema: string }];
  const { api, queue } = await queueWith({}, { update: { parameters } });
  await queue.apply({ name: "a", tier: "low" });
  await queue.apply({ name: "a", tier: "high" });
  expect(api.requests.findLast(({ method }) => method === "PUT")?.query.get("tier")).toBe("high");
});

describe("waiting", () => {
  const conditions = {
    ...array(object({ type: string, status: string, message: string })),
    readOnly: true,
  };
  const ready = {
    status: "conditions.status",
    where: { type: "Ready" },
    done: ["True"],
    failed: ["Broken"],
    message: "conditions.message",
  };

  async function queueThatTurns(statuses: (string | undefined)[]) {
    const { api, queue } = await queueWith({ conditions }, { entry: { ready } });
    api.show = (stored, { method }) => {
      const status = method === "GET" && statuses.length > 1 ? statuses.shift() : statuses[0];
      const own = status ? [{ type: "Ready", status, message: "no room" }] : [];
      return { ...stored, conditions: [{ type: "Scheduled", status: "True" }, ...own] };
    };
    return queue;
  }

  test("for a condition in a list ends when that element says so", async () => {
    const queue = await queueThatTurns([undefined, "False", "False", "True"]);
    await queue.apply({ name: "a" });
    expect(queue.state().conditions[1].status).toBe("True");
  });

  test("for a condition fails with that element's message", async () => {
    const queue = await queueThatTurns(["False", "Broken"]);
    expect(await queue.failure({ name: "a" })).toContain("no room");
  });

  test("that is guessed ends, though the object stays pending", async () => {
    const { api, queue } = await queueWith({
      state: { ...readOnly, enum: ["pending", "ready", "failed"] },
    });
    api.show = (stored) => ({ ...stored, state: "pending" });
    await queue.apply({ name: "a" });
    expect(queue.warnings()).toEqual([expect.stringContaining("may not be ready")]);
    await queue.destroy();
    expect(api.objects.size).toBe(0);
  });
});
