import type { Literal } from "../../definition/json.js";

/** Something to add to the spec, and what was seen that calls for it. */
export interface Proposal {
  readonly resource: string;
  /** A dotted wire path. Absent for a key of the resource itself. */
  readonly field?: string;
  readonly key: "x-identifying-keys" | "x-normalize" | "returned" | "send";
  readonly value: Literal;
  /** Each is a sentence. */
  readonly evidence: readonly string[];
}

/** This is what could not be tried, or was seen and fits no annotation. */
export interface Remark {
  readonly kind: "untried" | "unexplained";
  readonly resource: string;
  readonly field?: string;
  readonly text: string;
}

export interface Findings {
  readonly proposals: Proposal[];
  readonly remarks: Remark[];
}

/** It takes the findings on one field, or on a resource as a whole. */
export interface FindingsRecorder {
  propose(key: Proposal["key"], value: Literal, evidence: readonly string[]): void;
  untried(text: string): void;
  unexplained(text: string): void;
}

export function recorderFor(
  findings: Findings,
  resource: string,
  field?: string,
): FindingsRecorder {
  const place = { resource, ...(field && { field }) };
  return {
    propose: (key, value, evidence) => findings.proposals.push({ ...place, key, value, evidence }),
    untried: (text) => findings.remarks.push({ ...place, kind: "untried", text }),
    unexplained: (text) => findings.remarks.push({ ...place, kind: "unexplained", text }),
  };
}

const MAX_SHOWN = 120;

export function quoted(text: string): string {
  const shown = text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text;
  // Else the two forms of an accented letter would look alike.
  return JSON.stringify(shown).replace(
    /\p{M}/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
