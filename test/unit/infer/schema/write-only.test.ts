import { expect, test } from "vitest";
import { withWriteOnlySecrets } from "../../../../src/generator/infer/schema/index.js";
import { array, infer, object, string } from "./support.js";

function formsIn(properties: object, keys: string[] = []) {
  const attributes = withWriteOnlySecrets(infer({ all: object(properties) }).attributes, { keys });
  return [...JSON.stringify(attributes).matchAll(/"insteadOf":"(\w+)"/g)].map(([, name]) => name);
}
const keyed = (properties: object, keys: string[], as = "list") =>
  array(object(properties), { "x-identifying-keys": { keys, as } });

test("a secret input has a write-only form at any depth", () => {
  const auth = object({ accounts: keyed({ name: string, token: string }, ["name"], "map") });
  expect(formsIn({ auth, name: string, password: string })).toEqual(["token", "password"]);
});

test.each([
  ["is computed", { token: { ...string, readOnly: true } }],
  [
    "is inside a set",
    { a: keyed({ name: string, b: object({ token: string }) }, ["name"], "set") },
  ],
  ["is an element's key", { a: keyed({ token: string }, ["token"]) }],
  ["finds the object", { secret: string }],
  ["is hashed", { token: { ...string, "x-normalize": "sha256" } }],
  ["has a sibling of that name", { token: string, token_wo: string }],
])("a secret that %s has none", (_, properties) => {
  expect(formsIn(properties, ["secret"])).toEqual([]);
});

test("renamedFrom takes a field's name too, reaches the digest, and refuses a name in use", () => {
  const body = { ...string, "x-normalize": "sha256", "x-terraform": { renamedFrom: "rawText" } };
  expect(infer({ all: object({ body }) }).options("body_sha256")?.renamedFrom).toEqual([
    "raw_text_sha256",
  ]);
  expect(infer({ all: object({ body, rawText: string }) }).messages).toEqual([
    expect.stringContaining('"raw_text" is still an attribute'),
  ]);
});
