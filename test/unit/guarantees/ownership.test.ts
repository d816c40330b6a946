import { describe, expect, test } from "vitest";
import { FakeApi, Refusal } from "../../fakes/fake-api.js";
import { StoreApi } from "../../fakes/store-api.js";
import { array, object, smallSpec, string } from "../../support/small-spec.js";
import { managed, queueSpec, queueWith, readOnly } from "./support.js";

const jobs = { name: "jobs", topic: "a" };
const edited = { ...jobs, topic: "b" };

describe("an object that was there before", () => {
  test("is named in an import block, with its key escaped for HCL", async () => {
    const { api, queue } = await queueWith({ topic: string }, { key: "name" });
    api.objects.set('a"${b}', { name: 'a"${b}' });
    expect(await queue.failure({ name: 'a"${b}' })).toContain('id = "a\\"$${b}"');
    expect([api.takeWrites(), queue.state()]).toEqual([[], undefined]);
  });

  test("is not overwritten when the read that looks for it is forbidden", async () => {
    const { api, queue } = await queueWith({ topic: string }, { key: "name" });
    void api.inject({ on: /^GET/, effect: { status: 403, body: { message: "denied" } } });
    expect(await queue.failure(jobs)).toContain("403");
    expect(api.takeWrites()).toEqual([]);
  });

  test.each(["PUT", "PATCH"] as const)("is taken over by a %s with adopt", async (verb) => {
    const shape = { key: "name", verb, entry: { adopt: true } };
    const { api, queue } = await queueWith({ topic: string, owner_note: string }, shape);
    api.objects.set("jobs", { name: "jobs", topic: "old", owner_note: "hi", unlisted: 1 });
    await queue.apply(jobs);
    expect(api.takeWrites().map(({ line }) => line)).toEqual([`${verb} /queues/jobs`]);
    expect(api.last).toEqual({ ...jobs, owner_note: "hi", unlisted: 1 });
    expect(await queue.action(jobs)).toBe("none");
  });

  test("adopt still creates what is absent", async () => {
    const { api, queue } = await queueWith(
      { topic: string },
      { key: "name", entry: { adopt: true } },
    );
    await queue.apply(jobs);
    expect(api.takeWrites().map(({ line }) => line)).toEqual(["POST /queues"]);
  });

  test.each([
    ["is refused", undefined],
    ["is taken over with adopt", { adopt: true }],
  ])("given with 200 where a new one has 201 %s", async (_, entry) => {
    const spec = queueSpec({ topic: string }, { entry });
    const { responses } = spec.paths["/queues"].post;
    responses[200] = { ...responses[201], description: "The existing queue of that name" };
    const api = new StoreApi();
    api.objects.set("q9", { id: "q9", name: "jobs", topic: "theirs" });
    api.around = ({ method }, usual) => (method === "POST" ? { body: api.last } : usual());
    const queue = await managed(spec, api);
    expect(await queue.failure(jobs)).toMatch(entry ? /^$/ : /id = "q9"/);
    expect([queue.state()?.id, api.last.topic]).toEqual(
      entry ? ["q9", "a"] : [undefined, "theirs"],
    );
  });

  test("a 200 is ours where the spec has only 201", async () => {
    const { api, queue } = await queueWith({ topic: string });
    api.around = (_, usual) => ({ ...usual(), status: 200 });
    await queue.apply(jobs);
    expect(queue.state().id).toBe("q1");
  });
});

