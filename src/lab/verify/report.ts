import { count } from "../../generator/util/count.js";
import {
  type ResourceResult,
  STEPS,
  type StepResult,
  type Verdict,
  verdictOf,
  type VerifyResult,
} from "./result.js";

const ADVICE =
  "--keep shows the configurations. Where an invented value is at fault, give another in --values.";

/** The report has the table, then each failure, gap and note, then the totals. */
export function renderReport({ resources }: VerifyResult): string {
  const advice = resources.some((one) => verdictOf(one) === "failed") ? [ADVICE] : [];
  const sections = [table(resources), ...resources.flatMap(details), ...advice, totals(resources)];
  return `${sections.join("\n\n")}\n`;
}

function cellOf(result: StepResult | undefined): string {
  if (result?.status !== "passed")
    return result ? { failed: "FAIL", untested: "untested", empty: "-" }[result.status] : "";
  return result.coverage ? `${result.coverage.tested}/${result.coverage.total}` : "ok";
}

function table(resources: readonly ResourceResult[]): string {
  const head = ["resource", ...STEPS];
  const rows = resources.map(({ name, steps }) => [
    name,
    ...STEPS.map((one) => cellOf(steps[one])),
  ]);
  const widths = head.map((_, at) =>
    Math.max(...[head, ...rows].map((row) => row[at]?.length ?? 0)),
  );
  const line = (cells: readonly string[]): string =>
    cells
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join(" ")
      .trimEnd();
  const lines = resources.map(({ name, skipped }, at) =>
    line(skipped === undefined ? (rows[at] ?? []) : [name, `skipped: ${skipped}`]),
  );
  return [line(head), ...lines].join("\n");
}

function details({ name, steps, gaps, notes }: ResourceResult): string[] {
  const failures = STEPS.flatMap((step) => {
    const result = steps[step];
    if (result?.status !== "failed") return [];
    return [`FAIL ${name}, at ${step}\n${result.message.replace(/^(?=.)/gm, "  ")}`];
  });
  return [
    ...failures,
    ...gaps.map((gap) => `UNPROVEN ${name}: ${gap}`),
    ...notes.map((note) => `Note on ${name}: ${note}`),
  ];
}

function totals(resources: readonly ResourceResult[]): string {
  const verdicts = resources.map(verdictOf);
  const parts = (["passed", "failed", "unproven", "skipped", "unfinished"] satisfies Verdict[])
    .map((verdict) => [verdicts.filter((one) => one === verdict).length, verdict] as const)
    .filter(([amount, verdict]) => amount > 0 || verdict === "passed")
    .map(([amount, verdict]) => `${amount} ${verdict}`);
  const isIdle = verdicts.every((one) => one === "skipped");
  const remark = isIdle ? " Nothing was verified." : "";
  return `${count(resources.length, "resource")}: ${parts.join(", ")}.${remark}`;
}
