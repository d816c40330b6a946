import type { Literal, Path } from "../../definition/json.js";
import type { Json, ObjectValue } from "../../runtime/values/index.js";

/** A sighting is one write, and the object as the next read gave it. */
export interface Sighting {
  readonly values: ObjectValue;
  /** The trial was about this part of the values. */
  readonly path: Path;
  readonly json: Json;
}

/** With the first configured, the second must show in a plan as a change made outside. */
export type Witness = readonly [configured: Sighting, changed: Sighting];

/** A proposal is something to add to the spec, with what was seen that calls for it. */
export interface Proposal {
  /** The name is absent for a key of the provider. */
  readonly resource?: string;
  /** This dotted wire path is absent for a key of the resource itself. */
  readonly field?: string;
  readonly key: string;
  readonly value: Literal;
  /** Each is a sentence. */
  readonly evidence: readonly string[];
  /** A proposal that could hide drift has one, and counts only once a plan has shown it. */
  readonly witness?: Witness;
}

/** A remark tells what could not be tried, or was seen and fits no annotation. */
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

/** A recorder takes the findings on one field, or on a resource as a whole. */
export class FindingsRecorder {
  constructor(
    private readonly findings: Findings,
    private readonly resource: string,
    private readonly field?: string,
  ) {}

  /** The result records for another field of the same resource. */
  at(field: string | undefined): FindingsRecorder {
    return new FindingsRecorder(this.findings, this.resource, field);
  }

  /** The same proposal is made once. */
  propose(key: string, value: Literal, evidence: readonly string[], witness?: Witness): Proposal {
    const { resource, field } = this;
    const proposal = { resource, ...(field && { field }), key, value, evidence, witness };
    const print = (one: Proposal): string =>
      JSON.stringify([one.resource, one.field, one.key, one.value]);
    const earlier = this.findings.proposals.find((one) => print(one) === print(proposal));
    if (!earlier) this.findings.proposals.push(proposal);
    return earlier ?? proposal;
  }

  /** Such a key of an object holds for all in it, so this withdraws it from the fields below. */
  withdrawBelow(key: string): void {
    const all = this.findings.proposals.filter(
      (one) => one.resource === this.resource && one.key === key,
    );
    for (const one of all) {
      if (all.some(({ field = "" }) => one.field?.startsWith(`${field}.`))) this.withdraw(one);
    }
  }

  withdraw(proposal: Proposal): void {
    const { proposals } = this.findings;
    if (proposals.includes(proposal)) proposals.splice(proposals.indexOf(proposal), 1);
  }

  untried(text: string): void {
    this.#remark("untried", text);
  }

  unexplained(text: string): void {
    this.#remark("unexplained", text);
  }

  #remark(kind: Remark["kind"], text: string): void {
    const { resource, field } = this;
    this.findings.remarks.push({ resource, ...(field && { field }), kind, text });
  }
}

/** A proposal that does not stand gives way to a remark: its first evidence, and then `reason`. */
export function demote(
  findings: Findings,
  proposal: Proposal,
  kind: Remark["kind"],
  reason: string,
): void {
  const notes = new FindingsRecorder(findings, proposal.resource ?? "", proposal.field);
  notes.withdraw(proposal);
  notes[kind](`${proposal.evidence[0] ?? ""} ${reason}`);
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
