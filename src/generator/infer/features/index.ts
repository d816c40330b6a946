import type { UnusedOperation } from "../../../definition/explanations.js";
import { sourceOf } from "../../../definition/operation.js";
import { operationsByRole } from "../../../definition/visit.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { attempt, collecting } from "../errors.js";
import type { InferredFeatures } from "../inferred-provider.js";
import type { SpecContext } from "../resources/context.js";
import { child, type SchemaRef } from "../schema/index.js";
import { buildAction } from "./action.js";
import { FeatureContext, type FeatureInputs } from "./context.js";
import { buildEphemeral } from "./ephemeral.js";
import { proposeFeatures } from "./guess.js";
import { inferListResources } from "./list-resources.js";
import type { FeatureOptions } from "./options.js";
import { type ChosenFeature, type FeatureOrigin, type FeatureSelection, select } from "./select.js";

export interface FeatureResult extends InferredFeatures {
  /** An operation that a feature uses is not among these. */
  readonly unusedOperations: readonly UnusedOperation[];
  readonly diagnostics: readonly Diagnostic[];
}

/** `--only` can ask for a feature by name if it has an entry. */
export function statedFeatures({ actions, ephemeralResources }: FeatureOptions): string[] {
  return [actions, ephemeralResources]
    .flatMap((entries) => Object.entries<unknown>(entries ?? {}))
    .flatMap(([name, entry]) => (entry === false ? [] : [name]));
}

/** `ref` is the root `x-terraform`, and `options` what it holds. */
export function inferFeatures(
  context: SpecContext,
  inferred: FeatureInputs & Pick<FeatureResult, "unusedOperations">,
  options: FeatureOptions,
  ref: SchemaRef,
): FeatureResult {
  const scope = new FeatureContext(context, inferred);
  const unused = new Set(inferred.unusedOperations.map(({ operation }) => operation));
  const guesses = proposeFeatures(scope, unused);

  const reasons = new Map<FeatureOrigin, string>(guesses.reasons);
  const buildAll = <Options, Model>(
    selection: FeatureSelection<Options>,
    build: (scope: FeatureContext, choice: ChosenFeature<Options>) => Model,
  ): Model[] => {
    for (const [origin, reason] of selection.reasons) reasons.set(origin, reason);
    return selection.choices.flatMap((choice) => {
      const work = (): Model[] => [build(scope, choice)];
      if (choice.ref.node !== undefined) return collecting(scope.diagnostics, work);
      // What nobody asked for never stops generation.
      return attempt(work, (errors) => {
        reasons.set(choice.origin, errors.map(({ message }) => message).join(" "));
        return [];
      });
    });
  };

  const { ephemeralResources: entries } = options;
  const at = child(ref, "ephemeralResources");
  const opened = select(scope, "ephemeral resource", guesses.ephemeralResources, entries, at);
  const ephemeralResources = buildAll(opened, buildEphemeral);
  const leased = sourcesOf({ ephemeralResources });
  const free = guesses.actions.filter(
    ({ origin }) => typeof origin === "string" || !leased.has(origin.source),
  );
  const invoked = select(scope, "action", free, options.actions, child(ref, "actions"));
  const actions = buildAll(invoked, buildAction);
  const lists = inferListResources(scope, options.listResources ?? {}, child(ref, "listResources"));

  const used = sourcesOf({ ephemeralResources, actions });
  const bySource = new Map(
    [...reasons].flatMap(([origin, reason]) =>
      typeof origin === "string" ? [] : [[origin.source, reason]],
    ),
  );
  return {
    ...(ephemeralResources.length > 0 && { ephemeralResources }),
    ...(lists.length > 0 && { listResources: lists }),
    ...(actions.length > 0 && { actions }),
    unusedOperations: inferred.unusedOperations
      .filter(({ operation }) => !used.has(operation))
      .map(({ operation, reason }) => ({ operation, reason: bySource.get(operation) ?? reason })),
    diagnostics: scope.diagnostics,
  };
}

function sourcesOf({ ephemeralResources = [], actions = [] }: InferredFeatures): Set<string> {
  const requests = [...ephemeralResources, ...actions].filter((one) => one.kind === "request");
  return new Set(requests.flatMap(operationsByRole).map(([, operation]) => sourceOf(operation)));
}
