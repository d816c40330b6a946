import { ProviderError, type Call } from "../base/errors.js";
import type { JsonObject } from "../values/json.js";
import { toFlatText } from "../values/flat-text.js";
import { valueAt } from "../values/value.js";
import type { Instance, ManagedResource } from "./types.js";

/** A `moved` block brings this from a resource of another type, or of another provider. */
export interface MoveSource {
  readonly typeName: string;
  readonly version: number;
  readonly stored: JsonObject;
  readonly private: Uint8Array;
}

/** Private state that is no record of ours says that nothing is known of the configuration. */
const NO_RECORD = Buffer.from("{}");

/**
 * A moved state goes through the upgrade, like any that an older build wrote. No request is made,
 * because the engine reads the result next.
 */
export function moveState(
  resource: ManagedResource,
  typeName: string,
  source: MoveSource,
  call: Call,
): Instance {
  const { renamedFrom = [], version: current = 0 } = resource.schema;
  const prefix = typeName.slice(0, typeName.indexOf("_") + 1);
  const isOwn = [typeName, ...renamedFrom.map((name) => prefix + name)].includes(source.typeName);
  if (!isOwn && !renamedFrom.includes(source.typeName)) {
    throw new ProviderError(
      "The resource cannot be moved",
      `${typeName} does not take the state of ${source.typeName}. If they are the same kind of object, the provider's spec needs renamedFrom. Until then, forget the old resource with a removed block, and import the object.`,
    );
  }
  // The versions of another provider's type say nothing to this one's upgrade hooks.
  const hasOwnVersions = source.typeName.startsWith(prefix);
  const version = hasOwnVersions ? Math.min(source.version, current) : current;
  const state = resource.upgrade(source.stored, version, call);
  const missing = (resource.address ?? []).filter((name) => !toFlatText(valueAt(state, name)));
  if (missing.length > 0) {
    throw new ProviderError(
      "The resource cannot be moved",
      `The state of ${source.typeName} has no value for ${missing.join(", ")}, so the object cannot be found. If it has that under another name, the attribute needs renamedFrom in the provider's spec. Until then, forget the old resource with a removed block, and import the object.`,
    );
  }
  return { state, private: source.private.length > 0 ? source.private : NO_RECORD };
}
