import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { generate } from "../../generator/generate.js";
import { count } from "../../generator/util/count.js";
import { table } from "../../generator/util/table.js";
import { RESET_CODE } from "../../runtime/api.js";
import type { Reporter } from "../reporter.js";
import type { AuthorValues, ResourceSelection } from "../sandbox/index.js";
import { renderReport } from "../verify/report.js";
import { needsOf, verdictOf, type VerifyResult } from "../verify/result.js";
import { verify } from "../verify/verify.js";
import type { Proposal, Remark } from "./findings.js";
import type { RunProbeOptions } from "./run-probe.js";

/** A provider is generated with what was learnt, and verified against the same server. */
export async function verifyLearnt(
  options: RunProbeOptions,
  overlays: readonly string[],
  { chosen }: ResourceSelection,
  { resources, updates, links }: AuthorValues,
  reporter: Reporter,
  only = chosen.filter(({ wanted }) => wanted).map(({ name }) => name),
): Promise<VerifyResult | undefined> {
  const dir = mkdtempSync(join(tmpdir(), "openapi-to-provider-probe-"));
  // The values file may name only resources that the provider has.
  const parents = [...links.values()].flat().map(({ parent }) => parent);
  const given = [...resources.keys(), ...updates.keys(), ...parents];
  const names = [...chosen.map(({ name }) => name), ...given];
  try {
    reporter.progress("Generating a provider to verify");
    await generate({ ...options, overlays, only: names, out: dir, docs: false });
    const result = await verify({ ...options, overlays, only, dir, yes: true }, reporter);
    if (result) reporter.print(`\n${renderReport(result)}`);
    return result;
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

/** `verify` sets more fields at once than any trial does, so it may see a reset that they missed. */
export function resetsIn({ resources, interrupted }: VerifyResult): Proposal[] {
  return (interrupted ? [] : resources).flatMap(({ name, steps }) => {
    const isReset = Object.values(steps).some(
      (one) => one.status === "failed" && one.message.endsWith(RESET_CODE),
    );
    const evidence = ["In verify, an update reset fields that it left out."];
    return isReset ? [{ resource: name, key: "send", value: "all", evidence }] : [];
  });
}

/** A resource that was verified again has its later result. */
export function withRerun(first: VerifyResult, again: VerifyResult): VerifyResult {
  return {
    ...again,
    resources: first.resources.map(
      (one) => again.resources.find(({ name }) => name === one.name) ?? one,
    ),
    leftovers: [...first.leftovers, ...again.leftovers],
  };
}

/** Each resource is proven, or has a line that says what the author must still supply. */
export function renderConclusion({ resources }: VerifyResult, remarks: readonly Remark[]): string {
  const rows = resources.flatMap((result) => {
    const hints = remarks.filter(({ resource, field }) => resource === result.name && field);
    const needs = needsOf(result).map((need) => need.replace(/\n.*/s, " …"));
    const fields = [...new Set(hints.map(({ field }) => field))].join(", ");
    const hint =
      fields && result.skipped === undefined ? [`The overlay has remarks on ${fields}.`] : [];
    const lines = needs.length === 0 ? ["proven"] : [...needs, ...hint];
    return lines.map((line, at) => [at === 0 ? result.name : "", line]);
  });
  const proven = resources.filter((one) => verdictOf(one) === "passed").length;
  const title = `Proven: ${proven} of ${count(resources.length, "resource")}.`;
  return `\n${[title, ...table(rows)].join("\n")}\n`;
}
