import { expect, test } from "vitest";
import { runJob } from "../../../src/lab/verify/batch.js";
import type { EngineDiagnostic } from "../../../src/lab/verify/engine.js";
import type { TestObject } from "../../../src/lab/verify/instance.js";
import { renderJUnit } from "../../../src/lab/verify/junit.js";
import { hasPassed, needsOf, STEPS } from "../../../src/lab/verify/result.js";
import type { Workspace } from "../../../src/lab/verify/workspace.js";
import { collection, id, object, text } from "../mock/support.js";
import { prepare } from "./support.js";

const BAD = "acme_r5.subject";

/** Runs 16 resources through an engine that gives this error whenever it is aimed at `BAD`. */
async function runWith(error: Partial<EngineDiagnostic>, startupError?: string) {
  const paths = Array.from({ length: 16 }, (_, at) =>
    collection(`/r${at}`, object({ id, a: text })),
  );
  const { instances } = await prepare(Object.assign({}, ...paths));
  const [blamed, finished] = [new Set<TestObject>(), new Set<TestObject>()];
  let calls = 0;
  const workspace = {
    configure: () => {},
    startupError: async () => startupError,
    async run(args: string[]) {
      calls++;
      const errors = [{ severity: "error", summary: "No", detail: "", ...error }];
      return { errors: args.includes(`-target=${BAD}`) ? errors : [] };
    },
  } as unknown as Workspace;
  await runJob(
    {
      workspace,
      signal: new AbortController().signal,
      args: ["plan"],
      config: () => new Map(),
      blame: (one) => blamed.add(one),
      pending: (one) => !blamed.has(one),
      finish: (members) => members.forEach((one) => finished.add(one)),
    },
    instances,
  );
  return { blamed: [...blamed].map(({ address }) => address), finished: finished.size, calls };
}

test.each([
  [{ address: BAD }, 2],
  [{ range: { filename: `${BAD}.tf` } }, 2],
  [{ detail: `While attempting to import an existing object to "${BAD}"` }, 2],
  [{}, 9],
])("the error %j is blamed on one resource in %i calls", async (error, calls) => {
  expect(await runWith(error)).toEqual({ blamed: [BAD], finished: 15, calls });
});

test("a fault of the provider itself ends the run", async () => {
  await expect(runWith({ range: { filename: "provider.tf" } })).rejects.toThrow("does not start");
  await expect(runWith({}, "No plugin")).rejects.toThrow("No plugin");
});

test("JUnit XML counts the steps, and keeps a server's words as text", () => {
  const steps = {
    create: { status: "passed" },
    plan: { status: "failed", message: '<a b="&">\u001b\nmore' },
  } as const;
  const resources = [{ name: "thing", steps, gaps: [], notes: [] }];
  const xml = renderJUnit({ provider: "acme", resources, leftovers: [], interrupted: false });
  const escaped = "&#60;a b=&#34;&#38;&#34;&#62;\ufffd";
  expect(xml).toContain('<testsuites name="acme" tests="13" failures="1" skipped="11">');
  expect(xml).toContain(`<failure message="${escaped}">${escaped}\nmore</failure>`);
});

test("a run passes only if it proved a resource and left none unproven", () => {
  const steps = Object.fromEntries(STEPS.map((step) => [step, { status: "passed" }]));
  const proven = { name: "a", steps, gaps: [], notes: [] };
  const unproven = { ...proven, gaps: ["No update was tested."] };
  const skipped = { ...proven, steps: {}, skipped: "it has no delete" };
  const runs = [[proven, skipped], [], [skipped], [proven, unproven]].map((resources) => ({
    provider: "acme",
    resources,
    leftovers: [],
    interrupted: false,
  }));
  expect(runs.map(hasPassed)).toEqual([true, false, false, false]);
  expect([proven, unproven].map(needsOf)).toEqual([[], unproven.gaps]);
  expect(renderJUnit(runs[3])).toContain('<failure message="No update was tested.">');
});
