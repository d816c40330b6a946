import { isWritable } from "../../definition/attribute-facts.js";
import { mapRecord, own } from "../../definition/records.js";
import type { NestedParent } from "../../definition/versioning.js";
import { type Call, type ProviderDiagnostic, ProviderError } from "../base/errors.js";
import type { ResourceModule } from "../modules.js";
import { attemptsOf, unrecordedAmong } from "../lifecycle/attempts.js";
import { manageResource } from "../lifecycle/managed-resource.js";
import { historyAt } from "../lifecycle/field-history.js";
import {
  attemptsIn,
  plannedChanges,
  decodePrivateState,
  versionRecordIn,
  withChanges,
} from "../lifecycle/private-state.js";
import type { Instance, ManagedResource } from "../lifecycle/types.js";
import { isList, isSet, member, type ObjectValue, type Value } from "../values/value.js";
import { rewound, withoutRemovedKinds } from "./ahead.js";
import { compareVersions } from "./history.js";
import { lastLiveIn, lostVersion, recordedApply, recordedRead } from "./nested-record.js";
import { NestedRemote } from "./nested-remote.js";
import { parametersOf, type VersionContext } from "./parents.js";
import { versionNumbersIn } from "./version-attributes.js";

const NO_REVIEW: ProviderDiagnostic = {
  severity: "error",
  summary: "A draft cannot be left for review",
  detail:
    "This API's drafts are no versions that a later run could find and trust. Remove activate = false.",
  path: ["activate"],
};

const UNCHECKED_DRAFT: ProviderDiagnostic = {
  severity: "warning",
  summary: "The draft in review cannot be checked for edits",
  detail:
    "The state has no digests of it, because an update was killed or an older provider left it. This plan builds on the draft as it is, so look at it before you apply.",
  path: ["draft_version"],
};

/** In the nested layout, a parent is an ordinary resource whose unconfigured kinds stay null. */
export function nestedResource(
  name: string,
  definition: ResourceModule,
  versioning: NestedParent,
  context: VersionContext,
): ManagedResource {
  const { attributes } = definition;
  const remote = new NestedRemote(name, definition, versioning, context);
  const plain = manageResource(definition, remote);
  const { versions } = versioning;
  const { environments, live } = versions;
  const usual = Object.keys(environments ?? {}).at(-1);
  const withDefaults = (config: ObjectValue): ObjectValue => ({
    ...config,
    activate: member(config, "activate") ?? true,
    ...(usual !== undefined && { environment: member(config, "environment") ?? usual }),
  });
  const kinds = Object.keys(versioning.kinds);
  const isKind = (name: string): boolean => kinds.includes(name);

  function recall(state: ObjectValue, recorded: Instance): void {
    const parent = context.parents.find(versions, parametersOf(versions, state));
    if (parent) parent.api.lastLive = lastLiveIn(versions, state, versionRecordIn(recorded));
  }

  /** An import keeps every kind until an apply has said which ones are configured. */
  function readConfigured(current: Instance, call: Call): Promise<Instance | null> {
    const { history } = decodePrivateState(attributes, current);
    const state = mapRecord(current.state, (value, name) =>
      isKind(name) && history?.written && !historyAt(history, name)?.written ? null : value,
    );
    return plain.read({ ...current, state }, call);
  }

  /** Only the marker shows that a killed run has put a version live, if that run's note is gone. */
  async function warnOfUnfinished(current: Instance, read: Instance, call: Call): Promise<void> {
    const { active = "" } = versionNumbersIn(read.state);
    const before = versionNumbersIn(current.state);
    const isKnown = [before.active, before.draft].some(
      (one) => one !== undefined && compareVersions(active, one) <= 0,
    );
    if (live || isKnown || attemptsIn(current.private).length > 0) return;
    const shown = attemptsOf(attributes, read.state, current.state);
    const names = unrecordedAmong(attributes, read, shown).filter(isKind);
    if (names.length === 0) return;
    const { api } = context.parents.get(versions, parametersOf(versions, read.state));
    const history = await api.existingHistory(call);
    if (!history.versions.some((one) => one.number === active && history.isOurs(one))) return;
    const detail = `A run that this state does not know of has put version ${active} live, with new values in ${names.join(", ")}. Any of them that the configuration omits stays on the server: set it to an empty value to clear it.`;
    call.report({
      severity: "warning",
      summary: "The state does not say what was configured",
      detail,
    });
  }

  const resource: ManagedResource = {
    ...plain,

    validate(config, engine, call) {
      plain.validate(config, engine, call);
      if (live && member(config, "activate") === false) call.report(NO_REVIEW);
    },

    async read(current, call) {
      recall(current.state, current);
      const first = await readConfigured(current, call);
      // What only the lost version held, such as a removal or a secret, must be planned again.
      const lost = first && lostVersion(versions, current, first);
      const read = lost
        ? await readConfigured(rewound(attributes, kinds, current, lost), call)
        : first;
      if (read) await warnOfUnfinished(current, read, call);
      return read && recordedRead(versions, current, read);
    },

    async plan(prior, config, call) {
      const plan = await plain.plan(prior, withDefaults(config), call);
      const changed = [...plannedChanges(plan)];
      const state = withoutRemovedKinds(kinds, config, { ...plan, changed });
      const isInReview =
        member(prior?.state, "activate") === false && isSet(prior?.state, "draft_version");
      if (isInReview && plan.wasRead && changed.length > 0 && !versionRecordIn(prior).ahead)
        call.report(UNCHECKED_DRAFT);
      const isActive =
        member(state, "activate") === true && member(prior?.state, "activate") === true;
      if (!prior || !isActive || member(prior.state, "draft_version") === null)
        return { ...plan, state };
      // A run has left a draft, which this apply deletes.
      return {
        ...plan,
        state: { ...state, draft_version: null },
        keepable: plan.withExtras,
        private: withChanges(prior, [...changed, "draft_version"]),
      };
    },

    async apply(change, call) {
      if (change.prior) recall(change.prior, change.planned);
      const result = await plain.apply({ ...change, config: withDefaults(change.config) }, call);
      return result && recordedApply(versions, result);
    },

    async destroy(prior, call) {
      if (remote.isSingleton) await removeChildren(prior, call);
      await plain.destroy(prior, call);
    },
  };

  /** The configuration is applied without its kinds, so that their children go in one version. */
  async function removeChildren(prior: Instance, call: Call): Promise<void> {
    // An import reads every kind, and only an apply says which of them are managed.
    const { history } = decodePrivateState(attributes, prior);
    if (!history?.written) {
      const detail = "No apply has said which of its children are managed, so none was deleted.";
      call.report({ severity: "warning", summary: "The object is left on the server", detail });
      return;
    }
    const config = mapRecord(prior.state, (value, name): Value => {
      const attribute = own(attributes, name);
      if (isKind(name)) return isList(value) && historyAt(history, name)?.written ? [] : null;
      return attribute && isWritable(attribute) && name !== "activate" ? value : null;
    });
    const planned = await resource.plan(prior, config, call);
    const errors: ProviderDiagnostic[] = [];
    const report = (one: ProviderDiagnostic): void => {
      if (one.severity === "error") errors.push(one);
      else call.report(one);
    };
    await resource.apply({ prior: prior.state, planned, config }, { signal: call.signal, report });
    const [error] = errors;
    if (error) throw new ProviderError(error.summary, error.detail);
  }

  return resource;
}
