import { isDeepStrictEqual } from "node:util";
import type { ProviderDiagnostic } from "../base/errors.js";
import { withDigests } from "../values/digest.js";
import type { ObjectValue } from "../values/value.js";
import { attemptsOf, unrecordedAmong } from "./attempts.js";
import { formatImportId } from "./import-id.js";
import { notesInDataFolder } from "./notes.js";
import { attemptsIn, plannedChanges, withAttempts } from "./private-state.js";
import type { Instance, ManagedResource } from "./types.js";

/** Without the copy, a value that a killed update wrote looks like one that was set by hand. */
function unrecordedWarning(names: readonly string[]): ProviderDiagnostic {
  const detail = `The server already has what is configured in ${names.join(", ")}, from an update that was killed or from outside. The plan is empty, so no apply records that. If you remove such a value before this resource's next update, it stays on the server: set it to an empty value instead.`;
  return { severity: "warning", summary: "The state does not say what was configured", detail };
}

/**
 * The engine drops an object's private state if the provider dies during its update, and with it
 * the sign that an attribute was removed. So a copy lies in the engine's data folder meanwhile.
 * The copy also has the update's attempts, which a killed run cannot put in the state.
 */
export function withJournal(typeName: string, resource: ManagedResource): ManagedResource {
  const notes = notesInDataFolder("unfinished", typeName, resource);
  const { schema, address = [] } = resource;
  const { attributes } = schema;
  /** By id, these are the states that a refresh has changed. */
  const stored = new Map<string | undefined, ObjectValue>();

  async function restored(instance: Instance): Promise<Instance> {
    const noted = await notes.read(instance.state);
    if (!noted) return instance;
    if (instance.private.length === 0) return { ...instance, private: noted };
    return withAttempts(instance, attemptsIn(noted));
  }

  return {
    ...resource,

    async read(current, call) {
      const read = await resource.read(await restored(current), call);
      if (read && !isDeepStrictEqual(read.state, current.state))
        stored.set(formatImportId(address, read.state), current.state);
      return read;
    },

    async plan(given, config, call) {
      const prior = given && (await restored(given));
      const plan = await resource.plan(prior, config, call);
      const before = prior && stored.get(formatImportId(address, prior.state));
      if (!before || plannedChanges(plan).size > 0) return plan;
      const adopted = attemptsOf(attributes, withDigests(attributes, config), before);
      const names = unrecordedAmong(attributes, prior, adopted);
      if (names.length > 0) call.report(unrecordedWarning(names));
      return plan;
    },

    async apply(change, call) {
      if (!change.prior) return resource.apply(change, call);
      const attempts = attemptsOf(attributes, withDigests(attributes, change.config), change.prior);
      const planned = withAttempts(change.planned, attempts);
      await notes.write(change.prior, planned.private);
      const result = await resource.apply({ ...change, planned }, call);
      await notes.remove(change.prior);
      return result;
    },
  };
}
