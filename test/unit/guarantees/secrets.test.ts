import { describe, expect, test } from "vitest";
import { Refusal } from "../../fakes/fake-api.js";
import type { Json } from "../../support/index.js";
import { array, crud, integer, object, smallSpec, string } from "../../support/small-spec.js";
import { inferred, queueWith, readOnly } from "./support.js";

const SECRET = "made-up/value+0123456789";
const jobs = { name: "jobs" };
const map = { type: "object", additionalProperties: string };

/** The names of the attributes that an engine would print, and that hold this text. */
function showing(queue, text) {
  const holds = (name) => JSON.stringify(queue.state()[name]).includes(text);
  return Object.keys(queue.attributes).filter((n) => !queue.attributes[n].sensitive && holds(n));
}

describe("a secret that addresses its object", () => {
  const fields = { api_key: string, topic: string };

  test("is not in the id, after a create or an import", async () => {
    const { api, queue } = await queueWith(fields, { key: "api_key" });
    const config = { ...jobs, api_key: "made-up-7" };
    await queue.apply(config);
    expect(showing(queue, "made-up")).toEqual([]);
    queue.import("made-up-7");
    await queue.apply({ ...config, topic: "a" });
    expect([showing(queue, "made-up"), api.last.topic]).toEqual([[], "a"]);
  });

  test("is not in the import block, nor in the URL of a failed request", async () => {
    const { api, queue } = await queueWith(fields, { key: "api_key" });
    api.objects.set(SECRET, { ...jobs, api_key: SECRET });
    const taken = await queue.failure({ ...jobs, api_key: SECRET });
    api.around = () => ({ status: 403 });
    const denied = await queue.failure({ ...jobs, api_key: SECRET });
    expect(taken + denied).toMatch(/exists already[^]*403/);
    expect(taken + denied).not.toContain("0123456789");
  });
});

describe("a copy of a secret", () => {
  const computed = (schema) => ({ ...schema, readOnly: true });

  test.each([
    ["a text", string, (secret) => `login with ${secret}`],
    ["a URL", string, (secret) => `amqp://u:${encodeURIComponent(secret)}@mq.example.test`],
    ["a list", array(string), (secret) => ["--pass", secret]],
    ["a map", map, (secret) => ({ PASS: secret })],
    ["an object", object({ line: string }), (line) => ({ line })],
    ["a document", { type: "object" }, (secret) => ({ a: [{ b: secret }] })],
  ])("in %s does not reach the state", async (_, schema, copy) => {
    const { api, queue } = await queueWith({ password: string, summary: computed(schema) });
    api.show = ({ password, ...rest }) => ({ ...rest, summary: copy(password) });
    const config = { ...jobs, password: SECRET };
    await queue.apply(config);
    expect(showing(queue, "0123456789")).toEqual([]);
    expect(await queue.action(config)).toBe("none");
    expect(showing(queue, "0123456789")).toEqual([]);
  });

  test("does not reach the state when the secret is short", async () => {
    const { api, queue } = await queueWith({ password: string, address: readOnly });
    api.show = ({ password, ...rest }) => ({ ...rest, address: `amqp://u:${password}@mq` });
    await queue.apply({ ...jobs, password: "k9!Tz4qLw" });
    expect(showing(queue, "k9!Tz4qLw")).toEqual([]);
  });

  test("does not reach an optional attribute that the server fills", async () => {
    const { api, queue } = await queueWith({ password: string, address: string });
    api.save = (sent) => ({ address: `amqp://u:${sent.password}@mq`, ...sent });
    await queue.apply({ ...jobs, password: SECRET });
    expect(showing(queue, SECRET)).toEqual([]);
  });
});

describe.each([
  ["nothing", undefined],
  ["null", null],
  ["an empty text", ""],
  ["stars", "****6789"],
  ["its first letters", "made-up..."],
])("a secret shown once is kept when reads give %s", (_, stub) => {
  async function expectKept(queue, secretOf: (state: Json) => string) {
    await queue.apply(jobs);
    expect(await queue.action(jobs)).toBe("none");
    expect(secretOf(queue.state())).toBe(SECRET);
    expect(secretOf((await queue.apply({ name: "tasks" })).state)).toBe(SECRET);
    expect(await queue.action({ name: "tasks" })).toBe("none");
    expect(secretOf(queue.state())).toBe(SECRET);
  }
  const shown = ({ method }) => (method === "POST" ? SECRET : stub);

  test("two objects deep", async () => {
    const access = {
      ...object({ amqp: object({ user: string, password: string }) }),
      readOnly: true,
    };
    const { api, queue } = await queueWith({ access });
    api.show = (stored, request) => ({
      ...stored,
      access: { amqp: { user: "u", password: shown(request) } },
    });
    await expectKept(queue, (state) => state.access.amqp.password);
  });

  test("in an element of a list", async () => {
    const logins = { ...array(object({ id: string, secret: string })), readOnly: true };
    const { api, queue } = await queueWith({ logins });
    api.show = (stored, request) => ({ ...stored, logins: [{ id: "l1", secret: shown(request) }] });
    await expectKept(queue, (state) => state.logins[0].secret);
  });

  test("beside the envelope", async () => {
    const data = object({ id: readOnly, name: string });
    const create = { reply: object({ data, signing_secret: string }) };
    const { api, queue } = await queueWith({}, { wrap: () => object({ data }), create });
    api.show = (stored, request) => ({ data: stored, signing_secret: shown(request) });
    await expectKept(queue, (state) => state.signing_secret);
    expect(showing(queue, SECRET)).toEqual([]);
  });
});

