import { expect, test } from "vitest";
import { data } from "../../../src/lab/verify/steps/data.js";
import { StepContext } from "../../../src/lab/verify/subject.js";
import type { Json } from "../../support/engine-output.js";
import { collection, id, object, text } from "../mock/support.js";
import { prepare } from "./support.js";

/** The server holds the configuration, and the engine's data source shows it with these changes. */
async function dataStep(changes: object) {
  const { instances } = await prepare(
    collection("/things", object({ id, name: text, size: text })),
  );
  const held: Json = { id: "1", ...instances[0].current };
  const state = new Map([["acme_thing.read", { ...held, ...changes }]]);
  const reply = { status: 200, headers: {}, text: JSON.stringify(held), secrets: [] };
  const run: Json = {
    provider: "acme",
    dataSources: { thing: { resource: "thing" } },
    client: { globals: {}, send: async () => reply },
    stop: new AbortController().signal,
  };
  const rounds: Json = { request: async () => ({ errors: [], state }) };
  const subject = new StepContext(instances[0], run, rounds);
  subject.state = held;
  return data(subject);
}

test("a data source passes only if it shows what the server holds", async () => {
  expect(await dataStep({})).toEqual({ status: "passed", coverage: { tested: 2, total: 2 } });
  await expect(dataStep({ size: "stale" })).rejects.toThrow(
    /does not show what the server holds:\n +acme_thing.size: "stale", not "Example\w+"$/,
  );
});
