import { withDigests } from "../values/digest.js";
import { attemptsOf } from "./attempts.js";
import { notesInDataFolder } from "./notes.js";
import { attemptsIn, withAttempts } from "./private-state.js";
import type { Instance, ManagedResource } from "./types.js";

/**
 * The engine drops an object's private state if the provider dies during its update, and with it
 * the sign that an attribute was removed. So a copy lies in the engine's data folder meanwhile.
 * The copy also has the update's attempts, which a killed run cannot put in the state.
 */
export function withJournal(typeName: string, resource: ManagedResource): ManagedResource {
  const notes = notesInDataFolder("unfinished", typeName, resource);

  async function restored(instance: Instance): Promise<Instance> {
    const noted = await notes.read(instance.state);
    if (!noted) return instance;
    if (instance.private.length === 0) return { ...instance, private: noted };
    return withAttempts(instance, attemptsIn(noted));
  }

  return {
    ...resource,

    read: async (current, call) => resource.read(await restored(current), call),

    plan: async (prior, config, call) =>
      resource.plan(prior && (await restored(prior)), config, call),

    async apply(change, call) {
      if (!change.prior) return resource.apply(change, call);
      const { attributes } = resource.schema;
      const attempts = attemptsOf(attributes, withDigests(attributes, change.config), change.prior);
      const planned = withAttempts(change.planned, attempts);
      await notes.write(change.prior, planned.private);
      const result = await resource.apply({ ...change, planned }, call);
      await notes.remove(change.prior);
      return result;
    },
  };
}
