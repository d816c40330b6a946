import "../../support/no-waiting.js";
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { FakeApi, Refusal, type Request } from "../../fakes/fake-api.js";
import type { Json } from "../../support/engine-output.js";
import { annotationsIn, runProbe, yamlFile } from "../../support/probe.js";
import { array, crud, integer, object, smallSpec, string } from "../../support/small-spec.js";

interface Server {
  fields: Json;
  required?: string[];
  computed?: Json;
  /** It gives what to store. `old` is undefined in a create. */
  store?: (body: Json, old: Json) => Json;
  show?: (stored: Json) => Json;
  keyOf?: (stored: Json) => string;
  missing?: (request: Request) => Json;
  admit?: (request: Request) => void;
  root?: Json;
  verb?: "PUT";
  theirs?: Record<string, Json>;
}

const boolean = { type: "boolean" };

/** Probes one collection whose update merges, unless `store` says otherwise. */
async function probe(server: Server, expectedStatus = 0) {
  const { fields, computed, theirs = {}, admit, root, verb = "PATCH" } = server;
  const { store = (body, old) => ({ ...old, ...body }), show = (one) => one } = server;
  const { keyOf = ({ id }) => id, missing = () => ({ status: 404, body: {} }) } = server;
  const [api, objects] = [await new FakeApi().start(), new Map(Object.entries(theirs))];
  onTestFinished(() => (vi.unstubAllEnvs(), api.stop()));
  vi.stubEnv("ACME_TOKEN", "s3cret");
  let serial = 0;
  const save = (body: Json, old?: Json) => {
    const stored = { id: old?.id ?? `id${++serial}`, ...store(body, old) };
    objects.set(keyOf(stored), stored);
    return { body: show(stored) };
  };
  const item = (work: (request: Request, old: Json) => Json) => (request: Request) => {
    admit?.(request);
    const old = objects.get(request.params.id);
    return old ? work(request, old) : missing(request);
  };
  api.route("POST /things", (request) => (admit?.(request), save(request.body)));
  api.route(
    "GET /things/{id}",
    item((_, old) => ({ body: show(old) })),
  );
  api.route(
    `${verb} /things/{id}`,
    item(({ body }, old) => save(body, old)),
  );
  api.route(
    "DELETE /things/{id}",
    item(({ params }) => (objects.delete(params.id), {})),
  );
  const reply = object({ id: string, ...fields, ...computed });
  const operations = crud("/things/{id}", object(fields, { required: server.required }), reply);
  const { "PUT /things/{id}": update, ...others } = operations as Json;
  const paths = { ...others, ...(update && { [`${verb} /things/{id}`]: update }) };
  const spec = yamlFile({ ...smallSpec(paths), ...root });
  const { status, stdout, stderr, out } = await runProbe(spec, "acme", api.endpoint);
  expect(status, stdout + stderr).toBe(expectedStatus);
  if (status !== 0) return { found: {}, text: stderr, writes: api.takeWrites() };
  expect(Object.fromEntries(objects)).toEqual(theirs);
  const text = readFileSync(out, "utf8");
  return { found: annotationsIn(out), text, writes: api.takeWrites() };
}

test("it finds the token's prefix, the envelope and how a missing object reads", async () => {
  const description = 'Put "Key" and a space before the token.';
  const scheme = { type: "apiKey", in: "header", name: "Authorization", description };
  const { found } = await probe({
    fields: { note: string },
    root: { components: { securitySchemes: { scheme } } },
    admit: ({ headers }) => {
      if (headers.authorization !== "Key s3cret") throw new Refusal(401, "who are you?");
    },
    show: (thing) => ({ trace: 7, result: { thing } }),
    missing: () => ({ status: 400, body: { error: "There is no such thing: 12" } }),
  });
  expect(found).toEqual({
    "provider auth": { header: "Authorization", prefix: "Key " },
    "thing envelope": "result.thing",
    "thing gone": { statuses: [400], message: "There is no such thing" },
  });
});

test("it proposes no envelope and no gone that the provider finds by itself", async () => {
  const { found } = await probe({
    fields: { note: string, motto: string },
    show: (thing) => ({ trace: 7, data: thing }),
    missing: ({ params }) => ({ status: 400, body: { error: `No thing at ${params.id}` } }),
  });
  expect(found).toEqual({});
});

test.each([
  [{}, { empty: true }],
  [{ id: "x", state: "deleted" }, { when: { field: "state", values: ["deleted"] } }],
  [{ id: "x", removed_by: "ann" }, { when: { field: "removed_by" } }],
])("it finds that a deleted object reads as %j", async (body, gone) => {
  const computed = { state: string, removed_by: string };
  const { found } = await probe({ fields: { note: string }, computed, missing: () => ({ body }) });
  expect(found).toEqual({ "thing gone": gone });
});