describe("a create that answers with a list", () => {
  const reply = array(object({ id: readOnly, name: string, topic: string }));
  const other = (name) => ({ id: `their-${name}`, name, topic: "a" });

  test.each([
    ["in the middle", (ours) => [other("mail"), ours, other("logs")]],
    ["after a name that holds ours", (ours) => [other("jobs-dead"), ours]],
    ["after a name that differs in punctuation", (ours) => [other("jo-bs"), ours]],
    ["after a name that differs in case", (ours) => [other("Jobs"), ours]],
  ])("gives the element that was sent: %s", async (_, list) => {
    const { api, queue } = await queueWith({ topic: string }, { create: { reply } });
    api.show = (stored, { method }) => (method === "POST" ? list(stored) : stored);
    await queue.apply(jobs);
    expect(queue.state().id).toBe("q1");
  });

  test.each([[["mail"]], [["mail", "logs"]], [["jobs-dead", "mail"]]])(
    "is not believed when it holds only %j",
    async (names) => {
      const { api, queue } = await queueWith({ topic: string }, { create: { reply } });
      for (const one of names.map(other)) api.objects.set(one.id, one);
      api.show = (stored, { method }) => (method === "POST" ? names.map(other) : stored);
      expect(await queue.failure(jobs)).toContain("cannot be found");
      expect(queue.state()).toBeUndefined();
    },
  );

  test("is not believed when it holds only another name with our settings", async () => {
    const { api, queue } = await queueWith({ topic: string, note: string }, { create: { reply } });
    api.objects.set("their-mail", { ...other("mail"), note: "n" });
    api.show = (stored, { method }) =>
      method === "POST" ? [api.objects.get("their-mail")] : stored;
    await queue.failure({ ...jobs, note: "n" });
    expect(queue.state()?.id).not.toBe("their-mail");
  });
});

describe.each(["query", "header"])("an optional %s parameter named like a field", (place) => {
  async function regions() {
    const api = new StoreApi();
    const held = new Map<string, object>([["home", { name: "jobs", region: "home", topic: "x" }]]);
    api.around = ({ method, query, headers, body }) => {
      const region = String((place === "query" ? query.get("region") : headers.region) ?? "home");
      if (method !== "POST" && !held.has(region)) throw new Refusal(404, "no such queue");
      if (method === "DELETE") held.delete(region);
      else if (body) held.set(region, { ...body, region });
      return { body: held.get(region) };
    };
    const parameters = [{ name: "region", in: place, schema: string }];
    const spec = queueSpec({ region: string, topic: string }, { key: "name", parameters });
    return { held, queue: await managed(spec, api) };
  }
  const theirs = ["home", { name: "jobs", region: "home", topic: "x" }];

  test("goes with every request", async () => {
    const { held, queue } = await regions();
    await queue.apply({ ...jobs, region: "north" });
    await queue.apply({ ...edited, region: "north" });
    expect(held.get("north")).toMatchObject(edited);
    await queue.destroy();
    expect([...held]).toEqual([theirs]);
  });

  test("follows the key in an import id", async () => {
    const { held, queue } = await regions();
    held.set("north", { ...jobs, region: "north" });
    queue.import("jobs/north");
    expect(await queue.action({ ...jobs, region: "north" })).toBe("none");
    await queue.destroy();
    expect([...held]).toEqual([theirs]);
  });

  test("may be left out of an import id", async () => {
    const { queue } = await regions();
    queue.import("jobs");
    expect(await queue.action({ name: "jobs", topic: "x" })).toBe("none");
  });

  test("never moves a write onto the namesake", async () => {
    const { held, queue } = await regions();
    await queue.apply({ ...jobs, region: "north" });
    expect(await queue.failure({ ...jobs, region: "home" })).toContain("exists already");
    expect([...held][0]).toEqual(theirs);
  });

  test("does not lead to the namesake when it is removed", async () => {
    const { held, queue } = await regions();
    await queue.apply({ ...jobs, region: "north" });
    await queue.failure(edited);
    expect([...held][0]).toEqual(theirs);
    expect(queue.state()?.topic).not.toBe("x");
  });
});

