import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { assertGolden } from "../../src/cli/testing/index.js";
import { inRepository } from "../support/paths.js";
import { start } from "../support/programs.js";
import { exampleNames, exampleOptions } from "./examples.js";

const remedy = "Run `npm run golden:update`, and review the change.";

test("generated/ has one folder for each spec, and nothing else", () => {
  expect(readdirSync(inRepository("generated")).sort(), remedy).toEqual(exampleNames);
});

test.each(exampleNames)("generated/%s is exactly what its spec gives", async (name) => {
  await assertGolden({ ...exampleOptions(name), remedy });
});

test("generated/ compiles under strict TypeScript", async () => {
  const tsc = inRepository("node_modules/typescript/bin/tsc");
  const { finished } = start(process.execPath, [tsc, "--project", import.meta.dirname]);
  expect(await finished).toMatchObject({ status: 0, output: "" });
});
