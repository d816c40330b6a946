import type { FlatChild } from "../../definition/versioning.js";
import type { ResourceModule } from "../modules.js";
import { manageResource } from "../lifecycle/managed-resource.js";
import { plannedChanges } from "../lifecycle/private-state.js";
import type { Call, ProviderDiagnostic } from "../base/errors.js";
import type { Instance, ManagedResource } from "../lifecycle/types.js";
import { type ObjectValue, UNKNOWN } from "../values/value.js";
import type { ChildPlans, StoredChild } from "./child-plans.js";
import { flatKind, keyDigest } from "./components.js";
import { FlatChildRemote } from "./flat-child-remote.js";
import { parentHistory } from "./flat-parent.js";
import { readWithoutWrite, withWriteNoted } from "./lost-write.js";
import type { VersionContext } from "./parents.js";
import { revisionIn } from "./revision.js";

export const NOT_A_COMPONENT: ProviderDiagnostic = {
  severity: "warning",
  summary: "A change will not be activated",
  detail:
    "A child changes, but its parent's activation is not planned, so the change does not go live and the next plan shows it again. Add the child's revision to the activation's components.",
};

/** In the flat layout, a child is an ordinary resource whose `revision` moves with each write. */
export function flatChildResource(
  name: string,
  definition: ResourceModule,
  versioning: FlatChild,
  context: VersionContext,
): ManagedResource {
  const remote = new FlatChildRemote(name, definition, versioning, context);
  const plain = manageResource(definition, remote);
  const plansFor = (state: ObjectValue): ChildPlans | undefined =>
    context.parents.find(versioning.versions, state)?.plans;

  async function read(current: Instance, call: Call): Promise<Instance | null> {
    const history = await parentHistory(versioning, current.state, context, call);
    if (!history) return null;
    const written = revisionIn(current.state);
    if (!written || !history.isAbandoned(written.version)) return plain.read(current, call);
    const draft = history.versions.find(({ number }) => number === written.version);
    return readWithoutWrite(plain, current, draft?.marker?.source === history.source, call);
  }

  function childIn({ state }: Instance): StoredChild | undefined {
    const revision = revisionIn(state);
    return revision && { ...revision, key: keyDigest(flatKind(name, definition, state), state) };
  }

  function planDestroy(prior: Instance): void {
    const child = childIn(prior);
    if (child) plansFor(prior.state)?.destroy(child);
  }

  return {
    ...plain,
    planDestroy,

    read(current, call) {
      const result = read(current, call);
      return plansFor(current.state)?.reading(current, result, childIn) ?? result;
    },

    async plan(prior, config, call) {
      const plan = await plain.plan(prior, config, call);
      const [plans, child] = [plansFor(config), prior && childIn(prior)];
      if (child) plans?.keep(child, config);
      if (!prior) await plans?.create(name, config);
      if (prior && plannedChanges(plan).size === 0) return plan;
      if (prior && plan.wasRead && plan.requiresReplace.length > 0) planDestroy(prior);
      if (plans) plans.hasChangedChild = true;
      if (plans?.hasIdleActivation) call.report(NOT_A_COMPONENT);
      const state: ObjectValue = { ...plan.state, revision: UNKNOWN };
      return { ...plan, state };
    },

    async apply(change, call) {
      const result = await plain.apply(change, call);
      if (!result) return null;
      const history = context.parents.find(versioning.versions, result.state)?.draft.opened
        ?.history;
      return withWriteNoted(change, result, history);
    },
  };
}