describe("the address", () => {
  test.each(["PUT", "PATCH"] as const)("follows a new id from each %s", async (verb) => {
    const { api, queue } = await queueWith({ topic: string }, { verb });
    api.save = (sent, old) => ({ ...old, ...sent, ...(old && { id: `${old.id}x` }) });
    for (const topic of ["a", "b", "c"]) await queue.apply({ ...jobs, topic });
    // An apply must store the id that it planned, so the new one shows at the next refresh.
    expect(await queue.action({ ...jobs, topic: "c" })).toBe("none");
    expect([queue.state().id, api.last]).toEqual(["q1xx", { ...jobs, id: "q1xx", topic: "c" }]);
    await queue.destroy();
    expect(api.objects.size).toBe(0);
  });

  test("follows a key that the server respells", async () => {
    const { api, queue } = await queueWith({ topic: string }, { key: "name" });
    api.save = (sent) => ({ ...sent, name: sent.name.toLowerCase().replace(" ", "-") });
    await queue.apply({ ...jobs, name: "Night Jobs" });
    await queue.apply({ ...edited, name: "Night Jobs" });
    expect([...api.objects.values()]).toEqual([{ name: "night-jobs", topic: "b" }]);
    await queue.destroy();
    expect(api.objects.size).toBe(0);
  });

  test("is replaced when no update takes the key", async () => {
    const update = { send: object({ topic: string }) };
    const { queue } = await queueWith({ topic: string }, { key: "name", update });
    await queue.apply(jobs);
    expect(await queue.action({ ...jobs, name: "tasks" })).toBe("replace");
  });

  test.each(["", ".", ".."])("cannot be %j, which the plan says", async (name) => {
    const { api, queue } = await queueWith({}, { key: "name" });
    await expect(queue.plan({ name })).rejects.toThrow("cannot be addressed");
    expect(api.requests).toEqual([]);
  });

  test.each(["a/b", "50% ?#", "...", "%2e%2e", "żółć"])("can be %j", async (name) => {
    const { api, queue } = await queueWith({}, { key: "name" });
    await queue.apply({ name });
    expect(await queue.action({ name })).toBe("none");
    await queue.destroy();
    expect(api.objects.size).toBe(0);
  });

  test("keeps its slashes where the spec says so", async () => {
    const entry = { attributes: { name: { slashes: true } } };
    const api = new StoreApi().route("GET /queues/eu/night%20shift", () =>
      api.last ? { body: api.last } : { status: 404, body: {} },
    );
    api.key = "name";
    const queue = await managed(queueSpec({}, { key: "name", entry }), api);
    await queue.apply({ name: "eu/night shift" });
    queue.import("eu/night shift");
    expect(await queue.action({ name: "eu/night shift" })).toBe("none");
    const paths = new Set(api.requests.map(({ path }) => path));
    expect([...paths]).toEqual(["/queues/eu/night%20shift", "/queues"]);
    for (const name of ["eu/../us", "eu//x", "/eu"])
      await expect(queue.plan({ name })).rejects.toThrow("cannot be addressed");
  });

  test("can go in the body of a read by POST", async () => {
    const send = object({ name: string, topic: string }, { required: ["name"] });
    const key = object({ name: string }, { required: ["name"] });
    const [create, read, remove] = ["add", "describe", "drop"].map((verb) => `POST /q.${verb}`);
    const spec = smallSpec(
      {
        [create]: { send, reply: send },
        [read]: { send: key, reply: send },
        [remove]: { send: key },
      },
      { "x-terraform": { infer: false, resources: { queue: { create, read, delete: remove } } } },
    );
    const held = new Map([["mail", { name: "mail" }]]);
    const api = new FakeApi()
      .route(create, ({ body }) => ({ body: held.set(body.name, body).get(body.name) }))
      .route(read, ({ body }) => ({
        status: held.has(body.name) ? 200 : 404,
        body: held.get(body.name) ?? {},
      }))
      .route(remove, ({ body }) => ({ status: held.delete(body.name) ? 204 : 404 }));
    const queue = await managed(spec, api);
    expect(await queue.failure({ name: "mail" })).toContain('id = "mail"');
    await queue.apply(jobs);
    queue.import("jobs");
    // A read is safe to repeat, whatever its method.
    void api.inject({ on: read, effect: { status: 502 } });
    expect(await queue.action(jobs)).toBe("none");
    await queue.destroy();
    expect([...held.keys()]).toEqual(["mail"]);
  });
});

