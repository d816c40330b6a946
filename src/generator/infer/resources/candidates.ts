import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import type { InferredResource } from "../inferred-provider.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { buildResource } from "./build-resource.js";
import type { Context } from "./context.js";
import { type Draft, operationsOf } from "./draft.js";
import type { Plan } from "./plan.js";
import type { Outcome } from "./select.js";

export interface Generated {
  readonly resource: InferredResource;
  readonly diagnostics: readonly Diagnostic[];
  /** Those whose operations it uses. */
  readonly drafts: readonly Draft[];
  /** Why it does not use other operations that belong to it. */
  readonly reasons?: ReadonlyMap<SpecOperation, string>;
}

export type LeftOut = Extract<Outcome, { kind: "left-out" }>;

/** A resource that is built only if `--only` keeps it. */
export interface Ready {
  readonly kind: "ready";
  readonly name: string;
  readonly operations: readonly SpecOperation[];
  /** What its data sources are made from. */
  readonly plan?: Plan;
  /** The resources that it cannot work without, and that `--only` keeps with it. */
  readonly needs?: readonly string[];
  /** The resource whose entry in `x-terraform` asks for this one too. */
  readonly partOf?: string;
  build(kept: ReadonlySet<string>): Generated;
}

export type Candidate = LeftOut | Ready;

export function candidateOf(context: Context, outcome: Outcome): Candidate {
  if (outcome.kind === "left-out") return outcome;
  const { name, plan } = outcome;
  return {
    kind: "ready",
    name,
    plan,
    operations: operationsOf(plan.draft),
    build: () => ({ ...buildResource(context, plan), drafts: [plan.draft] }),
  };
}
