import type { FlatChild } from "../../definition/versioning.js";
import type { ResourceModule } from "../modules.js";
import { manageResource } from "../lifecycle/managed-resource.js";
import { plannedChanges } from "../lifecycle/private-state.js";
import type { Diagnostic } from "../base/errors.js";
import type { ManagedResource } from "../lifecycle/types.js";
import { type ObjectValue, UNKNOWN } from "../values/value.js";
import { FlatChildRemote } from "./flat-child-remote.js";
import type { VersionContext } from "./parents.js";

export const NOT_A_COMPONENT: Diagnostic = {
  severity: "warning",
  summary: "A change will not be activated",
  detail:
    "A child changes, but its parent's activation is not planned, so the change stays in a draft until the next apply. Add the child's revision to the activation's components.",
};

/** A child in the flat layout: an ordinary resource whose `revision` moves with each write. */
export function flatChildResource(
  name: string,
  definition: ResourceModule,
  versioning: FlatChild,
  context: VersionContext,
): ManagedResource {
  const plain = manageResource(
    definition,
    new FlatChildRemote(name, definition, versioning, context),
  );
  return {
    ...plain,
    async plan(prior, config, call) {
      const plan = await plain.plan(prior, config, call);
      if (prior && plannedChanges(plan).size === 0) return plan;
      const plans = context.parents.find(versioning.versions, config)?.plans;
      if (plans) plans.hasChangedChild = true;
      if (plans?.hasIdleActivation) call.report(NOT_A_COMPONENT);
      const state: ObjectValue = { ...plan.state, revision: UNKNOWN };
      return { ...plan, state };
    },
  };
}
