// Prints the table of docs/probe.md: npm run probe:table [-- SERVER ...]
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { verdictOf } from "../../src/lab/verify/result.js";
import { RECIPES, startSandbox } from "./probe-servers.js";

async function measure(name: string) {
  const sandbox = await startSandbox(name, (text) => process.stderr.write(text));
  try {
    Object.assign(process.env, sandbox.env);
    const before = await sandbox.inventory();
    const { writes, proposals, verified } = await sandbox.probe();
    const isClean = isDeepStrictEqual(await sandbox.inventory(), before);
    const proven = verified!.resources.filter((one) => verdictOf(one) === "passed");
    // A resource that is not proven fails anyway, so it shows nothing.
    const names = Object.keys(sandbox.learnt()).filter((one) =>
      proven.some((each) => each.name === one.split(/[. ]/)[0]),
    );
    // The sample is the first annotation with each key.
    const samples = [
      ...new Map(names.toReversed().map((one) => [one.split(" ")[1], one])).values(),
    ];
    let missed = 0;
    for (const one of samples) {
      const verdict = verdictOf(await sandbox.verifyWithout(one));
      console.error(`Without ${one}: ${verdict}`);
      if (verdict !== "passed") missed++;
    }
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
