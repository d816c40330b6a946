import { format } from "prettier";
import type { Comparison, Sample } from "./row.js";

export interface Result extends Comparison {
  readonly samples: readonly [ours: Sample, theirs: Sample];
}

const HEADINGS = ["Work", "Beside", "Time", "Ratio", "Limit", "CPU", "Memory"];

export function holds({ limit, samples: [ours, theirs] }: Result): boolean {
  return (
    ours.seconds / theirs.seconds <= limit.time &&
    ours.megabytes / theirs.megabytes <= (limit.memory ?? Infinity)
  );
}

export function cellsOf(result: Result): string[] {
  const { work, beside, limit, samples } = result;
  const both = (figure: keyof Sample, digits = 0) =>
    samples.map((sample) => sample[figure].toFixed(digits)).join(" / ");
  const memoryLimit = limit.memory === undefined ? "" : `, memory ${limit.memory}x`;
  return [
    work,
    beside,
    `${both("seconds", 2)} s`,
    `${(samples[0].seconds / samples[1].seconds).toFixed(2)}x`,
    `${limit.time}x${memoryLimit}${holds(result) ? "" : ": missed"}`,
    `${both("cpuSeconds", 2)} s`,
    `${both("megabytes")} MB`,
  ];
}

/** In Markdown, as docs/performance.md has it. */
export function renderTable(results: readonly Result[]): Promise<string> {
  const lines = [HEADINGS, HEADINGS.map(() => "-"), ...results.map(cellsOf)];
  return format(lines.map((cells) => `| ${cells.join(" | ")} |\n`).join(""), {
    parser: "markdown",
  });
}
