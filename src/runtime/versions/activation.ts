import type { Activation } from "../../definition/versioning.js";
import { type Call, type Diagnostic, ProviderError } from "../base/errors.js";
import { manageResource } from "../lifecycle/managed-resource.js";
import { plannedChanges, withChanges } from "../lifecycle/private-state.js";
import type { Remote } from "../lifecycle/remote.js";
import type { ManagedResource } from "../lifecycle/types.js";
import { unlessOffline } from "../lifecycle/unknown-settings.js";
import type { ResourceModule } from "../modules.js";
import { textsIn } from "../values/parts.js";
import { member, type ObjectValue, UNKNOWN } from "../values/value.js";
import { childrenOf, type Family, familyOf, nameOf, showName } from "./components.js";
import { NOT_A_COMPONENT } from "./flat-child.js";
import { flatMeaning } from "./flat-meaning.js";
import { parentHistory } from "./flat-parent.js";
import type { VersionHistory } from "./history.js";
import type { VersionContext } from "./parents.js";
import {
  formerComponentsIn,
  type FoundChild,
  owedDeletions,
  parseAll,
  type Revisions,
} from "./removals.js";
import { formatName, formatRevision } from "./revision.js";
import { versionAttributes } from "./version-attributes.js";
import { runInOrder } from "./write-queue.js";

function warning(summary: string, lead: string, children: readonly FoundChild[] = []): Diagnostic {
  const list = children.map(({ kind, child }) => `  ${showName(nameOf(kind, child))}`).join("\n");
  return { severity: "warning", summary, detail: `${lead}\n\n${list}`.trim() };
}

/** What should be live with no draft of ours. Of drafts, only a new parent's first is nobody's. */
function restingVersion({ lastLive, source, versions }: VersionHistory): string | undefined {
  return lastLive ?? (source === versions[0]?.number ? source : undefined);
}

/** Throws if a component was written to a draft that is lost, which only a refresh shows. */
function expectNoLostWrite(family: Family, history: VersionHistory, { now }: Revisions): void {
  const open = family.parent.draft.opened?.release.version;
  const lost = parseAll(family, now).find(
    ({ version }) => version !== open && history.isAbandoned(version),
  );
  if (!lost) return;
  throw new ProviderError(
    "A change was lost with its draft",
    `${showName(lost)} was written to draft ${lost.version}, which never went live. Nothing was activated. Plan again, with a refresh.`,
  );
}

/** Completes the draft, checks it and puts it live. It gives the active version. */
async function activate(
  family: Family,
  revisions: Revisions,
  call: Call,
): Promise<string | undefined> {
  const { api, draft, deletions } = family.parent;
  const { life } = draft;
  life.expectSound();
  const history = draft.opened?.history ?? (await api.settledHistory(call));
  expectNoLostWrite(family, history, revisions);
  await runInOrder(draft.deferred.splice(0));

  const { all: planned } = await deletions.read();
  const owedIn = async (version: string | undefined): Promise<FoundChild[]> =>
    version === undefined
      ? []
      : owedDeletions(family, { history, version, revisions }, planned, call);
  if (!draft.opened && (await owedIn(history.source)).length > 0) await draft.open(call);
  if (draft.opened) {
    const owed = await owedIn(draft.opened.release.version);
    await life.edit(
      owed.map(({ kind, child }) => ({ kind, deleted: child })),
      call,
    );
    for (const { revision } of owed) draft.deleted.add(formatName(revision));
  } else {
    const resting = restingVersion(history);
    if (resting === undefined || resting === history.active) return resting;
    life.resume(history, resting);
  }
  await life.check(await flatMeaning(family, revisions.now), call);
  const { active } = await life.activate(call);
  // Until now the drafts of failed runs were the only sign of what those had deleted.
  await life.sweep(undefined, call);
  return active;
}

function activationRemote(
  { attributes }: ResourceModule,
  activation: Activation,
  context: VersionContext,
): Remote {
  async function apply(planned: ObjectValue, prior: ObjectValue, call: Call): Promise<ObjectValue> {
    const family = familyOf(activation, planned, context);
    const { lock, draft, deletions } = family.parent;
    const components = member(planned, "components") ?? null;
    const revisions = { before: textsIn(member(prior, "components")), now: textsIn(components) };
    const active = await lock.run(() =>
      activate(family, revisions, call).finally(() => {
        draft.close();
      }),
    );
    await deletions.store([]);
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
      call.report(warning("A former component is still live", lead, left));
    }
    return observed;
  }

  return {
    address: Object.keys(activation.versions.parameters),

    async read(state, call) {
      const family = familyOf(activation, state, context);
      await family.parent.deletions.store(textsIn(member(state, "components")));
      const history = await parentHistory(activation, state, context, call);
      if (!history) return null;
      const { active, source: version, unfinished } = history;
      const imported = async (): Promise<string[]> =>
        version === undefined
          ? []
          : (await childrenOf(family, version, call)).map(({ kind, child }) =>
              formatRevision({ ...nameOf(kind, child), version }),
            );
      const components = member(state, "components") ?? (await imported());
      return {
        components,
        ...versionAttributes(attributes, { active, draft: unfinished.at(-1)?.number }),
      };
    },

    create: (change, call) => apply(change.planned, {}, call),
    update: (change, prior, call) => apply(change.planned, prior, call),
    // Otherwise replacing an activation would take the parent offline.
    delete: () => Promise.resolve(),
  };
}

/** Whether there is something to put live whatever the components are. It warns of deletions. */
async function hasBacklog(family: Family, revisions: Revisions, call: Call): Promise<boolean> {
  const { activation, parent, state, context } = family;
  if (parent.draft.opened) return true;
  const history = await parentHistory(activation, state, context, call);
  if (history?.source === undefined) return false;
  const owed = await owedDeletions(
    family,
    { history, version: history.source, revisions },
    [],
    call,
  );
  if (owed.length > 0) {
    const lead =
      "An earlier run deleted these in a draft that never went live. Unless they are configured again, this plan deletes them:";
    call.report(warning("An unfinished deletion will be activated", lead, owed));
  }
  return owed.length > 0 || restingVersion(history) !== history.active;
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
      const before = textsIn(member(prior?.state, "components"));
      const revisions = { before, now: textsIn(components) };
      const backlog = (): Promise<boolean> =>
        hasBacklog(familyOf(activation, config, context), revisions, call);
      const isBehind = parent && (await unlessOffline(backlog, true));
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
