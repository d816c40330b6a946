import { hash } from "node:crypto";
import { hasAttribute, isScalarType } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, Type } from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import { secretForms } from "../../definition/secret-forms.js";
import { Decimal } from "./decimal.js";
import { canonicalText, enter, type RuleScope } from "./equality.js";
import { fingerprint } from "./fingerprint.js";
import { mapObjects } from "./parts.js";
import { hasUnknown, isScalar, type ObjectValue, UNKNOWN, type Value } from "./value.js";

export function sha256(text: string): string {
  return hash("sha256", text);
}

function digestOf(type: Type, content: Value, scope: RuleScope): Value {
  if (content === null) return null;
  if (hasUnknown(content)) return UNKNOWN;
  const isText = isScalarType(type) && isScalar(content);
  return sha256(isText ? canonicalText(type, content, scope) : fingerprint(type, content, scope));
}

/** A write-only secret always has a version, by which the state shows that it is in use. */
function versionOf(attributes: Attributes, object: ObjectValue, secret: string): Value | undefined {
  const form = secretForms(attributes).get(secret);
  const version = form && own(object, form.version);
  const content = (form && own(object, form.writeOnly)) ?? null;
  if (content === null) return version;
  return version ?? (content === UNKNOWN ? UNKNOWN : Decimal.from(0));
}

function standsIn(attribute: Attribute): boolean {
  return (attribute.digestOf ?? attribute.versionOf) !== undefined;
}

/**
 * In the state, a digest or a default version stands for write-only content. Where the content is
 * absent, so is the digest.
 */
export function withDigests(
  attributes: Attributes,
  object: ObjectValue,
  outer?: RuleScope,
): ObjectValue {
  const scope = enter(outer, attributes, object);
  return mapRecord(attributes, (attribute, name) => {
    if (attribute.versionOf) return versionOf(attributes, object, attribute.versionOf);
    if (attribute.digestOf === undefined) {
      const value = own(object, name);
      const isAffected = hasAttribute(attribute.type, standsIn);
      if (value === undefined || !isAffected) return value;
      return mapObjects(attribute.type, value, (inner, one) => withDigests(inner, one, scope));
    }
    const source = own(attributes, attribute.digestOf);
    const content = own(object, attribute.digestOf);
    return source && content !== undefined ? digestOf(source.type, content, scope) : undefined;
  });
}
