import type { Decision, UnusedOperation } from "../../definition/explanations.js";
import { sourceOf } from "../../definition/operation.js";
import { operationsByRole } from "../../definition/visit.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { unmatchedOnly } from "../diagnostics/resource-codes.js";
import { nearestWord } from "../util/nearest-word.js";
import { collecting } from "./errors.js";
import type { InferredBlocks, InferredResource } from "./inferred-provider.js";
import type { SpecOperation } from "./operations/spec-operation.js";
import type { ResourceCandidate } from "./resources/candidate.js";
import type { SpecContext } from "./resources/context.js";
import type { Selectable } from "./resources/selectable.js";
import { unusedOperations } from "./resources/unused-operations.js";
import picomatch from "picomatch";

export interface Built extends InferredBlocks {
  readonly unusedOperations: readonly UnusedOperation[];
  /** Each gap is a resource that was left out. */
  readonly gaps?: readonly Decision[];
  readonly diagnostics: readonly Diagnostic[];
}

/** With no glob, `--only` keeps every name. */
export function isSelected(name: string, only: readonly string[]): boolean {
  return only.length === 0 || only.some((glob) => glob !== "" && picomatch.isMatch(name, glob));
}

/** `only` also keeps the resources that its own need. Every other operation gets a reason. */
export function buildSelected(
  context: SpecContext,
  outcomes: readonly Selectable[],
  only: readonly string[],
  known: ReadonlyMap<SpecOperation, string>,
  otherNames: readonly string[],
): Built {
  const names = [...outcomes.map(({ name }) => name), ...otherNames];
  const diagnostics = only
    .filter((glob) => !names.some((name) => isSelected(name, [glob])))
    .map((glob) => unmatchedOnly({ glob, nearest: nearestWord(glob, names) }));
  const resources: InferredResource[] = [];
  const generated: ResourceCandidate[] = [];
  const reasons = new Map(known);
  const kept = new Set(
    outcomes
      .filter(({ name }) => isSelected(name, only))
      .flatMap((each) => [each.name, ...(each.kind === "ready" ? (each.needs ?? []) : [])]),
  );
  for (const outcome of outcomes) {
    const isWanted = kept.has(outcome.name);
    if (outcome.kind === "left-out") {
      for (const operation of outcome.operations) reasons.set(operation, outcome.reason);
      diagnostics.push(
        ...outcome.diagnostics.filter(({ severity }) => isWanted || severity === "error"),
      );
    } else if (!isWanted) {
      const reason = `--only leaves out "${outcome.name}"`;
      for (const operation of outcome.operations) reasons.set(operation, reason);
    } else {
      diagnostics.push(
        ...collecting(diagnostics, () => {
          const built = outcome.build(kept);
          resources.push(built.resource);
          generated.push(...built.candidates);
          for (const [operation, reason] of built.reasons ?? []) reasons.set(operation, reason);
          return built.diagnostics;
        }),
      );
    }
  }
  resources.sort((a, b) => (a.name < b.name ? -1 : 1));
  const ofVersions = new Set(
    resources
      .flatMap(({ versioning }) => (versioning ? operationsByRole(versioning.versions) : []))
      .map(([, operation]) => sourceOf(operation)),
  );
  const isGenerated = (name: string): boolean => resources.some((each) => each.name === name);
  const unused = unusedOperations(context, generated, reasons);
  return {
    resources,
    gaps: outcomes.flatMap((each) =>
      each.kind === "left-out" && kept.has(each.name) && !isGenerated(each.name)
        ? (each.decision ?? [])
        : [],
    ),
    unusedOperations: unused.filter(({ operation }) => !ofVersions.has(operation)),
    diagnostics,
  };
}
