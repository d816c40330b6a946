import { Document, visit } from "yaml";
import type { Literal } from "../../definition/json.js";
import type { Findings, Proposal, Remark } from "./findings.js";

/** The first line of every overlay that `probe` writes. */
export const HEADER = "# Written by openapi-to-provider probe. A new run replaces this file.";

const TITLES = { unexplained: "Seen, but not explained", untried: "Not tried" };

/** An overlay with an action for each proposal, under its evidence. The remarks follow. */
export function overlayText({ proposals, remarks }: Findings, name: string): string {
  const head = [
    HEADER,
    "overlay: 1.0.0",
    `info: ${flow({ title: `What probe learnt about ${name}`, version: "1" })}`,
    proposals.length > 0 ? "actions:" : "actions: []",
  ];
  const actions = proposals.map((proposal) => actionLines(proposal).join("\n"));
  const parts = [`${head.join("\n")}\n${actions.join("\n\n")}`.trimEnd()];
  if (remarks.length > 0) parts.push(remarkLines(remarks).map(comment).join("\n"));
  return `${parts.join("\n\n")}\n`;
}

function actionLines({ resource, field, key, value, evidence }: Proposal): string[] {
  const path = ["x-terraform", "resources", resource, ...(field ? ["attributes", field] : [])];
  const indent = (depth: number): string => "  ".repeat(depth + 3);
  return [
    ...evidence.map((sentence) => `  ${comment(sentence)}`),
    "  - target: $",
    "    update:",
    ...path.map((step, depth) => `${indent(depth)}${flow([step]).slice(1, -1)}:`),
    `${indent(path.length)}${key}: ${flow(value)}`,
  ];
}

/** Each kind of remark stands under its own title. */
export function remarkLines(remarks: readonly Remark[]): string[] {
  return Object.entries(TITLES).flatMap(([kind, title]) => {
    const rows = remarks
      .filter((remark) => remark.kind === kind)
      .map((remark) => `  ${placeOf(remark)}: ${remark.text}`);
    return rows.length > 0 ? [`${title}:`, ...new Set(rows)] : [];
  });
}

export function placeOf({ resource, field }: Proposal | Remark): string {
  return field ? `${resource}.${field}` : resource;
}

/** YAML on one line, with quotes on all text but plain words. */
export function flow(value: Literal): string {
  const document = new Document(value, { flow: true, compat: "yaml-1.1" });
  visit(document, {
    Scalar(_, node) {
      const isOdd = typeof node.value === "string" && !/^[\w.-]+$/.test(node.value);
      if (isOdd) node.type = "QUOTE_DOUBLE";
    },
  });
  const options = { lineWidth: 0, flowCollectionPadding: false, doubleQuotedAsJSON: true };
  return document.toString(options).trimEnd();
}

/** A server's words cannot leave the comment. */
function comment(text: string): string {
  return `# ${text.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\ufeff\ufffe\uffff]/gu, " ")}`;
}
