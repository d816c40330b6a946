import {
  nestedAttributes,
  refusesReplacement,
  visibleAttributes,
} from "../../definition/attribute-facts.js";
import type { Attribute, Attributes } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import { own } from "../../definition/records.js";
import { withDigests } from "../values/digest.js";
import {
  elementsOf,
  hasUnknown,
  isSet,
  member,
  UNKNOWN,
  type ObjectValue,
  type Value,
} from "../values/value.js";
import { importIdAttribute, lastingId, shownImportId } from "./import-id.js";
import { inheritedHistory, narrowHistory } from "./inherited-history.js";
import { checkReplacements, inheritedWarnings } from "./inherited-plan.js";
import { planWarnings } from "./plan-warnings.js";
import type { StatePlan } from "./plan-node.js";
import { planState } from "./plan.js";
import {
  decodePrivateState,
  encodePrivateState,
  isUnrecorded,
  plannedChanges,
  withChanges,
} from "./private-state.js";
import type { Remote } from "./remote.js";
import { type Call, ProviderError } from "../base/errors.js";
import type { Instance, Plan } from "./types.js";
import { checkUnshown, takeOverWarning, unkeptSecretsWarning } from "./unkept-secrets.js";

interface PlanContext {
  readonly attributes: Attributes;
  readonly remote: Remote;
  /** `Plan` describes this. Warnings are given only if it holds, or each would show twice. */
  readonly wasRead: boolean;
}

/** An inherited state is planned as if today's configuration had been applied to it. */
export async function planResource(
  context: PlanContext,
  prior: Instance | null,
  config: ObjectValue,
  call: Call,
): Promise<Plan> {
  if (!prior || !isUnrecorded(prior)) return planRecorded(context, prior, config, call);
  const { attributes, wasRead } = context;
  const { state } = prior;
  const privateState = decodePrivateState(attributes, prior);
  const inherited = privateState.history ?? inheritedHistory(attributes, state, undefined);
  const narrowed = narrowHistory(attributes, withDigests(attributes, config), state, inherited);
  const { history } = narrowed;
  const recorded = encodePrivateState(attributes, state, {
    ...privateState,
    history,
    unrecorded: false,
  });
  const plan = planRecorded(context, recorded, config, call);
  await checkReplacements(attributes, plan.requiresReplace, { prior: state, config });
  if (!wasRead) return plan;
  for (const warning of inheritedWarnings(narrowed)) call.report(warning);
  const isEmpty = plannedChanges(plan).size === 0 && !hasUnknown(config);
  return { ...plan, learnt: isEmpty ? recorded.private : undefined };
}

/** The plan of `planState` gains the private state, the warnings and the import id. */
function planRecorded(
  { attributes, remote, wasRead }: PlanContext,
  prior: Instance | null,
  config: ObjectValue,
  call: Call,
): Plan {
  const privateState = prior
    ? decodePrivateState(attributes, prior)
    : { history: undefined, imported: false };
  const given = withDigests(attributes, config);
  const plan = planState(attributes, given, prior?.state, privateState);
  remote.checkAddress?.(plan.state);
  const planned = { state: plan.state, private: withChanges(prior, plan.changed), wasRead };
  if (!prior) {
    for (const warning of takeOverWarning(attributes, remote, given)) call.report(warning);
    return { ...planned, requiresReplace: [] };
  }
  checkNeeded(attributes, plan.requiresReplace);

  const isRewritten = plan.requiresReplace.length === 0 && remote.rewrites?.(plan.changed);
  const unshown = isRewritten
    ? checkUnshown(attributes, remote, prior.state, given, privateState)
    : [];
  if (wasRead) {
    const lost = isRewritten
      ? unkeptSecretsWarning(attributes, prior.state, given, privateState)
      : [];
    for (const warning of [...planWarnings(plan), ...lost, ...unshown]) call.report(warning);
  }
  const idName = importIdAttribute(attributes);
  const id = shownImportId(attributes, remote.address, plan.state) ?? UNKNOWN;
  const lasting =
    privateState.imported && lastingId(attributes, remote.address, prior.state, plan.state);
  const fits = (name: string): boolean => {
    const attribute = own(attributes, name);
    return (
      !attribute?.block || canStandIn(attribute, member(config, name), member(prior.state, name))
    );
  };
  const withExtras = unchangedWithExtras(plan, config).filter(fits);
  return {
    ...planned,
    state: idName === undefined ? plan.state : { ...plan.state, [idName]: id, ...lasting },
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

/**
 * The engine takes a prior attribute whole in place of a configured one, but checks blocks one by
 * one: each needs a prior block at its place, with a value for all that it sets.
 */
function canStandIn(attribute: Attribute, config: Value = null, prior: Value = null): boolean {
  const { type, block, writeOnly } = attribute;
  if (!block) return config === null || prior !== null || writeOnly === true;
  const blocksIn = (value: Value): readonly Value[] =>
    type.kind === "list" || value === null ? elementsOf(value) : [value];
  const [written, held] = [blocksIn(config), blocksIn(prior)];
  if (written.length !== held.length) return false;
  if (type.kind === "list" && type.identity?.as === "set") return true;
  const members = visibleAttributes(nestedAttributes(type));
  return written.every((one, index) =>
    members.every(([name, inner]) =>
      canStandIn(inner, member(one, name), member(held[index], name)),
    ),
  );
}

/** A plan must not destroy the object only for changes that need no new object. */
export function checkNeeded(attributes: Attributes, requiresReplace: readonly Path[]): void {
  const causes = requiresReplace.map((path) => causeOf(attributes, path));
  const [cause] = causes;
  if (!cause || !causes.every(({ attribute }) => refusesReplacement(attribute ?? {}))) return;
  const { changedBy: operation, guardsData } = cause.attribute ?? {};
  const name = cause.path.join(".");
  const [why, how] =
    operation === undefined
      ? [guardsData ? "it may hold data" : "it is only an option of the create", ""]
      : [
          `${operation} changes it in place`,
          ", and make the change through that operation or its resource",
        ];
  throw new ProviderError(
    "A replacement may not be meant",
    `A change of ${name} would destroy the object, though ${why}. To keep the object, remove ${name} from the configuration or add it to ignore_changes${how}. To replace the object, run taint on it first.`,
    cause.path,
  );
}

/** The cause is the top-level attribute on the path, or the field of a variant. */
function causeOf(
  attributes: Attributes,
  [name = "", ...below]: Path,
): { path: Path; attribute: Attribute | undefined } {
  const attribute = own(attributes, String(name));
  if (!attribute?.variant || below.length === 0) return { path: [name], attribute };
  const inner = causeOf(nestedAttributes(attribute.type), below);
  return { ...inner, path: [name, ...inner.path] };
}
