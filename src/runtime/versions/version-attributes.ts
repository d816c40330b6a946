import { isScalarType } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import { coerceScalar } from "../values/coerce.js";
import { isScalar, member, type ObjectValue, type Value } from "../values/value.js";

/** These numbers fill `active_version` and `draft_version`. */
export interface VersionNumbers {
  readonly active: string | undefined;
  readonly draft: string | undefined;
}

export function versionNumbersIn(state: ObjectValue | undefined): VersionNumbers {
  const text = (name: string): string | undefined => {
    const value = member(state, name);
    return isScalar(value) ? String(value) : undefined;
  };
  return { active: text("active_version"), draft: text("draft_version") };
}

export function versionAttributes(attributes: Attributes, numbers: VersionNumbers): ObjectValue {
  const texts = { active_version: numbers.active ?? null, draft_version: numbers.draft ?? null };
  return mapRecord(texts, (text, name) => numberIn(attributes, name, text));
}

/** The result fills `active_versions`. */
export function activeVersions(
  attributes: Attributes,
  byEnvironment: Readonly<Record<string, string>>,
): ObjectValue {
  return mapRecord(byEnvironment, (text) => numberIn(attributes, "active_version", text));
}

function numberIn(attributes: Attributes, name: string, text: string | null): Value {
  const type = own(attributes, name)?.type;
  return text !== null && type && isScalarType(type) ? (coerceScalar(type, text) ?? null) : null;
}

export function withoutAttributes(attributes: Attributes, names: readonly string[]): Attributes {
  return mapRecord(attributes, (attribute, name) => (names.includes(name) ? undefined : attribute));
}
