import { count } from "../../generator/util/count.js";
import { table } from "../../generator/util/table.js";
import {
  failuresIn,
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
  const rows = resources.map(({ name, steps, skipped }) => [
    name,
    ...(skipped === undefined ? STEPS.map((one) => cellOf(steps[one])) : [`skipped: ${skipped}`]),
  ]);
  const overview = table([["resource", ...STEPS], ...rows], "", " ").join("\n");
  const sections = [overview, ...resources.flatMap(details), ...advice, totals(resources)];
  return `${sections.join("\n\n")}\n`;
}

function cellOf(result: StepResult | undefined): string {
  if (result?.status !== "passed")
    return result ? { failed: "FAIL", untested: "untested", empty: "-" }[result.status] : "";
  return result.coverage ? `${result.coverage.tested}/${result.coverage.total}` : "ok";
}

function details({ name, steps, gaps, notes }: ResourceResult): string[] {
  return [
    ...failuresIn(steps).map(
      ([step, message]) => `FAIL ${name}, at ${step}\n${message.replace(/^(?=.)/gm, "  ")}`,
    ),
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
