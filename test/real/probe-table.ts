// Prints the table of docs/probe.md: npm run probe:table [-- SERVER ...]
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { verdictOf } from "../../src/lab/verify/result.js";
import { RECIPES, startSandbox } from "./probe-servers.js";

/** `verify` is run once without each of these. */
const SAMPLES: Record<string, string[]> = {
  gitea: ["org_label.color x-normalize", "org_hook.events x-identifying-keys"],
  powerdns: ["zone.name forceNew", "zone.serial computed"],
  meilisearch: ["index_settings.sortableAttributes x-identifying-keys"],
  vault: ["sys_auth gone", "auth_token_role envelope"],
  kubernetes: ["storage_class.provisioner forceNew"],
};

async function measure(name: string) {
  const sandbox = await startSandbox(name, (text) => process.stderr.write(text));
  try {
    Object.assign(process.env, sandbox.env);
    const before = await sandbox.inventory();
    const { writes, proposals, verified } = await sandbox.probe();
    const isClean = isDeepStrictEqual(await sandbox.inventory(), before);
    const proven = verified!.resources.filter((one) => verdictOf(one) === "passed");
    // A resource that is not proven fails anyway, so it shows nothing.
    const samples = SAMPLES[name].filter(
      (one) => one in sandbox.learnt() && proven.some((each) => each.name === one.split(/[. ]/)[0]),
    );
    let missed = 0;
    for (const one of samples)
      if (verdictOf(await sandbox.verifyWithout(one)) !== "passed") missed++;
    const { length } = RECIPES[name].resources;
    return [
      name,
      readFileSync(sandbox.values, "utf8").trimEnd().split("\n").length,
      `${proven.length} of ${length}`,
      proposals.length,
      Math.round(writes / length),
      isClean ? "yes" : "no",
      `${missed} of ${samples.length}`,
    ];
  } finally {
    await sandbox.stop();
  }
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(RECIPES);
const unknown = names.find((name) => !Object.hasOwn(RECIPES, name));
if (unknown) {
  console.error(`There is no server ${unknown}. Choose from ${Object.keys(RECIPES).join(", ")}.`);
  process.exit(2);
}
const head = [
  "Server",
  "Lines of values",
  "Proven",
  "Annotations",
  "Writes a resource",
  "Left as it was",
  "Failed without one",
];
const print = (cells: unknown[]) => console.log(`| ${cells.join(" | ")} |`);
print(head);
print(head.map(() => "---"));
for (const name of names) print(await measure(name));
