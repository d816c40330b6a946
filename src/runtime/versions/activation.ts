import type { Activation } from "../../definition/versioning.js";
import { type Call, type ProviderDiagnostic, ProviderError } from "../base/errors.js";
import { manageResource } from "../lifecycle/managed-resource.js";
import {
  plannedChanges,
  versionRecordIn,
  withChanges,
  withVersionRecord,
} from "../lifecycle/private-state.js";
import type { Change, Remote } from "../lifecycle/remote.js";
import type { ManagedResource } from "../lifecycle/types.js";
import { unlessOffline } from "../lifecycle/unknown-settings.js";
import type { ResourceModule } from "../modules.js";
import { textsIn } from "../values/parts.js";
import { member, type ObjectValue, UNKNOWN } from "../values/value.js";
import { childrenOf, type Family, familyOf, nameOf } from "./components.js";
import { NOT_A_COMPONENT } from "./flat-child.js";
import { expectComponentsAsPlanned, flatMeaning } from "./flat-meaning.js";
import { parentHistory } from "./flat-parent.js";
import type { VersionHistory } from "./history.js";
import type { VersionContext } from "./parents.js";
import {
  findIn,
  formerComponentsIn,
  type FoundChild,
  owedDeletions,
  parseAll,
  type Revisions,
  revisionsOf,
} from "./removals.js";
import { formatName, formatRevision, showName } from "./revision.js";
import { versionAttributes, versionNumbersIn } from "./version-attributes.js";
import { runInOrder } from "./write-queue.js";

function listed(lead: string, children: readonly FoundChild[]): string {
  const list = children.map(({ kind, child }) => `  ${showName(nameOf(kind, child))}`).join("\n");
  return `${lead}\n\n${list}`.trim();
}

function warning(
  summary: string,
  lead: string,
  children: readonly FoundChild[] = [],
): ProviderDiagnostic {
  return { severity: "warning", summary, detail: listed(lead, children) };
}

/** What should be live with no draft of ours. Of drafts, only a new parent's first is nobody's. */
function restingVersion({ lastLive, source, versions }: VersionHistory): string | undefined {
  return lastLive ?? (source === versions[0]?.number ? source : undefined);
}

/** A component may have been written to a draft that is lost, which only a refresh shows. */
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

/** Two resources may name one child, and the end or the start of one must not take the other's. */
async function expectComponentsKept(
  family: Family,
  version: string,
  { now }: Revisions,
  call: Call,
): Promise<void> {
  const { removed, deleted, written } = family.parent.draft;
  for (const revision of parseAll(family, now)) {
    const name = formatName(revision);
    if (revision.version === version || !(removed.has(name) || deleted.has(name))) continue;
    const found = await findIn(family, revision, version, call);
    if (found && !written.has(formatName(nameOf(found.kind, found.child)))) continue;
    throw new ProviderError(
      "Two resources have one child",
      `${showName(revision)} is a component, and another resource has deleted or replaced it in draft ${version}. Nothing was activated. Keep one resource for it, and apply again.`,
    );
  }
}

/** The apply stops if the draft has a former component that the engine may be about to delete. */
async function expectNoDoubt(
  family: Family,
  version: string,
  revisions: Revisions,
  call: Call,
): Promise<void> {
  const former = await formerComponentsIn(family, version, revisions, call);
  const unsure = former.filter(
    ({ revision }) => !revisions.staying?.includes(formatName(revision)),
  );
  if (unsure.length === 0) return;
  const lead =
    "Nothing was activated. These have left the components, and nothing shows whether they are to be deleted. If one was removed, plan again with a refresh. If it is to stay, add its revision again, or take that out in an apply that changes nothing else.";
  throw new ProviderError("A former component is still in the draft", listed(lead, unsure));
}

/**
 * The draft is completed, checked and put live, and the result is the active version. `seen` was
 * live when the plan was made.
 */
async function activate(
  family: Family,
  revisions: Revisions,
  seen: string | undefined,
  call: Call,
): Promise<string | undefined> {
  const { api, draft } = family.parent;
  const { life } = draft;
  life.expectSound();
  const history = draft.opened?.history ?? (await api.settledHistory(call));
  expectNoLostWrite(family, history, revisions);
  await runInOrder(draft.deferred.splice(0));

  const planned = parseAll(family, revisions.doomed ?? []);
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
  if (draft.opened?.isResumed === false) {
    const { release } = draft.opened;
    await expectComponentsKept(family, release.version, revisions, call);
    await expectNoDoubt(family, release.version, revisions, call);
    await expectComponentsAsPlanned(family, revisions.now, { planned: seen, release }, call);
  }
  const { active } = await life.activate(call);
  // Until now the drafts of failed runs were the only sign of what those had deleted.
  await life.sweep({}, call);
  return active;
}

