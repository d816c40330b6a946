import { notesInDataFolder } from "./notes.js";
import type { Diagnostic } from "../base/errors.js";
import type { Instance, ManagedResource } from "./types.js";

const FORGOTTEN: Diagnostic = {
  severity: "warning",
  summary: "The record of what was configured is lost",
  detail:
    "The state does not say which attributes the last apply set, as happens when a provider is killed during an update. One that was removed from the configuration keeps its value on the server. To clear it, set it to an empty value.",
};

/**
 * The engine drops an object's private state if the provider dies during its update, and with it
 * the sign that an attribute was removed. So a copy lies in the engine's data folder meanwhile.
 */
export function withJournal(typeName: string, resource: ManagedResource): ManagedResource {
  const notes = notesInDataFolder("unfinished", typeName, resource);

  async function restored(instance: Instance): Promise<Instance> {
    if (instance.private.length > 0) return instance;
    return { ...instance, private: (await notes.read(instance.state)) ?? instance.private };
  }

  return {
    ...resource,

    async read(current, call) {
      const whole = await restored(current);
      if (whole.private.length === 0) call.report(FORGOTTEN);
      return resource.read(whole, call);
    },

    plan: async (prior, config, call) =>
      resource.plan(prior && (await restored(prior)), config, call),

    async apply(change, call) {
      if (!change.prior) return resource.apply(change, call);
      await notes.write(change.prior, change.planned.private);
      const result = await resource.apply(change, call);
      await notes.remove(change.prior);
      return result;
    },
  };
}
