import type { Context } from "./context.js";
import { attributeOverride, propertySettings, type PropertySettings } from "./extensions.js";
import { child } from "./schema-ref.js";
import { defined, extensionsOf, type Slot } from "./slot.js";

export interface Settings extends PropertySettings {
  /** Where `name` was written. */
  readonly namedAt?: string;
}

/** Every `x-terraform` on a value, merged key by key. */
export function settingsOf(context: Context, slot: Slot): Settings {
  const layers = extensionsOf(slot, "x-terraform").map((ref) => ({
    ref,
    value: context.check(propertySettings, ref),
  }));
  const { override: ref } = slot;
  if (ref) layers.unshift({ ref, value: context.check(attributeOverride, ref) });
  return layers.reduceRight<Settings>((merged, layer) => {
    const namedAt = layer.value?.name && child(layer.ref, "name").pointer;
    return { ...merged, ...defined({ ...layer.value, namedAt }) };
  }, {});
}
