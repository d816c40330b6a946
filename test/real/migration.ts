import { readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { diffArrays } from "diff";
import { expect } from "vitest";
import { migrate } from "../../src/index.js";
import {
  engines,
  inRepository,
  scratchDir,
  Workspace,
  type Engine,
  type Provider,
} from "../support/index.js";
import { findProgram } from "../support/programs.js";

/** HashiCorp's own provider of this name, if it is installed. */
export function handWritten(name: string): Provider | undefined {
  const program = findProgram(`terraform-provider-${name}`);
  return program ? { name, executable: realpathSync(program) } : undefined;
}

/** `block` is the old provider's, and `endpoint` must be in it under the old name. */
export function workspaceOf(engine: Engine, provider: Provider, block: object) {
  const workspace = new Workspace(engine, provider, { endpoint: "" });
  return workspace.write(
    JSON.stringify({ provider: { [provider.name]: block } }),
    "provider.tf.json",
  );
}

/** Nothing may change, not even an output, and nothing may be warned of but what is given. */
export async function expectNoChange(workspace: Workspace, warnings: RegExp[] = []) {
  const plan = await workspace.expectEmptyPlan(undefined, "-detailed-exitcode");
  expect(plan.warnings.sort()).toEqual(warnings.map((one) => expect.stringMatching(one)));
}

const linesOf = (file: string) => readFileSync(file, "utf8").trimEnd().split("\n");

/** The share of specs/overlays/NAME-migration.yaml's lines that `migrate` writes to the letter. */
export async function shareWritten(old: Provider, spec: object, only: string[]) {
  const folder = scratchDir("migrate");
  const [specFile, schema, out] = ["spec.json", "schema.json", "out.yaml"].map((one) =>
    join(folder, one),
  );
  writeFileSync(specFile, JSON.stringify(spec));
  writeFileSync(
    schema,
    (await workspaceOf(engines[0], old, {}).run("providers", "schema", "-json")).stdout,
  );
  const overlay = (end: string) => inRepository("specs/overlays", `${old.name}${end}.yaml`);
  const result = await migrate({ spec: specFile, overlays: [overlay("")], only, schema, out });
  expect(result.diagnostics).toEqual([]);
  const committed = linesOf(overlay("-migration"));
  const same = diffArrays(linesOf(out), committed).filter((part) => !part.added && !part.removed);
  const written = same.flatMap(({ value }) => value).length;
  console.log(
    `migrate writes ${written} of the ${committed.length} lines of ${old.name}-migration.yaml.`,
  );
  return written / committed.length;
}
