import { isDeepStrictEqual } from "node:util";
import { mapRecord } from "../../definition/records.js";
import { hasUnknown, member, type ObjectValue } from "../values/value.js";
import type { Notes } from "./notes.js";
import { isJustImported, decodePrivateState } from "./private-state.js";
import type { ManagedResource, Plan } from "./types.js";

/**
 * Prior values are planned where they differ from the configuration only in order, spelling or extras.
 *
 * The plan that apply makes must choose as the first one did, and the engine tells it nothing. A
 * first plan with unknowns had to take the configuration's order. One without took the prior order,
 * and may still have become an update because a value turned sensitive. So the first plan leaves a
 * note. In another folder, apply assumes the first case, or after an import the second.
 */
export function withPriorValues(resource: ManagedResource, notes: Notes): ManagedResource {
  const { attributes } = resource.schema;

  async function keeps(
    plan: Plan,
    prior: ObjectValue,
    config: ObjectValue,
    isImport: boolean,
  ): Promise<boolean> {
    const hasChoice = (plan.keepable ?? []).some(
      (name) => !isDeepStrictEqual(member(plan.state, name), member(prior, name)),
    );
    const isAssumed = isImport || (plan.withExtras ?? []).length > 0;
    const isKept = !hasUnknown(config) && !plan.awaitsSetting;
    if (!isKept || (hasChoice && plan.wasRead)) {
      await notes.write(prior, Buffer.from(String(isKept)));
      return isKept;
    }
    if (!hasChoice) return false;
    const noted = await notes.read(prior);
    return noted ? Buffer.from(noted).toString() === "true" : isAssumed;
  }

  return {
    ...resource,

    async plan(prior, config, call) {
      const plan = await resource.plan(prior, config, call);
      if (!prior) return plan;
      const isImport = isJustImported(decodePrivateState(attributes, prior));
      if (!(await keeps(plan, prior.state, config, isImport))) return plan;
      const state = mapRecord(plan.state, (value, name) =>
        plan.keepable?.includes(name) ? (member(prior.state, name) ?? null) : value,
      );
      return { ...plan, state };
    },

    async apply(change, call) {
      const result = await resource.apply(change, call);
      if (change.prior) await notes.remove(change.prior);
      return result;
    },
  };
}
