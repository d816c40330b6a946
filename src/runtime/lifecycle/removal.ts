import { isWritable } from "../../definition/attribute-facts.js";
import type { Attribute, Type } from "../../definition/attribute.js";
import { isZero, unsetWord, type RuleScope } from "../values/equality.js";
import { fingerprint } from "../values/fingerprint.js";
import { fromLiteral } from "../values/json.js";
import { covers } from "../values/matching.js";
import { hasUnknown, member, type Value } from "../values/value.js";
import { decodeValue } from "../wire/decode.js";
import { historyAt, writtenPart, type FieldHistory } from "./field-history.js";

function emptyValue(type: Type): Value | undefined {
  switch (type.kind) {
    case "string":
      return type.enum && !type.enum.includes("") ? undefined : "";
    case "number":
      return undefined;
    case "bool":
      return false;
    case "json":
      return "{}";
    case "list":
      return [];
    case "map":
    case "object":
      return {};
  }
}

/** The schema's default is given in the state's shape. */
export function defaultValue({ type, default: literal }: Attribute): Value | undefined {
  return literal === undefined ? undefined : decodeValue(type, fromLiteral(literal));
}

/** This value clears an attribute that is no longer configured. Undefined leaves it out. */
export function clearingValue(attribute: Attribute, scope: RuleScope): Value | undefined {
  const { type } = attribute;
  if (attribute.wire === false) return null;
  if (unsetWord(type, scope) !== undefined) return type.kind === "string" ? "" : null;
  const fallback = defaultValue(attribute);
  if (fallback !== undefined) return fallback;
  if (attribute.omitToClear) return undefined;
  return attribute.nullable ? null : emptyValue(type);
}

interface Before {
  readonly prior: Value | undefined;
  readonly history: FieldHistory | undefined;
  readonly scope: RuleScope;
}

/**
 * The plan may clear an omitted attribute, or set it to its default after an import. Under
 * `ignore_changes` a removed attribute is planned as it was, and must stay.
 */
export function isRemovalPlanned(
  attribute: Attribute,
  { planned, prior, history, scope }: Before & { readonly planned: Value | undefined },
): boolean {
  if (!isWritable(attribute) || planned === undefined || (prior ?? null) === null) return false;
  const mayBeReset = attribute.default !== undefined && !attribute.block && !hasUnknown(planned);
  if (!history?.written && !mayBeReset) return false;
  return fingerprint(attribute.type, planned, scope) !== fingerprint(attribute.type, prior, scope);
}

/** A removal is survived if the server still has some of what it was to clear. */
export function survivesRemoval(
  attribute: Attribute,
  { prior, observed, history, scope }: Before & { readonly observed: Value | undefined },
): boolean {
  const { type } = attribute;
  const cleared = clearingValue(attribute, scope);
  // What a full update leaves out is reset, so the old value can only be the server's default.
  if (cleared === undefined && attribute.omitToClear) return false;
  if ((observed ?? null) === null || prior === undefined || prior === null) return false;
  const isAsCleared =
    cleared !== undefined &&
    fingerprint(type, cleared, scope) === fingerprint(type, observed, scope);
  if (isAsCleared || (attribute.default === undefined && isZero(type, observed, scope)))
    return false;
  const inner = (key: string): Parameters<typeof survivesRemoval>[1] => ({
    prior: member(prior, key),
    observed: member(observed, key),
    history: historyAt(history, key),
    scope,
  });
  if (type.kind === "object") {
    return Object.entries(type.attributes).some(
      ([name, one]) => historyAt(history, name)?.written && survivesRemoval(one, inner(name)),
    );
  }
  const written = writtenPart(type, prior, history);
  return covers(type, written, observed, scope, true) && !isZero(type, written, scope);
}
