import { isScalarType } from "../../definition/attribute-facts.js";
import type { Attribute } from "../../definition/attribute.js";
import type { ProviderSettings } from "../../definition/provider.js";
import { coerceScalar } from "../values/coerce.js";
import { isZero } from "../values/equality.js";
import { isScalar, type Value } from "../values/value.js";
import { secretsIn } from "../wire/secrets.js";
import { HEADER_VALUE, UNFIT } from "./credentials.js";
import type { SettingValues } from "./setting-values.js";

/** A scalar may come from the environment, and has the attribute's type. */
export function settingValue(values: SettingValues, name: string, { type }: Attribute): Value {
  if (!isScalarType(type)) return values.configured(name);
  const text = values.text(name);
  const value = text === undefined ? null : coerceScalar(type, text);
  if (value === undefined) throw values.invalid(name, `must be a ${type.kind}`);
  return value;
}

/** A value for an unsupported setting is an error. */
export function addedSettings(
  provider: ProviderSettings,
  values: SettingValues,
): { readonly headers: Record<string, string>; readonly secrets: string[] } {
  const headers = new Map<string, string>();
  const secrets: string[] = [];
  for (const [name, { attribute, header }] of Object.entries(provider.settings ?? {})) {
    if (!attribute) continue;
    const value = settingValue(values, name, attribute);
    if (value === null && attribute.mode === "required") throw values.missing(name);
    if (attribute.unsupported && !isZero(attribute.type, value, undefined)) {
      throw values.invalid(name, "is set, but this provider does not support it. Remove it");
    }
    secrets.push(...secretsIn({ attribute }, { attribute: value }));
    if (header === undefined || !isScalar(value)) continue;
    const text = String(value).trim();
    if (!HEADER_VALUE.test(text)) throw values.invalid(name, UNFIT);
    headers.set(header.toLowerCase(), text);
  }
  return { headers: Object.fromEntries(headers), secrets };
}
