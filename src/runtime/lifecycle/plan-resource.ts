import type { Attributes } from "../../definition/attribute.js";
import { own } from "../../definition/records.js";
import { withDigests } from "../values/digest.js";
import { hasUnknown, isSet, member, UNKNOWN, type ObjectValue } from "../values/value.js";
import { canStandIn } from "./blocks.js";
import { importIdAttribute, shownImportId } from "./import-id.js";
import { planWarnings } from "./plan-warnings.js";
import type { StatePlan } from "./plan-node.js";
import { planState } from "./plan.js";
import { decodePrivateState, withChanges } from "./private-state.js";
import type { Remote } from "./remote.js";
import type { Call } from "../base/errors.js";
import type { Instance, Plan } from "./types.js";
import { unkeptSecretsWarning } from "./unkept-secrets.js";

interface PlanContext {
  readonly attributes: Attributes;
  readonly remote: Remote;
  /** `Plan` describes this. Warnings are given only if it holds, or each would show twice. */
  readonly wasRead: boolean;
}

/** This adds the private state, the warnings and the import id to `planState`. */
export function planResource(
  { attributes, remote, wasRead }: PlanContext,
  prior: Instance | null,
  config: ObjectValue,
  call: Call,
): Plan {
  const privateState = prior
    ? decodePrivateState(attributes, prior)
    : { history: undefined, imported: false };
  const plan = planState(attributes, withDigests(attributes, config), prior?.state, privateState);
  remote.checkAddress?.(plan.state);
  const planned = { state: plan.state, private: withChanges(prior, plan.changed), wasRead };
  if (!prior) return { ...planned, requiresReplace: [] };

  if (wasRead) {
    const isRewritten = plan.requiresReplace.length === 0 && remote.rewrites?.(plan.changed);
    const lost = isRewritten
      ? unkeptSecretsWarning(attributes, prior.state, config, privateState)
      : [];
    for (const warning of [...planWarnings(plan), ...lost]) call.report(warning);
  }
  const idName = importIdAttribute(attributes);
  const id = shownImportId(attributes, remote.address, plan.state) ?? UNKNOWN;
  const fits = (name: string): boolean => {
    const attribute = own(attributes, name);
    return (
      !attribute?.block || canStandIn(attribute, member(config, name), member(prior.state, name))
    );
  };
  const withExtras = unchangedWithExtras(plan, config).filter(fits);
  return {
    ...planned,
    state: idName === undefined ? plan.state : { ...plan.state, [idName]: id },
    requiresReplace: plan.requiresReplace,
    keepable: isAsBefore(plan, prior.state) ? Object.keys(plan.state).filter(fits) : withExtras,
    withExtras,
  };
}

/** These top-level attributes differ from their prior values only by the extras in those. */
export function unchangedWithExtras({ extras, changed }: StatePlan, config: ObjectValue): string[] {
  const names = new Set(extras.map(([name]) => String(name)));
  return [...names].filter((name) => !changed.includes(name) && !hasUnknown(member(config, name)));
}

/** The engine takes no null prior for a configured value, even an equal one. */
function isAsBefore(plan: StatePlan, prior: ObjectValue): boolean {
  const fillsNull = Object.entries(plan.state).some(
    ([name, value]) => value !== null && !isSet(prior, name),
  );
  return !fillsNull && plan.changed.length + plan.adopted.length + plan.unstored.length === 0;
}
