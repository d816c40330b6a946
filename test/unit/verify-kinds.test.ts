import { expect, it } from "vitest";
import type { ResourceDefinition } from "../../src/definition/provider.js";
import { unlistedKinds } from "../../src/definition/versioning.js";
import { withLinkedChildren } from "../../src/lab/sandbox/kinds.js";

const get = (path: string) => ({ method: "GET", path: `/{$version}${path}` });
const list = { kind: "list" };
const service = {
  attributes: {
    pool: { type: list },
    member: { type: list },
    settings: { type: { kind: "object" } },
  },
  versioning: {
    role: "nested",
    kinds: {
      pool: { list: get("/pools"), operations: { read: get("/pools/{name}") } },
      member: { operations: { read: get("/pools/{pool_name}/members/{host}") } },
      settings: { operations: { read: get("/settings") } },
    },
  },
} as unknown as ResourceDefinition;

it.each([[{ a: {}, b: {} }], [[{ name: "a" }, { name: "b" }]]])(
  "puts invented children below the invented children %j",
  (pool) => {
    const member = [
      { pool_name: "x", host: "1" },
      { pool_name: "y", host: "2" },
    ];
    expect(withLinkedChildren(service, { pool, member })).toEqual({
      pool,
      member: [
        { pool_name: "a", host: "1" },
        { pool_name: "b", host: "2" },
      ],
    });
  },
);

it("expects an import to find all but the kinds that nothing lists", () => {
  expect(unlistedKinds(service)).toEqual(["member"]);
});
