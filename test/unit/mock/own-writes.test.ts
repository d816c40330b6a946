import { expect, test } from "vitest";
import { crews } from "../../support/crews-spec.js";
import { smallSpec } from "../../support/small-spec.js";
import { mockOf } from "./support.js";

test("the mock follows values in URLs, opposite operations and companions", async () => {
  const call = await mockOf(smallSpec(crews));
  await call("POST /crews", { name: "red", members: ["ann", "bob"], policies: ["read"] });
  await call("POST /crews/red/rename/blue");
  await call("POST /crews/blue/resize/3");
  await call("POST /crews/blue/lock");
  await call("POST /crews/blue/members", { members: ["cyd"] });
  await call("DELETE /crews/blue/members", { members: ["ann"] });
  await call("POST /crews/blue/policy", { policy: "write" });
  await call("DELETE /crews/blue/policy/read");
  await call("PUT /crews/blue/titleMotto", { title: "Blue", motto: "Go" });
  const { body } = await call("GET /crews/blue");
  expect(body).toMatchObject({ name: "blue", size: 3, locked: true, title: "Blue", motto: "Go" });
  expect([body.members.sort(), body.policies]).toEqual([["bob", "cyd"], ["write"]]);
  expect((await call("GET /crews/red")).status).toBe(404);

  await call("POST /crews/blue/unlock");
  expect((await call("GET /crews/blue")).body.locked).toBe(false);
});
