import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { generate } from "../../src/index.js";
import { hclFile, type HclValue } from "../../src/generator/samples/index.js";
import { exampleNames } from "../golden/examples.js";
import { AWKWARD_TEXT, awkwardSpec } from "../support/awkward-spec.js";
import { checkExamples, checkPages, type Documented } from "../support/doc-examples.js";
import { engines } from "../support/engines.js";
import { writeFiles } from "../support/files.js";
import { inRepository, scratchDir } from "../support/paths.js";
import { run } from "../support/programs.js";
import { buildProvider, exampleProvider } from "../support/providers.js";
import { teamsSpec } from "../support/teams-spec.js";

const documented: Documented[] = [];

// All share one workspace, so each needs a name of its own.
beforeAll(async () => {
  for (const name of exampleNames.filter((one) => one !== "cdn-flat")) {
    documented.push({
      provider: await exampleProvider(name),
      root: inRepository("generated", name),
    });
  }
  const folder = writeFiles(scratchDir("spec"), {
    "spec.json": JSON.stringify(awkwardSpec),
    "teams.json": JSON.stringify(teamsSpec),
  });
  const flat = {
    spec: inRepository("specs/cdn.yaml"),
    overlays: [inRepository("specs/overlays/cdn-flat.yaml")],
  };
  for (const options of [
    { name: "awkward", spec: join(folder, "spec.json") },
    { name: "teams", spec: join(folder, "teams.json") },
    { name: "cdn-flat", ...flat },
  ]) {
    const root = scratchDir("source");
    await generate({ ...options, out: root, providerSource: `acme/${options.name}` });
    documented.push({ provider: await buildProvider(root), root });
  }
});

test.each(engines.slice(-1))(
  "each page has the attributes that $name is told of",
  async (engine) => {
    expect(await checkPages(engine, documented)).toBeGreaterThan(50);
  },
);

describe.each(engines)("$name", (engine) => {
  test("every example is formatted and valid", async () => {
    expect(await checkExamples(engine, documented)).toBeGreaterThan(80);
  });

  test("any value is written formatted, and read back as it was", async () => {
    const unit = fc.constantFrom(...'$%{}"\\\n\r\t\0 #=a.é漢😀\u2028', "${", "%{", "for", "null");
    const text = fc.string({ unit, maxLength: 6 });
    const { value } = fc.letrec<{ value: HclValue }>((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        text,
        fc.constantFrom(null, true, -1, 0.5, 1e21),
        fc.array(tie("value"), { maxLength: 4 }),
        fc.dictionary(text, tie("value"), { maxKeys: 4, noNullPrototype: true }),
      ),
    }));
    const values = [AWKWARD_TEXT, ...fc.sample(value, { seed: 7, numRuns: 400 })];
    const output = {
      type: "output",
      labels: ["all"],
      comment: "a\nb",
      attributes: { value: values },
    };
    const cwd = writeFiles(scratchDir("hcl"), { "main.tf": hclFile([output]) });
    const options = { cwd, env: { HOME: cwd, CHECKPOINT_DISABLE: "1" } };
    await run(engine.program, ["fmt", "-check"], options);
    await run(engine.program, ["apply", "-auto-approve"], options);
    expect(JSON.parse(await run(engine.program, ["output", "-json", "all"], options))).toEqual(
      values,
    );
  });
});
