import type { SchemaContext } from "./context.js";
import { attributeOverride, propertySettings, type PropertySettings } from "./extensions.js";
import { child } from "./schema-ref.js";
import { defined, extensionsOf, type ValueSchemas } from "./value-schemas.js";

export interface FieldSettings extends PropertySettings {
  readonly namedAt?: string;
  readonly ignoredAt?: string;
  /** Each setting that `x-terraform` did not state has its origin here. */
  readonly because?: Readonly<Partial<Record<keyof PropertySettings, string>>>;
}

export function sourceOfSetting({ because }: FieldSettings, key: keyof PropertySettings): string {
  return because?.[key] ?? "x-terraform says so";
}

export function settingsOf(context: SchemaContext, schemas: ValueSchemas): FieldSettings {
  const layers = extensionsOf(schemas, "x-terraform").map((ref) => ({
    ref,
    value: context.check(propertySettings, ref),
  }));
  const { override: ref } = schemas;
  if (ref) layers.unshift({ ref, value: context.check(attributeOverride, ref) });
  return layers.reduceRight<FieldSettings>((merged, layer) => {
    const namedAt = layer.value?.name && child(layer.ref, "name").pointer;
    const ignoredAt = layer.value?.ignore ? child(layer.ref, "ignore").pointer : undefined;
    return { ...merged, ...defined({ ...layer.value, namedAt, ignoredAt }) };
  }, {});
}
