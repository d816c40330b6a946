import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import type { InferredResource } from "../inferred-provider.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { buildResource } from "./build-resource.js";
import { type ResourceCandidate, operationsOf } from "./candidate.js";
import type { SpecContext } from "./context.js";
import type { ResourceMapping } from "./mapping.js";
import type { MappingOutcome } from "./select.js";

export interface GeneratedResource {
  readonly resource: InferredResource;
  readonly diagnostics: readonly Diagnostic[];
  /** The resource uses the operations of these candidates. */
  readonly candidates: readonly ResourceCandidate[];
  readonly reasons?: ReadonlyMap<SpecOperation, string>;
}

export type LeftOut = Extract<MappingOutcome, { kind: "left-out" }>;

/** This resource is built only if `--only` keeps it. */
export interface Ready {
  readonly kind: "ready";
  readonly name: string;
  readonly operations: readonly SpecOperation[];
  readonly mapping?: ResourceMapping;
  /** The item cannot work without these resources, so `--only` keeps them with it. */
  readonly needs?: readonly string[];
  /** That resource's entry in `x-terraform` asks for this one too. */
  readonly partOf?: string;
  /** An annotation asks for it, and it can have no entry in `x-terraform`. */
  readonly isStated?: boolean;
  build(kept: ReadonlySet<string>): GeneratedResource;
}

export type Selectable = LeftOut | Ready;

export function selectableOf(context: SpecContext, outcome: MappingOutcome): Selectable {
  if (outcome.kind === "left-out") return outcome;
  const { name, mapping } = outcome;
  return {
    kind: "ready",
    name,
    mapping,
    operations: operationsOf(mapping.candidate),
    build: () => {
      const { resource, diagnostics } = buildResource(context, mapping);
      const all = [...(outcome.diagnostics ?? []), ...diagnostics];
      return { resource, diagnostics: all, candidates: [mapping.candidate] };
    },
  };
}