describe.each([302, 303])("a %i after a write", (status) => {
  test("means that it was done, once", async () => {
    const { api, queue } = await queueWith({ topic: string }, { verb: "PATCH" });
    api.around = ({ method }, usual) => {
      const reply = usual();
      return method === "GET" ? reply : { status, headers: { location: "/queues/q1" } };
    };
    await queue.apply(jobs);
    await queue.apply(edited);
    expect(api.last).toEqual({ id: "q1", ...edited });
    await queue.destroy();
    expect(api.takeWrites().map(({ method }) => method)).toEqual(["POST", "PATCH", "DELETE"]);
    expect(api.objects.size).toBe(0);
  });

  test("may lead to a page that is not the object", async () => {
    const { api, queue } = await queueWith({ topic: string }, { key: "name" });
    api.route("GET /home", () => ({ text: "<p>Saved", headers: { "content-type": "text/html" } }));
    api.around = ({ method }, usual) => {
      const reply = usual();
      return method === "GET" ? reply : { status, headers: { location: "/home" } };
    };
    await queue.apply(jobs);
    await queue.apply(edited);
    expect([queue.state().topic, api.last]).toEqual(["b", edited]);
  });

  test("to a sign-in page does not pass for a delete", async () => {
    const { api, queue } = await queueWith({ topic: string });
    await queue.apply(jobs);
    api.route("GET /login", () => ({ text: "<form>", headers: { "content-type": "text/html" } }));
    api.around = () => ({ status, headers: { location: "/login" } });
    await expect(queue.destroy()).rejects.toThrow();
    expect(queue.state().id).toBe("q1");
  });
});

describe("what a read must say for an object to be gone", () => {
  const page = (type, text) => ({ status: 404, text, headers: { "content-type": type } });
  async function reading(reply, gone?) {
    const { api, queue } = await queueWith({ topic: string }, { entry: gone && { gone } });
    await queue.apply(jobs);
    api.around = () => reply;
    return queue;
  }

  test.each([
    [{ status: 410, body: { message: "purged" } }, undefined],
    [{ status: 404 }, undefined],
    [{ text: "[]" }, { empty: true }],
    [{ text: " null\n" }, { empty: true }],
    [{ status: 204 }, { empty: true }],
    [{ status: 404, body: {} }, { empty: true }],
    [{ status: 400, body: { error: "Queue q1 is unknown" } }, { message: "Queue \\w+ is unknown" }],
    [{ body: { error: "NoSuchQueue" } }, { message: "NoSuchQueue" }],
    [page("text/html", "<h1>Not here</h1>"), { statuses: [404] }],
  ])("%j is enough with gone: %j", async (reply, gone) => {
    expect(await (await reading(reply, gone)).action(jobs)).toBe("create");
  });

  test.each([
    [page("text/html; charset=utf-8", "<!DOCTYPE html><p>No route"), undefined, /statuses/],
    [page("application/xhtml+xml", '<?xml version="1.0"?><html></html>'), undefined, /statuses/],
    [page("text/html", "<html>No route</html>"), { empty: true }, /statuses/],
    [{ text: "[]" }, undefined, /empty: true/],
    [{ body: { error: "quota" } }, { empty: true }, /message/],
    [{ status: 400, body: { error: "bad token" } }, { message: "NoSuchQueue" }, /400/],
    [{ status: 401, body: { error: "user not found" } }, { message: "not found" }, /401/],
    [page("text/html", "<html>Not Found</html>"), { message: "NoSuchQueue" }, /404/],
  ])("%j is an error with gone: %j", async (reply, gone, advice) => {
    const queue = await reading(reply, gone);
    await expect(queue.plan(jobs)).rejects.toThrow(advice);
    expect(queue.state().id).toBe("q1");
  });

  test("an object that is read in a list of one is gone once that list is empty", async () => {
    const wrap = (one: object) => object({ limit: string, results: { type: "array", items: one } });
    const { api, queue } = await queueWith({ topic: string }, { wrap });
    const holding = (results?: object[]) => () => ({ body: { limit: "9", results } });
    api.around = holding([{ id: "q1", ...jobs }]);
    await queue.apply(jobs);
    api.around = holding(undefined);
    await expect(queue.plan(jobs)).rejects.toThrow("without the object");
    api.around = holding([]);
    expect(await queue.action(jobs)).toBe("create");
  });

  test("an object whose own text has the message is not gone", async () => {
    const entry = { gone: { message: "not found" } };
    const { queue } = await queueWith({ topic: string }, { entry });
    await queue.apply({ ...jobs, topic: "pages not found" });
    expect(await queue.action({ ...jobs, topic: "pages not found" })).toBe("none");
  });
});
