import { notesInDataFolder } from "./notes.js";
import type { Instance, ManagedResource } from "./types.js";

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

    read: async (current, call) => resource.read(await restored(current), call),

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
