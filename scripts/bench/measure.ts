import type { SpawnOptions } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "../../test/support/paths.js";
import { run } from "../../test/support/programs.js";
import type { Comparison, Sample } from "./row.js";

const GNU_TIME = "/usr/bin/time";

/** Counts what the programs that run under `command` cost. */
export class Meter {
  readonly #log = join(scratchDir("meter"), "log");
  readonly command = [GNU_TIME, "--append", "--output", this.#log, "--format", "%U %S %M"];

  constructor() {
    if (!existsSync(GNU_TIME)) throw new Error(`The benchmark needs GNU time as ${GNU_TIME}.`);
  }

  /** The CPU time of all since the last reading, and the memory of the largest. */
  take(): Omit<Sample, "seconds"> {
    const lines = readFileSync(this.#log, "utf8").trim().split("\n");
    rmSync(this.#log);
    const runs = lines.map((line) => line.split(" ").map(Number));
    return {
      cpuSeconds: runs.reduce((sum, [user, system]) => sum + user + system, 0),
      megabytes: Math.max(...runs.map(([, , kilobytes]) => kilobytes)) / 1024,
    };
  }
}

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/** The elapsed time of a program that must succeed, and the memory of its largest process. */
export async function measureProgram(program: string, args: string[], options: SpawnOptions = {}) {
  const meter = new Meter();
  const [time, ...flags] = meter.command;
  const seconds = await secondsOf(() => run(time, [...flags, program, ...args], options));
  return { ...meter.take(), seconds };
}

/** Runs the two sides in turn, so that a busy spell hits both, and gives their medians. */
export async function compare(comparison: Comparison): Promise<[Sample, Sample]> {
  const { ours, theirs, runs } = comparison;
  const round = async () => [await ours(), await theirs()];
  const timed: Sample[][] = [];
  while (timed.length < runs) timed.push(await round());
  return [medianOf(timed.map(([one]) => one)), medianOf(timed.map(([, other]) => other))];
}

function medianOf(samples: Sample[]): Sample {
  const medians = Object.keys(samples[0]).map((figure) => {
    const sorted = samples.map((sample) => sample[figure]).sort((a, b) => a - b);
    return [figure, sorted[sorted.length >> 1]];
  });
  return Object.fromEntries(medians);
}
