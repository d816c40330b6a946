import { count } from "../../generator/util/count.js";
import {
  type ResourceResult,
  STEPS,
  type Verdict,
  verdictOf,
  type VerifyResult,
} from "./result.js";

const CELLS = { passed: "ok", failed: "FAIL", empty: "-" } as const;
const ADVICE =
  "--keep shows the configurations. Where an invented value is at fault, give another in --values.";

/** The table, then each failure and note, then the totals. */
export function renderReport({ resources }: VerifyResult): string {
  const advice = resources.some((one) => verdictOf(one) === "failed") ? [ADVICE] : [];
  const sections = [table(resources), ...resources.flatMap(details), ...advice, totals(resources)];
  return `${sections.join("\n\n")}\n`;
}

function table(resources: readonly ResourceResult[]): string {
  const width = Math.max("resource".length, ...resources.map(({ name }) => name.length));
  const row = (name: string, cells: readonly string[]): string =>
    [name.padEnd(width), ...cells.map((cell, at) => cell.padEnd(STEPS[at]?.length ?? 0))]
      .join("  ")
      .trimEnd();
  const rows = resources.map(({ name, steps, skipped }) => {
    if (skipped !== undefined) return row(name, [`skipped: ${skipped}`]);
    return row(
      name,
      STEPS.map((step) => (steps[step] ? CELLS[steps[step].status] : "")),
    );
  });
  return [row("resource", STEPS), ...rows].join("\n");
}

function details({ name, steps, notes }: ResourceResult): string[] {
  const failures = STEPS.flatMap((step) => {
    const result = steps[step];
    if (result?.status !== "failed") return [];
    return [`FAIL ${name}, at ${step}\n${result.message.replace(/^(?=.)/gm, "  ")}`];
  });
  return [...failures, ...notes.map((note) => `Note on ${name}: ${note}`)];
}

function totals(resources: readonly ResourceResult[]): string {
  const verdicts = resources.map(verdictOf);
  const parts = (["passed", "failed", "skipped", "unfinished"] satisfies Verdict[])
    .map((verdict) => [verdicts.filter((one) => one === verdict).length, verdict] as const)
    .filter(([amount, verdict]) => amount > 0 || verdict === "passed")
    .map(([amount, verdict]) => `${amount} ${verdict}`);
  return `${count(resources.length, "resource")}: ${parts.join(", ")}.`;
}