describe("what is inferred to be sensitive", () => {
  async function isSensitive(noun, field, schema) {
    const body = object({ id: readOnly, name: string, [field]: schema });
    const { resources } = await inferred(smallSpec(crud(`/${noun}s/{id}`, body, body)));
    const [{ attributes }] = Object.values(resources);
    const [, found] = Object.entries(attributes).find(
      ([name, { wire }]) => (wire ?? name) === field,
    )!;
    return found.sensitive === true;
  }
  const texts = (names) => names.split(" ").map((name) => ["queue", name, string]);

  test.each([
    ...texts("routing_key masterKey hmac_key account_key tls_key_pem privateKeyPem client_secret"),
    ...texts("db_pass connectionString sentry_dsn card_number cvv refreshToken preSharedKey"),
    ...texts("primary_access_key cluster_admin_key project_write_key"),
    ["queue", "credentials", map],
    ["queue", "secureJsonData", { type: "object" }],
    ["queue", "recovery_keys", array(string)],
    ["queue", "pem", { ...string, description: "The private key, in PEM form." }],
    ["queue", "unlock", { ...string, writeOnly: true }],
    ["secret", "value", string],
    ["secret", "data", map],
    ["api_key", "key", readOnly],
  ])("of a %s, %s is", async (noun, field, schema) => {
    expect(await isSensitive(noun, field, schema)).toBe(true);
  });

  test.each([
    ...texts("public_key sshPublicKey partition_key sort_key idempotency_key kms_key_id key_name"),
    ...texts("token_url secret_name next_page_token monkey bypass keyboard value certificate"),
    ["queue", "password_min_length", integer],
    ["queue", "rotate_key", { type: "boolean" }],
    ["queue", "labels", map],
    ["queue", "network_id", { ...string, writeOnly: true }],
    ["queue", "master_key", { ...string, "x-terraform": { sensitive: false } }],
    ["ssh_key", "key", string],
    ["secret", "description", string],
  ])("of a %s, %s is not", async (noun, field, schema) => {
    expect(await isSensitive(noun, field, schema)).toBe(false);
  });
});

describe("no message prints a configured value", () => {
  const fields = { topic: string, tags: array(string), labels: map, options: { type: "object" } };
  const config = {
    ...jobs,
    topic: 'Plum "one"',
    tags: ["Plum-two"],
    labels: { team: "Plum-three" },
    options: { deep: ["Plum-four"] },
  };

  test.each([
    ["respells", (sent) => JSON.parse(JSON.stringify(sent).replaceAll("Plum", "plum!"))],
    ["drops", () => jobs],
  ])("when the server %s it", async (_, save) => {
    const { api, queue } = await queueWith(fields);
    api.save = save;
    await queue.apply(config);
    expect(queue.warnings().join()).toContain("topic");
    expect(queue.warnings().join()).not.toMatch(/plum/i);
  });

  test("when the server ignores its removal", async () => {
    const { api, queue } = await queueWith(fields);
    await queue.apply(config);
    api.save = (_, old) => old;
    await queue.apply(jobs);
    expect(queue.warnings().join()).toContain("topic");
    expect(queue.warnings().join()).not.toMatch(/plum/i);
  });

  test.each(["POST", "PUT", "GET"])("when a refused %s quotes it", async (method) => {
    const { api, queue } = await queueWith(fields);
    if (method !== "POST") await queue.apply(config);
    api.around = (request, usual) => {
      if (request.method !== method) return usual();
      throw new Refusal(400, `cannot handle ${JSON.stringify(request.body ?? api.last)}`);
    };
    const said = await queue.failure({ ...config, name: "tasks" });
    expect(said).toContain("cannot handle");
    expect(said).not.toMatch(/plum/i);
  });
});
