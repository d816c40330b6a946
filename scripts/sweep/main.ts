// npm run sweep -- FOLDER: looks for faults in a folder of specs, or draws resources for a review.
import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { relative, resolve } from "node:path";
import { parseArgs } from "node:util";
import { DiagnosticError } from "../../src/generator/diagnostics/diagnostic.js";
import { readProvider } from "../../src/generator/inspect.js";
import { dossier } from "./dossier.js";
import { FAULT_KINDS, type Fault } from "./faults.js";
import type { Finding } from "./reader.js";
import { oneSpecPerVendor, randomNumbers, shuffled, type VendorSpec } from "./specs.js";

const USAGE = "Usage: npm run sweep -- FOLDER [--vendors REGEX] [--seed TEXT] [--draw N] [--brief]";
const TIME_LIMIT_MS = 60_000;

function stop(message: string): never {
  console.error(`${message}\n${USAGE}`);
  process.exit(2);
}

function readArguments(): {
  folder: string;
  vendors: RegExp;
  seed: string;
  draw?: number;
  brief: boolean;
} {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        vendors: { type: "string", default: "" },
        seed: { type: "string", default: "1" },
        draw: { type: "string" },
        brief: { type: "boolean", default: false },
      },
    });
    const folder = positionals[0] && resolve(process.env.INIT_CWD ?? ".", positionals[0]);
    if (!folder || !existsSync(folder)) stop("Name a folder of specs.");
    const draw = values.draw === undefined ? undefined : Number(values.draw);
    if (draw !== undefined && !(draw > 0)) stop("--draw takes a number of resources.");
    return { ...values, folder, draw, vendors: new RegExp(values.vendors, "i") };
  } catch (error) {
    stop(error instanceof Error ? error.message : String(error));
  }
}

const { folder, vendors, seed, draw, brief } = readArguments();

/** The result is a fault where the process gives no answer. */
async function ask(reader: ChildProcess, file: string): Promise<Finding | Fault["kind"]> {
  const answered = new AbortController();
  const signal = AbortSignal.any([answered.signal, AbortSignal.timeout(TIME_LIMIT_MS)]);
  reader.send(file);
  try {
    return await Promise.race([
      once(reader, "message", { signal }).then(([found]) => found as Finding),
      once(reader, "exit", { signal }).then(() => "crash" as const),
    ]);
  } catch {
    return "time-out";
  } finally {
    answered.abort();
  }
}

async function sweep(specs: readonly VendorSpec[]): Promise<void> {
  const start = (): ChildProcess => fork(new URL("reader.ts", import.meta.url));
  const findings: Finding[] = [];
  let reader = start();
  for (const { file } of specs) {
    let found = await ask(reader, file);
    if (typeof found === "string") {
      reader.kill("SIGKILL");
      reader = start();
      found = { resources: 0, faults: [{ kind: found, where: "the whole spec" }] };
    }
    findings.push(found);
    for (const { kind, where } of found.faults)
      console.log(`${kind}: ${relative(folder, file)}: ${where}`);
  }
  reader.kill();
  const resources = findings.reduce((sum, each) => sum + each.resources, 0);
  const refused = findings.filter(({ isRefused }) => isRefused).length;
  console.log(`\n${specs.length} specs, ${refused} refused as bad input, ${resources} resources.`);
  const kinds = findings.flatMap(({ faults }) => faults.map(({ kind }) => kind));
  for (const kind of FAULT_KINDS)
    console.log(`${kind}: ${kinds.filter((each) => each === kind).length}`);
  process.exitCode = kinds.includes("crash") || kinds.includes("time-out") ? 1 : 0;
}

/** The vendors give one resource each in turn, so that no large spec decides the result. */
async function drawResources(specs: readonly VendorSpec[], wanted: number): Promise<void> {
  const detail = brief ? { depth: 1, text: 0 } : { depth: 3, text: 80 };
  const turns = shuffled(specs, randomNumbers(seed)).map((spec) => ({ ...spec, round: 0 }));
  let drawn = 0;
  for (const { vendor, file, round } of turns) {
    const reading = await readProvider({ spec: file }).catch((error: unknown) => {
      if (!(error instanceof DiagnosticError)) throw error;
    });
    const names = Object.keys(reading?.provider.resources ?? {});
    const name = shuffled(names, randomNumbers(seed + vendor))[round];
    if (!reading || name === undefined) continue;
    console.log(
      `## ${++drawn}. ${name} of ${relative(folder, file)}\n${dossier(reading, name, detail)}\n`,
    );
    if (drawn === wanted) return;
    turns.push({ vendor, file, round: round + 1 });
  }
  console.log(`These vendors have only ${drawn} resources.`);
}

const specs = oneSpecPerVendor(folder, vendors, seed);
await (draw === undefined ? sweep(specs) : drawResources(specs, draw));
