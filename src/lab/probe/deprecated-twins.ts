import { nestedAttributes } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import { wireName } from "./fields.js";
import { type Findings, FindingsRecorder } from "./findings.js";
import { flow } from "./overlay-text.js";

/** `verify` sets no deprecated attribute, so what ties one to another field is only a remark. */
export function withdrawDeprecatedTwins(
  findings: Findings,
  resource: string,
  attributes: Attributes,
): void {
  const deprecated = new Set(deprecatedWires(attributes));
  for (const proposal of findings.proposals.filter((one) => one.resource === resource)) {
    const { field = "", key, value, evidence } = proposal;
    if (key !== "follows" && key !== "readFrom") continue;
    const siblings =
      key === "follows" ? [value].flat().filter((one) => typeof one === "string") : [];
    const tied = siblings.map((one) => [...field.split(".").slice(0, -1), one].join("."));
    const old = [field, ...tied].find((one) => deprecated.has(one));
    if (old === undefined) continue;
    const notes = new FindingsRecorder(findings, resource, field);
    notes.withdraw(proposal);
    notes.untried(
      `${evidence[0] ?? ""} Nothing proves ${key}: ${flow(value)}, since ${old} is deprecated. State it if your users set that field.`,
    );
  }
}

function deprecatedWires(attributes: Attributes): string[] {
  return Object.entries(attributes).flatMap((named) => {
    const [wire, { deprecated, type }] = [wireName(named), named[1]];
    const below = deprecatedWires(nestedAttributes(type)).map((one) => `${wire}.${one}`);
    return deprecated === undefined ? below : [wire, ...below];
  });
}
