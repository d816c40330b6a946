import type { Activation } from "../../definition/versioning.js";
import type { ResourceModule } from "../modules.js";
import { manageResource } from "../lifecycle/managed-resource.js";
import { plannedChanges, withChanges } from "../lifecycle/private-state.js";
import type { Remote } from "../lifecycle/remote.js";
import type { Call, Diagnostic } from "../base/errors.js";
import type { ManagedResource } from "../lifecycle/types.js";
import { unlessOffline } from "../lifecycle/unknown-settings.js";
import { textsIn } from "../values/parts.js";
import { member, type ObjectValue, UNKNOWN } from "../values/value.js";
import { componentsOf, draftDifferences, type Family, familyOf, showChild } from "./components.js";
import { NOT_A_COMPONENT } from "./flat-child.js";
import { parentHistory } from "./flat-parent.js";
import type { VersionContext } from "./parents.js";
import { finishRemovals, formerComponentsIn } from "./removals.js";
import { formatRevision } from "./revision.js";
import { restingVersion } from "./shared-draft.js";
import { versionAttributes } from "./version-attributes.js";
import { turns } from "./write-lock.js";

function warning(summary: string, lead: string, lines: readonly string[] = []): Diagnostic {
  const list = lines.map((line) => `  ${line}`).join("\n");
  return { severity: "warning", summary, detail: `${lead}\n\n${list}`.trim() };
}

function activationRemote(
  { attributes }: ResourceModule,
  activation: Activation,
  context: VersionContext,
): Remote {
  async function activate(
    planned: ObjectValue,
    prior: ObjectValue,
    call: Call,
  ): Promise<ObjectValue> {
    const family = familyOf(activation, planned, context);
    const { api, lock, draft } = family.parent;
    const components = member(planned, "components") ?? null;
    const revisions = { before: textsIn(member(prior, "components")), now: textsIn(components) };
    const active = await lock.run(async () => {
      const history = await api.existingHistory(call);
      await finishRemovals(family, history, revisions, call);
      return draft.activate(history, call);
    }, turns.activation);
    const observed: ObjectValue = {
      components,
      ...versionAttributes(attributes, { active, draft: undefined }),
    };
    if (active === undefined) {
      const lead = "No version has been live, and none of the drafts was written by this provider.";
      call.report(warning("Nothing was activated", lead));
      return observed;
    }
    const left = await formerComponentsIn(family, active, revisions, call);
    if (left.length > 0) {
      const lead = `These are no longer components, but version ${active} still has them. If one is still configured, add its revision to the components again. If it was removed and no later warning says that it was deleted, import it and remove it again.`;
      call.report(warning("A former component is still live", lead, left.map(showChild)));
    }
    return observed;
  }

  return {
    address: Object.keys(activation.versions.parameters),

    async read(state, call) {
      const family = familyOf(activation, state, context);
      const history = await parentHistory(activation, state, context, call);
      if (!history) return null;
      const numbers = {
        active: history.active,
        draft: family.parent.draft.pending(history)?.draft,
      };
      const shown = numbers.draft ?? history.source;
      const imported = async (): Promise<string[]> =>
        shown === undefined ? [] : (await componentsOf(family, shown, call)).map(formatRevision);
      const components = member(state, "components") ?? (await imported());
      return { components, ...versionAttributes(attributes, numbers) };
    },

    create: (change, call) => activate(change.planned, {}, call),
    update: (change, prior, call) => activate(change.planned, prior, call),
    // Otherwise replacing an activation would take the parent offline.
    delete: () => Promise.resolve(),
  };
}

/** Whether there is something to put live whatever the components are. It warns of what that is. */
async function hasBacklog(family: Family, call: Call): Promise<boolean> {
  const { activation, parent, state, context } = family;
  if (parent.draft.isOpen) return true;
  const history = await parentHistory(activation, state, context, call);
  const draft = history?.adoptable;
  if (!history || draft === undefined)
    return !!history && restingVersion(history) !== history.active;
  const differences = await draftDifferences(family, draft, history.lastLive, call);
  const content = differences.length > 0 ? "differs from what is live in:" : "changes no child.";
  const lead = `An earlier run left draft ${draft.draft}, which goes live together with this plan. So far it ${content}`;
  call.report(warning("An unfinished draft will be activated", lead, differences));
  return true;
}

/** The resource that puts a flat parent's draft live, after the children in its `components`. */
export function activationResource(
  definition: ResourceModule,
  activation: Activation,
  context: VersionContext,
): ManagedResource {
  const plain = manageResource(definition, activationRemote(definition, activation, context));
  return {
    ...plain,
    async plan(prior, config, call) {
      const components = member(config, "components") ?? member(prior?.state, "components") ?? [];
      const plan = await plain.plan(prior, { ...config, components }, call);
      const changed = [...plannedChanges(plan)];
      const parent = context.parents.find(activation.versions, config);
      const isBehind =
        parent &&
        (await unlessOffline(() => hasBacklog(familyOf(activation, config, context), call), true));
      if (prior && changed.length === 0 && !isBehind) {
        if (parent) parent.plans.hasIdleActivation = true;
        if (parent?.plans.hasChangedChild) call.report(NOT_A_COMPONENT);
        return plan;
      }
      const state: ObjectValue = { ...plan.state, active_version: UNKNOWN, draft_version: null };
      return {
        ...plan,
        state,
        keepable: [],
        private: withChanges(prior, [...changed, "active_version"]),
      };
    },
  };
}