test("it finds an empty value that comes back as another", async () => {
  const { found } = await probe({
    fields: { extras: {} },
    store: (body, old) => ({
      ...old,
      ...body,
      ...(isDeepStrictEqual(body.extras, {}) && { extras: [] }),
    }),
  });
  expect(found).toEqual({ "thing.extras x-normalize": ["empty"] });
});

test("it finds that leaving a field out clears it, and a default for one that stays", async () => {
  const { found } = await probe({
    fields: { tier: string, zone: string, plan: string },
    verb: "PUT",
    store({ tier = "basic", zone = "east", plan }, old) {
      if (!tier || !zone) throw new Refusal(422, "no empty text");
      return { tier, zone, plan: plan || (old?.plan ?? "free") };
    },
  });
  expect(found).toEqual({ "thing clear": "omit", "thing.plan serverDefault": "free" });
});

test("it finds the default of a word, and the server's keys in a map that only a create sets", async () => {
  const labels = { type: "object", additionalProperties: string };
  const { found } = await probe({
    fields: { mode: { ...string, enum: ["fast", "safe"] }, labels },
    store: (body, old) => ({
      mode: body.mode === null ? "safe" : (body.mode ?? old?.mode ?? "safe"),
      labels: old?.labels ?? { ...body.labels, origin: "api" },
    }),
  });
  expect(found).toEqual({
    "thing.mode serverDefault": "safe",
    "thing.labels forceNew": true,
    "thing.labels serverKeys": "^(origin)$",
  });
});

test("it finds an immutable object, and the fields that a refusal does not except", async () => {
  const spec = object({ template: object({ image: string, user: string }), size: string });
  const { found, text } = await probe({
    fields: { spec, disk: object({ format: string, space: string }), note: string },
    required: ["spec"],
    verb: "PUT",
    store(body, old = body) {
      if (body.spec?.template?.user !== old.spec?.template?.user)
        throw new Refusal(422, "spec.template.user: field is immutable");
      if (!isDeepStrictEqual(body.spec?.template, old.spec?.template))
        throw new Refusal(422, `spec.template: ${"echo ".repeat(300)}: field is immutable`);
      if (!isDeepStrictEqual(body.disk, old.disk))
        throw new Refusal(422, "disk is immutable except space for attached disks");
      return body;
    },
  });
  expect(found).toEqual({
    "thing.spec.template forceNew": true,
    "thing.disk.format forceNew": true,
  });
  expect(text).toMatch(/thing.disk.space: A create stored/);
});

test("it finds that a list repeats a field which only a create sets", async () => {
  const { found } = await probe({
    fields: { address: string, addresses: array(string) },
    store(body, old) {
      const address = old?.address ?? body.address ?? "auto";
      if (body.addresses?.some((one) => one !== address))
        throw new Refusal(422, "addresses differ");
      return { address, addresses: [address] };
    },
  });
  expect(found).toEqual({ "thing.address forceNew": true, "thing.addresses follows": ["address"] });
});

test("it finds the key, and leaves alone the object that the assumed key leads to", async () => {
  let number = 100;
  const { found, writes } = await probe({
    fields: { note: string },
    computed: { number: string },
    store: (body, old) => ({ number: `n${++number}`, ...old, ...body }),
    keyOf: (thing) => thing.number,
    theirs: { id1: { id: "other", number: "id1", note: "theirs" } },
  });
  expect(found).toMatchObject({ "thing parameters": { id: "number" } });
  expect(writes.filter(({ path }) => path === "/things/id1")).toEqual([]);
});

test("a run that fails before it knows the key deletes nothing, and names its object", async () => {
  let reads = 0;
  const { text, writes } = await probe(
    {
      fields: { name: string },
      required: ["name"],
      keyOf: () => "elsewhere",
      theirs: { id1: { id: "other", name: "theirs" } },
      admit: ({ line }) => {
        if (line === "GET /things/id1" && ++reads === 1) throw new Refusal(401, "expired");
      },
    },
    1,
  );
  expect(writes.map(({ line }) => line)).toEqual(["POST /things"]);
  expect(text).toMatch(/Left on the server:\n {2}thing id1: it could not be found again/);
});

