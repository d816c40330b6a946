import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { generate } from "../../src/index.js";
import { writeFiles } from "../support/files.js";
import { buildProvider, engines, inRepository, scratchDir, Workspace } from "../support/index.js";
import { giteaProgram, startGitea } from "../support/servers/gitea.js";

/** Each step's examples need the objects of the steps before. */
const STEPS = [
  ["org"],
  ["repo", "team", "org_label", "org_hook", "org_actions_variable"],
  ["repo_label", "repo_milestone", "repo_hook", "repo_issue", "repo_actions_variable"],
];
const VARIABLES = ["org", "owner", "repo"];

test.skipIf(!giteaProgram)("a real Gitea accepts the examples of the generated docs", async () => {
  const gitea = await startGitea();
  onTestFinished(() => gitea.stop());
  const spec = JSON.stringify(await gitea.call("GET", "/../../swagger.v1.json"));
  const out = scratchDir("source");
  await generate({
    spec: join(writeFiles(scratchDir("spec"), { "gitea.json": spec }), "gitea.json"),
    overlays: [inRepository("specs/overlays/gitea.yaml")],
    only: STEPS.flat(),
    name: "gitea",
    out,
  });
  const { endpoint, token } = gitea;
  const workspace = new Workspace(engines[0], await buildProvider(out), { endpoint, token });
  const variables = VARIABLES.map((name) => `variable "${name}" { default = "example" }\n`);
  workspace.write(variables.join(""));

  for (const step of STEPS) {
    for (const name of step) {
      const text = readFileSync(join(out, `examples/resources/gitea_${name}/resource.tf`), "utf8");
      workspace.write(text.slice(text.indexOf('resource "')), `${name}.tf`);
    }
    await workspace.apply();
  }
  await workspace.expectEmptyPlan();
  expect(await gitea.call("GET", "/repos/example/example/labels")).toMatchObject([
    { name: "example", color: "00aabb" },
  ]);
});
