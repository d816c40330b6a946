import type { ObjectValue } from "../values/value.js";
import type { Call } from "../base/errors.js";
import type { ManagedResource } from "./types.js";

/** The validator runs beside the resource's own checks. */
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
