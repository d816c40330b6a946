import { ProviderError } from "../base/errors.js";
import type { ManagedResource } from "./types.js";

const SUMMARY = "The provider block is not known yet";
const CAUSE = "It depends on values that are known only after apply";

export class UnknownSettings extends ProviderError {
  constructor() {
    super(SUMMARY, `${CAUSE}. Apply those first, with -target.`);
  }
}

/** The result is `assumed` while the API cannot be asked. */
export async function unlessOffline<Answer>(
  ask: () => Promise<Answer>,
  assumed: Answer,
): Promise<Answer> {
  try {
    return await ask();
  } catch (error) {
    if (error instanceof UnknownSettings) return assumed;
    throw error;
  }
}

/**
 * While the provider block has unknown values the API cannot be asked, so the plan is made from
 * the stored state. The engine configures the provider again before it applies.
 */
export function plannedOffline(
  resource: ManagedResource,
  isOffline: () => boolean,
): ManagedResource {
  return {
    ...resource,
    read(current, call) {
      if (!isOffline()) return resource.read(current, call);
      const detail = `${CAUSE}, so this plan cannot show changes that were made outside.`;
      call.report({ severity: "warning", summary: SUMMARY, detail });
      return Promise.resolve(current);
    },
    import(...parameters) {
      // An imported object has no stored state to plan from.
      if (isOffline()) throw new UnknownSettings();
      return resource.import(...parameters);
    },
  };
}
