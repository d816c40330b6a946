import { describe, expect, it, onTestFinished, vi } from "vitest";
import { collection, id, json, mockOf, object, parameter } from "./support.js";
import { specWith, text, thingsWith } from "./support.js";

const thing = object({ id, name: text });
const withResource = (settings: object) => ({ "x-terraform": { resources: { thing: settings } } });

describe("an object", () => {
  it("is created with an id and defaults, read, and deleted", async () => {
    const api = await thingsWith({ name: text, size: { type: "integer", default: 5 } });
    const { body: first } = await api("POST /things", { id: "mine", name: "a" });
    const { body: second } = await api("POST /things", { name: "b" });
    expect(new Set([first.id, second.id, "mine"]).size).toBe(3);
    expect((await api(`GET /things/${first.id}`)).body).toEqual({
      id: first.id,
      name: "a",
      size: 5,
    });
    expect((await api(`DELETE /things/${first.id}`)).status).toBe(204);
    expect((await api(`GET /things/${first.id}`)).status).toBe(404);
    expect((await api(`GET /things/${second.id}`)).body.name).toBe("b");
  });

  it.each([
    ["put", { name: "b" }],
    ["patch", { name: "b", note: "n" }],
  ] as const)("after a %s that omits a field is %j", async (update, expected) => {
    const api = await thingsWith({ name: text, note: text }, { update });
    const { id } = (await api("POST /things", { name: "a", note: "n" })).body;
    await api(`${update.toUpperCase()} /things/${id}`, { name: "b" });
    expect((await api(`GET /things/${id}`)).body).toEqual({ id, ...expected });
  });

  it("loses the keys that a merge patch sets to null", async () => {
    const headers = { "content-type": "application/merge-patch+json" };
    const labels = { type: "object", additionalProperties: text };
    const api = await thingsWith(
      { labels },
      { update: "patch", mediaType: headers["content-type"] },
    );
    const { id } = (await api("POST /things", { labels: { a: "1", b: "2" } }, headers)).body;
    const { body } = await api(`PATCH /things/${id}`, { labels: { a: null, c: "3" } }, headers);
    expect(body.labels).toEqual({ b: "2", c: "3" });
  });

  it("sits in its envelopes", async () => {
    const wrapped = { request: object({ thing }), reply: object({ data: thing }) };
    const api = await mockOf(specWith(collection("/things", thing, wrapped)));
    const { body } = await api("POST /things", { thing: { name: "a" } });
    expect((await api(`GET /things/${body.data.id}`)).body).toEqual({
      data: { id: body.data.id, name: "a" },
    });
  });

  it("shows a field that is written as an id as an object", async () => {
    const site = object({ id: { type: "integer" }, name: text });
    const request = object({
      site: { type: "integer" },
      tags: { type: "array", items: { type: "integer" } },
    });
    const api = await thingsWith({ site, tags: { type: "array", items: site } }, { request });
    const { body } = await api("POST /things", { site: 7, tags: [1, 2] });
    expect(body).toMatchObject({ site: { id: 7 }, tags: [{ id: 1 }, { id: 2 }] });
  });

  it("keeps its id inside a list that a request writes", async () => {
    const links = { type: "array", items: object({ id: text, rel: text }) };
    const settings = withResource({ parameters: { id: "links.0.id" } });
    const api = await mockOf(
      specWith(collection("/things", object({ name: text, links })), settings),
    );
    const { body } = await api("POST /things", { links: [{ rel: "self" }] });
    expect((await api(`GET /things/${body.links[0].id}`)).body.links).toMatchObject([
      { rel: "self" },
    ]);
  });

  it("needs its parent, and belongs to it alone", async () => {
    const api = await mockOf(
      specWith({
        ...collection("/things", thing),
        ...collection("/things/{thing_id}/parts", thing),
      }),
    );
    expect((await api("POST /things/none/parts", {})).status).toBe(404);
    const [one, other] = [
      (await api("POST /things", {})).body,
      (await api("POST /things", {})).body,
    ];
    const { body: part } = await api(`POST /things/${one.id}/parts`, {});
    expect((await api(`GET /things/${one.id}/parts/${part.id}`)).status).toBe(200);
    expect((await api(`GET /things/${other.id}/parts/${part.id}`)).status).toBe(404);
  });

  it("is checked by its own schema where resources share a URL", async () => {
    const kind = (name: string, size: object) =>
      collection(
        `/plugins#${name}`,
        object({ id, kind: { type: "string", const: name }, size }, "kind"),
      );
    const api = await mockOf(specWith({ ...kind("a", text), ...kind("b", { type: "integer" }) }));
    const { body } = await api("POST /plugins", { kind: "b", size: 1 });
    expect((await api(`GET /plugins/${body.id}`)).body).toEqual(body);
    expect((await api("POST /plugins", { kind: "b", size: "1" })).body.message).toContain("#b");
    expect((await api(`PUT /plugins/${body.id}`, { kind: "a" })).status).toBe(422);
  });

  it("that is a singleton is there from the start", async () => {
    const settings = json(object({ theme: { type: "string", default: "light" } }));
    const responses = { 200: settings };
    const api = await mockOf(
      specWith({ "/settings": { get: { responses }, put: { requestBody: settings, responses } } }),
    );
    expect((await api("GET /settings")).body).toEqual({ theme: "light" });
    await api("PUT /settings", { theme: "dark" });
    expect((await api("GET /settings")).body).toEqual({ theme: "dark" });
  });

  it("stays readable after a delete where a field marks it as gone", async () => {
    const schema = object({ id, name: text, removed: { type: "boolean", readOnly: true } });
    const gone = { when: { field: "removed", values: [true] } };
    const api = await mockOf(specWith(collection("/things", schema), withResource({ gone })));
    const { body } = await api("POST /things", {});
    expect(body.removed).toBe(false);
    await api(`DELETE /things/${body.id}`);
    expect((await api(`GET /things/${body.id}`)).body.removed).toBe(true);
  });

  it("refuses a write with an old ETag", async () => {
    const settings = withResource({ update: { ifMatch: true } });
    const api = await mockOf(specWith(collection("/things", thing), settings));
    const path = `/things/${(await api("POST /things", {})).body.id}`;
    const headers = { "if-match": (await api(`GET ${path}`)).headers.get("etag") ?? "" };
    expect((await api(`PUT ${path}`, { name: "a" }, headers)).status).toBe(200);
    expect((await api(`PUT ${path}`, { name: "b" }, headers)).status).toBe(412);
  });

  it("takes edits to a list through the list's own operation", async () => {
    const rules = {
      type: "array",
      "x-identifying-keys": ["name"],
      items: object({ name: text, value: text }, "name"),
    };
    const edit = {
      requestBody: json(object({ rules })),
      responses: { 204: { description: "OK" } },
    };
    const write = {
      operation: "PATCH /things/{id}/rules",
      field: "rules",
      upsert: { op: "set" },
      remove: { op: "drop" },
    };
    const paths = {
      ...collection("/things", object({ id, name: text, rules })),
      "/things/{id}/rules": { parameters: [parameter("id")], patch: edit },
    };
    const api = await mockOf(specWith(paths, withResource({ attributes: { rules: { write } } })));
    const path = `/things/${(await api("POST /things", {})).body.id}`;
    await api(`PATCH ${path}/rules`, {
      rules: [
        { op: "set", name: "a" },
        { op: "set", name: "b", value: "1" },
      ],
    });
    await api(`PATCH ${path}/rules`, { rules: [{ op: "drop", name: "a" }] });
    await api(`PUT ${path}`, { name: "new" });
    expect((await api(`GET ${path}`)).body.rules).toEqual([{ name: "b", value: "1" }]);
  });

  it("appears only when its task has ended", async () => {
    const job = object({
      status: { type: "string", enum: ["queued", "succeeded", "failed"] },
      resource_id: text,
    });
    const paths = {
      ...collection("/things", thing),
      "/things": {
        post: { requestBody: json(thing), responses: { 202: json(object({ job_id: text, id })) } },
      },
      "/jobs/{job_id}": {
        parameters: [parameter("job_id")],
        get: { responses: { 200: json(job) } },
      },
    };
    const api = await mockOf(specWith(paths));
    vi.useFakeTimers({ toFake: ["Date"] });
    onTestFinished(() => void vi.useRealTimers());
    const { status, body } = await api("POST /things", { name: "a" });
    expect(status).toBe(202);
    expect((await api(`GET /jobs/${body.job_id}`)).body.status).toBe("queued");
    expect((await api(`GET /things/${body.id}`)).status).toBe(404);
    expect((await api(`GET /jobs/${body.job_id}`)).body).toEqual({
      status: "succeeded",
      resource_id: body.id,
    });
    expect((await api(`GET /things/${body.id}`)).body.name).toBe("a");
  });

  it("is not ready at the first read after a write", async () => {
    const status = { type: "string", readOnly: true, enum: ["failed", "creating", "active"] };
    const api = await thingsWith({ name: text, status });
    const path = `/things/${(await api("POST /things", {})).body.id}`;
    expect((await api(`GET ${path}`)).body.status).toBe("creating");
    expect((await api(`GET ${path}`)).body.status).toBe("active");
  });
});

it("reads by POST, also where only a constant in the body tells the calls apart", async () => {
  const named = object({ name: text, size: text }, "name");
  const post = (schema: object) => ({
    post: { requestBody: json(schema), responses: { 200: json(named) } },
  });
  const key = object({ name: text }, "name");
  const call = (action: string) => ({ operation: `POST /rpc#${action}`, fields: { action } });
  const api = await mockOf(
    specWith(
      { "/rpc#add": post(named), "/rpc#get": post(key), "/rpc#drop": post(key) },
      withResource({ create: call("add"), read: call("get"), delete: call("drop") }),
    ),
  );
  const send = (action: string, more = {}) => api("POST /rpc", { action, name: "a", ...more });
  expect((await send("get")).status).toBe(404);
  await send("add", { size: "big" });
  expect((await send("get")).body).toMatchObject({ name: "a", size: "big" });
  await send("drop");
  expect((await send("get")).status).toBe(404);
});
