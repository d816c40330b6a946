import { expect, test } from "vitest";
import * as t from "../../../src/runtime/builders.js";
import { showElement } from "../../../src/runtime/values/display.js";
import { UNKNOWN } from "../../../src/runtime/values/value.js";

test("an element is named by its key or, if the server is to choose that, by its position", () => {
  const job = t.object({ id: t.optional(t.string()), run: t.required(t.string()) });
  const jobs = t.orderedSet(job, { keys: ["id"] });
  expect(showElement(jobs, { id: "a", run: "make" }, 2, false)).toBe('id = "a"');
  expect(showElement(jobs, { id: UNKNOWN, run: "make" }, 2, false)).toBe("the element at 2");
});
