import { expect, test, vi } from "vitest";
import { fromFields } from "../../../src/runtime/hooks/fields.js";
import { runHook } from "../../../src/runtime/hooks/guard.js";
import { defineProvider, t, withHooks } from "../../../src/runtime/index.js";
import { interruption } from "../../../src/runtime/base/deadline.js";
import { createService } from "../../../src/runtime/provider/provider-service.js";

test("hooks load no resource until the engine asks for it", async () => {
  const definition = {
    attributes: {},
    operations: { read: { method: "GET", path: "/" } },
  } as const;
  const [a, b, c] = [1, 2, 3].map(() => vi.fn(async () => ({ default: definition })));
  const provider = defineProvider({ name: "p", resources: { a, b } });
  const service = createService(withHooks(provider, { resources: { a: {}, b: {} }, add: { c } }));
  expect(service.resourceTypes).toEqual(["p_a", "p_b", "p_c"]);
  await service.resource("p_a");
  expect([a, b, c].map((load) => load.mock.calls.length)).toEqual([1, 0, 0]);
});

test("what a hook throws shows no secret", async () => {
  const failing = runHook("x.create", { secrets: ["hunter2"] }, () =>
    Promise.reject("bad hunter2"),
  );
  await expect(failing).rejects.toThrow("The hook x.create failed: bad (redacted)");
});

test("a hook that never ends does not hold up Ctrl-C", async () => {
  const stop = new AbortController();
  const stuck = runHook("x.read", { signal: stop.signal }, () => new Promise(() => undefined));
  stop.abort(interruption());
  await expect(stuck).rejects.toThrow(/^Interrupted.*In the hook x\.read/s);
});

test.each([
  [{ size: 3 }, "It gave no Decimal for size."],
  [{ tags: ["a", true] }, "It gave no string for tags[1]."],
  [{ colour: "red" }, "It gave colour, which is no attribute."],
  [undefined, "It must give an object."],
])("the result %j is refused", (result, message) => {
  const attributes = { size: t.optional(t.number()), tags: t.optional(t.list(t.string())) };
  expect(() => fromFields(attributes, result)).toThrow(message);
});