function activationRemote(
  { attributes }: ResourceModule,
  activation: Activation,
  context: VersionContext,
): Remote {
  async function apply(change: Change, prior: ObjectValue, call: Call): Promise<ObjectValue> {
    const { planned } = change;
    const family = familyOf(activation, planned, context);
    const { lock, draft } = family.parent;
    const components = member(planned, "components") ?? null;
    const revisions = revisionsOf(prior, components, change.versions);
    const active = await lock.run(() =>
      activate(family, revisions, versionNumbersIn(prior).active, call).finally(() => {
        draft.close(parseAll(family, revisions.now).map(formatName));
      }),
    );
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
      const lead = `These are no longer components, but version ${active} still has them. If one is still configured, add its revision to the components again. If it was removed and this apply does not fail to delete it, import it and remove it again.`;
      call.report(warning("A former component is still live", lead, left));
    }
    return observed;
  }

  return {
    address: Object.keys(activation.versions.parameters),

    async read(state, call) {
      const family = familyOf(activation, state, context);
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

    create: (change, call) => apply(change, {}, call),
    update: apply,
    // Otherwise replacing an activation would take the parent offline.
    delete: () => Promise.resolve(),
  };
}

/** A backlog must go live whatever the components are. Deletions in it get a warning. */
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
  const isDeleting = revisions.doomed?.some((one) => !revisions.now.includes(one)) ?? false;
  return isDeleting || owed.length > 0 || restingVersion(history) !== history.active;
}

/** The plan fails if it has a deletion that the apply would neither carry out nor be in doubt of. */
function watchDeletions(family: Family, revisions: Revisions, isBehind: boolean): void {
  const { plans } = family.parent;
  const namesIn = (texts: readonly string[] = []): Set<string> =>
    new Set(parseAll(family, texts).map(formatName));
  const [known, doomed] = [namesIn(revisions.before), namesIn(revisions.doomed)];
  const activates = isBehind || plans.hasChangedChild;
  plans.watch(
    (name) =>
      !doomed.has(name) && (!known.has(name) || (activates && !!revisions.staying?.includes(name))),
  );
}

/** This resource puts a flat parent's draft live, after the children in its `components`. */
export function activationResource(
  definition: ResourceModule,
  activation: Activation,
  context: VersionContext,
): ManagedResource {
  const plain = manageResource(definition, activationRemote(definition, activation, context));
  return {
    ...plain,

    async read(current, call) {
      const read = await plain.read(current, call);
      if (!read) return null;
      const family = familyOf(activation, read.state, context);
      const components = textsIn(member(read.state, "components"));
      const { unlisted: earlier = [] } = versionRecordIn(current);
      const known = parseAll(family, [...components, ...earlier]);
      const outlook = await family.parent.plans.outlook(known, call);
      const unlisted = [...new Set([...earlier, ...outlook.doomed])].filter(
        (one) => !components.includes(one),
      );
      return withVersionRecord(read, { ...outlook, unlisted });
    },

    async apply(change, call) {
      const errors: ProviderDiagnostic[] = [];
      const report = (one: ProviderDiagnostic): void => {
        if (one.severity === "error") errors.push(one);
        call.report(one);
      };
      const result = await plain.apply(change, { ...call, report });
      const { unlisted } = versionRecordIn(change.planned);
      return result && withVersionRecord(result, errors.length > 0 ? { unlisted } : {});
    },

    async plan(prior, config, call) {
      const components = member(config, "components") ?? member(prior?.state, "components") ?? [];
      const plan = await plain.plan(prior, { ...config, components }, call);
      const changed = [...plannedChanges(plan)];
      const parent = context.parents.find(activation.versions, config);
      const revisions = revisionsOf(prior?.state, components, versionRecordIn(prior));
      const backlog = (): Promise<boolean> =>
        hasBacklog(familyOf(activation, config, context), revisions, call);
      const isBehind = parent && (await unlessOffline(backlog, true));
      if (parent) {
        watchDeletions(familyOf(activation, config, context), revisions, !!isBehind);
        await parent.plans.noteLeaving(revisions.now);
      }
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
