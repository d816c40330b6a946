// npm run bench -- [ROW…] [--runs N]: see docs/performance.md.
import { rmSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { engines, ensureEngine } from "../../test/support/engines.js";
import { scratchDir } from "../../test/support/paths.js";
import { run } from "../../test/support/programs.js";
import { generateRows } from "./generate-rows.js";
import { growthRows } from "./growth-rows.js";
import { compare } from "./measure.js";
import type { Row } from "./row.js";
import { cellsOf, holds, renderTable, type Result } from "./table.js";
import { vendorRows } from "./vendor-rows.js";

const ROWS: Record<string, Row> = { ...vendorRows, ...growthRows, ...generateRows };

const { values, positionals } = parseArgs({
  options: { runs: { type: "string" } },
  allowPositionals: true,
});
const names = positionals.length > 0 ? positionals : Object.keys(ROWS);
if (names.some((name) => !Object.hasOwn(ROWS, name)) || !/^[1-9]\d*$/.test(values.runs ?? "1")) {
  console.error(`Usage: npm run bench -- [ROW…] [--runs N]\nRows: ${Object.keys(ROWS).join(" ")}`);
  process.exit(2);
}

// Node reads that file at every start, before any of our code runs.
delete process.env.NODE_EXTRA_CA_CERTS;
const scratch = (process.env.TEST_SCRATCH = scratchDir("bench"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

await ensureEngine();
const results: Result[] = [];
for (const name of names) {
  for await (const comparison of ROWS[name]()) {
    const runs = Number(values.runs ?? comparison.runs);
    const result = { ...comparison, samples: await compare({ ...comparison, runs }) };
    console.error(`${process.uptime().toFixed(0)} s: ${cellsOf(result).join("; ")}`);
    results.push(result);
  }
}
console.log(await renderTable(results));
console.log(await describeMachine());
process.exitCode = results.every(holds) ? 0 : 1;

async function describeMachine(): Promise<string> {
  const env = { CHECKPOINT_DISABLE: "1" };
  const engine = engines[0] ? await run(engines[0].program, ["version"], { env }) : "No engine";
  const cores = `${availableParallelism()} cores of ${cpus()[0].model}`;
  return `${engine.split("\n")[0]}, Node ${process.version}, ${cores}.`;
}
