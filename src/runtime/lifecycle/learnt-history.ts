import type { ProviderDiagnostic } from "../base/errors.js";
import type { ObjectValue } from "../values/value.js";
import { formatImportId } from "./import-id.js";
import type { Notes } from "./notes.js";
import { isUnrecorded } from "./private-state.js";
import type { ManagedResource } from "./types.js";

const NOT_FOUND: ProviderDiagnostic = {
  severity: "warning",
  summary: "An object in another provider's state was not found",
  detail:
    "It leaves the state, and the plan creates it anew. If it still exists, do not apply: this provider reads its id or address otherwise. Import it instead.",
};

/**
 * An empty plan stores nothing, yet it shows what is configured in an inherited state. So it leaves
 * a note, which the next read takes into the private state.
 */
export function withLearntHistory(resource: ManagedResource, notes: Notes): ManagedResource {
  const { address = [] } = resource;
  /** The next run starts from these states again, unless an apply stores the refreshed ones. */
  const stored = new Map<string | undefined, ObjectValue>();

  return {
    ...resource,

    async read(current, call) {
      if (!isUnrecorded(current)) return resource.read(current, call);
      const learnt = await notes.read(current.state);
      const read = await resource.read({ ...current, private: learnt ?? current.private }, call);
      if (read) stored.set(formatImportId(address, read.state), current.state);
      else if (!learnt) call.report(NOT_FOUND);
      return read;
    },

    async plan(prior, config, call) {
      const plan = await resource.plan(prior, config, call);
      if (!prior || !plan.learnt) return plan;
      for (const state of [prior.state, stored.get(formatImportId(address, prior.state))]) {
        if (state) await notes.write(state, plan.learnt);
      }
      return plan;
    },
  };
}
