import type { ObjectValue } from "../values/value.js";
import type { Call } from "../base/errors.js";
import type { ManagedResource } from "./types.js";

/** Adds a check of the configuration to the resource's own. */
export function withValidator(
  resource: ManagedResource,
  validate: ((config: ObjectValue, call: Call) => void) | undefined,
): ManagedResource {
  return {
    ...resource,
    validate(config, engine, call) {
      resource.validate(config, engine, call);
      validate?.(config, call);
    },
  };
}
