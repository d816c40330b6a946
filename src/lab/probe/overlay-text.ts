import { Document, parse, visit } from "yaml";
import { z } from "zod";
import type { Literal } from "../../definition/json.js";
import type { Findings, Proposal, Remark } from "./findings.js";

/** Every overlay that `probe` writes starts with this line. */
export const HEADER = "# Written by openapi-to-provider probe. A new run replaces this file.";

const TITLES = { unexplained: "Seen, but not explained", untried: "Not tried" };
const PROGRESS_KEY = "x-probe-progress";

const place = { resource: z.string(), field: z.string().optional() };
const progress = z.object({
  finished: z.array(z.string()),
  /** By resource, these fields are finished although others are not. */
  fields: z.record(z.string(), z.array(z.string())),
  proposals: z.array(
    z.object({
      ...place,
      resource: z.string().optional(),
      key: z.string(),
      value: z.json(),
      evidence: z.array(z.string()),
    }),
  ),
  remarks: z.array(
    z.object({ ...place, kind: z.enum(["untried", "unexplained"]), text: z.string() }),
  ),
});

/** An unfinished run leaves this in its overlay, so that another can go on from there. */
export type ProbeProgress = Pick<z.infer<typeof progress>, "finished" | "fields">;

/** The overlay has an action for each proposal, under its evidence. The remarks follow. */
export function overlayText(findings: Findings, name: string, unfinished?: ProbeProgress): string {
  const { remarks } = findings;
  const proposals = findings.proposals.map(({ witness, ...proposal }) => proposal);
  const head = [
    HEADER,
    "overlay: 1.0.0",
    `info: ${flow({ title: `What probe learnt about ${name}`, version: "1" })}`,
    proposals.length > 0 ? "actions:" : "actions: []",
  ];
  const actions = proposals.map((proposal) => actionLines(proposal).join("\n"));
  const parts = [`${head.join("\n")}\n${actions.join("\n\n")}`.trimEnd()];
  if (remarks.length > 0) parts.push(remarkLines(remarks).map(comment).join("\n"));
  if (unfinished) {
    const data = JSON.parse(JSON.stringify({ ...unfinished, proposals, remarks })) as Literal;
    parts.push(`# probe --resume goes on from here.\n${PROGRESS_KEY}: ${flow(data)}`);
  }
  return `${parts.join("\n\n")}\n`;
}

/** The result is undefined unless the text is the overlay of an unfinished run. */
export function progressIn(text: string): (ProbeProgress & Findings) | undefined {
  const line = text.split(/\r?\n/).find((one) => one.startsWith(`${PROGRESS_KEY}:`));
  try {
    return z.object({ [PROGRESS_KEY]: progress }).parse(parse(line ?? ""))[PROGRESS_KEY];
  } catch {
    return undefined;
  }
}

function actionLines({ resource, field, key, value, evidence }: Proposal): string[] {
  const entry = resource === undefined ? [] : ["resources", resource];
  const path = ["x-terraform", ...entry, ...(field ? ["attributes", field] : [])];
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
  return [resource ?? "provider", ...(field ? [field] : [])].join(".");
}

/** This function writes YAML on one line, with quotes on all text but plain words. */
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
