import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { generate } from "../../../src/index.js";
import { scratchDir } from "../../support/index.js";
import { array, object, string } from "../../support/small-spec.js";
import { queueSpec, queueWith, specFile } from "./support.js";

test.each([
  ["^(\\w+\\s?)*$", "two words", `${"word".repeat(20)}!`],
  ["^(x|xx)+$", "xxx", `${"x".repeat(90)}y`],
])("the pattern %s cannot hang a plan", async (pattern, good, bad) => {
  const { queue } = await queueWith({ topic: { ...string, pattern } });
  const accepted = [bad, good].map((topic) => queue.accepts({ name: "jobs", topic }));
  expect(accepted).toEqual([false, true]);
});

const many = (items, minItems) => ({ ...array(items), minItems });
const nested = (depth, wrap) => (depth === 0 ? string : wrap(nested(depth - 1, wrap)));

test.each([
  ["a huge minItems", many({ ...string, pattern: "^[a-z]{3}$" }, 4e9)],
  ["lists of lists", nested(6, (inner) => many(inner, 60))],
  ["lists of objects", nested(6, (inner) => many(object({ inner }, { required: ["inner"] }), 30))],
])("%s cannot hang the generator, or swell its example", async (_, grid) => {
  const spec = queueSpec({ grid });
  spec.paths["/queues"].post.requestBody.content["application/json"].schema.required.push("grid");
  const out = scratchDir("source");
  await generate({ spec: specFile(spec), name: "mq", out });
  expect(statSync(join(out, "examples/resources/mq_queue/resource.tf")).size).toBeLessThan(200_000);
});