test("it tells immutable, required and computed fields apart", async () => {
  const { found, text } = await probe({
    fields: { title: string, region: string, zone: string, disk: string, serial: integer },
    store(body, old) {
      if (!old && !body.title) throw new Refusal(422, "title is missing");
      const changes = (name: string) => old && name in body && body[name] !== old[name];
      if (changes("region")) throw new Refusal(422, "region is immutable");
      if (changes("disk")) throw new Refusal(422, "disk cannot be changed while it runs");
      return { ...old, ...body, zone: old ? old.zone : body.zone, serial: 4711 };
    },
  });
  expect(found).toEqual({
    "thing.title required": true,
    "thing.region forceNew": true,
    "thing.zone forceNew": true,
    "thing.serial computed": true,
  });
  expect(text).toMatch(/thing.disk: A create stored .* while it runs/);
});

test("it finds defaults, what clears a number, twins, and a value that is read elsewhere", async () => {
  const { found } = await probe({
    fields: {
      tier: string,
      limit: integer,
      public: boolean,
      ttl: string,
      lease: string,
      text: string,
    },
    computed: { content: string },
    store(body, old = { tier: "basic", limit: 0, public: true }) {
      const set = Object.entries(body).filter(
        ([name, value]) => value !== null && (name !== "tier" || value),
      );
      const { text, ...thing }: Json = { ...old, ...Object.fromEntries(set) };
      const ttl = body.ttl ?? body.lease ?? old.ttl;
      return { ...thing, ttl, lease: ttl, content: text ?? old.content };
    },
  });
  expect(found).toEqual({
    "thing.tier serverDefault": "basic",
    "thing.limit serverDefault": 0,
    "thing.public serverDefault": true,
    "thing.lease follows": ["ttl"],
    "thing.ttl follows": ["lease"],
    "thing.text readFrom": "content",
  });
});

test("what ties a deprecated field to its twin is only a remark", async () => {
  const { found, text } = await probe({
    fields: { note: string, old_note: { ...string, deprecated: true } },
    store: (body, old) => ({ note: body.old_note ?? body.note ?? old?.note }),
  });
  expect(found).toEqual({});
  expect(text).toMatch(/thing.old_note: .*Nothing proves readFrom: note/);
});

test("it finds resets, the server's keys, and computed values that stay or move", async () => {
  let serial = 0;
  const { found } = await probe({
    fields: {
      note: string,
      motto: string,
      labels: { type: "object", additionalProperties: string },
    },
    computed: { accessor: string, created_at: string },
    store: (body, old) => ({
      note: body.note ?? "",
      motto: body.motto ?? "",
      labels: { ...body.labels, "acme.test/owner": "api" },
      accessor: old?.accessor ?? `accessor-${++serial}`,
      created_at: String(++serial),
    }),
  });
  expect(found).toEqual({
    "thing send": "all",
    "thing.labels serverKeys": "^(acme\\.test\\/owner)$",
    "thing.accessor volatile": false,
    "thing.created_at volatile": true,
  });
});

test("a field that turns other text into a zero is tried in its notation", async () => {
  const seconds = (text = "") =>
    /^\d+h/.test(text) ? parseInt(text) * 3600 : /^\d+s$/.test(text) ? parseInt(text) : 0;
  const compact = (text = "") => (/^\s*\{/.test(text) ? JSON.stringify(JSON.parse(text)) : "{}");
  const { found } = await probe({
    fields: { grace: string, extras: string },
    store(body, old) {
      const { grace, extras } = { ...old, ...body };
      return { grace: `${seconds(grace)}s`, extras: compact(extras) };
    },
  });
  expect(found).toEqual({
    "thing.grace x-normalize": ["duration"],
    "thing.extras x-normalize": ["json"],
  });
});

test("nothing that hides drift is proposed unless a plan shows a real change", async () => {
  const { found, text } = await probe({
    fields: { hint: string, card: string, admin: boolean },
    show: ({ hint, card, admin, ...thing }) => ({
      ...thing,
      ...(hint && { hint: "********" }),
      ...(card && { card: `********${card.slice(-4)}` }),
      // A server that leaves out a false has still returned the field.
      ...(admin && { admin }),
    }),
  });
  expect(found).toEqual({ "thing.card masked": true });
  expect(text).toMatch(/thing.hint: .* With masked: true, a plan did not show a real change/);
});

test("forty fields take hardly more writes than one, also if one of them is strict", async () => {
  const names = Array.from({ length: 40 }, (_, at) => `note_${at}`);
  const { found, writes } = await probe({
    fields: { ...Object.fromEntries(names.map((name) => [name, string])), tags: array(string) },
    store(body, old) {
      if (/\s/.test(body.note_7 ?? "")) throw new Refusal(422, "no");
      const thing = { ...old, ...body };
      return { ...thing, note_30: thing.note_30?.trim(), tags: thing.tags?.toSorted() };
    },
  });
  expect(found).toEqual({
    "thing.note_30 x-normalize": ["trim"],
    "thing.tags x-identifying-keys": [],
  });
  expect(writes.length).toBeLessThan(80);
});
