import { expect, test } from "vitest";
import { array, crud, infer, input, string, thing, things } from "./resources/support.js";

const header = (name: string) => ({ type: "apiKey", in: "header", name });
const bearer = { type: "http", scheme: "bearer" };
const client = (tokenUrl: string) => ({
  type: "oauth2",
  flows: { clientCredentials: { tokenUrl } },
});
const secured = (securitySchemes: object, security: object[] = [], more = {}) => ({
  components: { securitySchemes },
  security,
  ...more,
});

test.each<[string, object, object]>([
  [
    "alternatives to the token add nothing",
    secured({ b: bearer, sudo: header("Sudo") }, [{ b: [] }, { sudo: [] }]),
    {},
  ],
  [
    "keys that go together get an attribute each",
    secured({ b: bearer, apiEmail: header("X-Email"), token: header("X-Key") }, [
      { b: [] },
      { apiEmail: [], token: [] },
    ]),
    {
      keys: {
        api_email: { in: "header", name: "X-Email" },
        auth_token: { in: "header", name: "X-Key" },
      },
    },
  ],
  [
    "a stated place corrects the scheme",
    secured({ k: header("Wrong-Key") }, [{ k: [] }], { "x-terraform": { auth: { query: "key" } } }),
    { token: { in: "query", name: "key" } },
  ],
  [
    "digest beside basic is not the only way",
    secured({ d: { type: "http", scheme: "Digest" }, b: { type: "http", scheme: "basic" } }),
    {},
  ],
  [
    "a token URL on the API's server follows the endpoint",
    secured({ o: client("https://api.acme.test/token") }, [{ o: ["b", "a"] }], {
      servers: [{ url: "https://api.acme.test/v1/" }],
    }),
    { endpoint: "https://api.acme.test/v1", oauth: { tokenUrl: "/token", scopes: ["a", "b"] } },
  ],
  [
    "an example token URL is no default",
    secured({ o: client("https://id.example/t") }),
    { oauth: {} },
  ],
  [
    "a variable in the path keeps the default endpoint, and avoids a taken name",
    { servers: [{ url: "https://acme.test/v{version}", variables: { version: { default: 2 } } }] },
    {
      endpoint: "https://acme.test/v2",
      server: {
        url: "https://acme.test/v{server_version}",
        variables: { server_version: { default: "2" } },
      },
    },
  ],
  [
    "x-terraform states what the spec leaves out",
    {
      "x-terraform": {
        auth: {
          keys: { tenant_key: { cookie: "t" } },
          digest: true,
          oauth: { parameters: { audience: "a" } },
        },
        idempotencyKey: "Once",
        requestsPerSecond: 5,
      },
    },
    {
      keys: { tenant_key: { in: "cookie", name: "t" } },
      digest: true,
      oauth: { parameters: { audience: "a" } },
      idempotencyKey: "Once",
      requestsPerSecond: 5,
    },
  ],
])("%s", (_, root, expected) => {
  const { endpoint, server, token, keys, digest, oauth, idempotencyKey, requestsPerSecond } = infer(
    things,
    root,
  ).provider;
  const access = {
    endpoint,
    server,
    token,
    keys,
    digest,
    oauth,
    idempotencyKey,
    requestsPerSecond,
  };
  expect(access).toEqual(expected);
});

const stating = (entry: object) => ({ "x-terraform": { resources: { thing: entry } } });

test("an operation's entry overrules its headers", () => {
  const parameters = [{ name: "X-Idempotency-Key", in: "header", required: true, schema: string }];
  const operations = { ...things, "POST /things": { ...things["POST /things"], parameters } };
  expect(infer(operations).requests.create.idempotencyKey).toBe("X-Idempotency-Key");
  const entry = { create: { idempotencyKey: false }, update: { ifMatch: true, idempotent: false } };
  const { requests, attributes } = infer(operations, stating(entry));
  expect(requests.create).toEqual({ line: "POST /things" });
  expect(requests.update).toMatchObject({ ifMatch: true, idempotent: false });
  expect(Object.keys(attributes).sort()).toEqual(["color", "id", "name"]);
});

test("unique looks in the parent's own list", () => {
  const operations = {
    ...crud("/{orgId}/things/{id}", input, thing),
    "GET /{org}/things": { reply: { properties: { data: array(thing) } } },
  };
  const { provider } = infer(operations, stating({ unique: ["name"] }));
  expect(provider.resources.thing.operations.lookup).toEqual({
    source: "GET /{org}/things",
    method: "GET",
    path: "/{org_id}/things",
    envelope: ["data"],
    find: { name: "name" },
  });
});

test.each([
  [things, ["name"], "no GET on the path of create gives a list"],
  [{ ...things, "GET /things": { reply: array(thing) } }, ["id"], 'create does not send "id"'],
])("unique is refused where it cannot work (%#)", (operations, unique, problem) => {
  expect(infer(operations, stating({ unique })).diagnostics[0].message).toContain(problem);
});
