import { hasAttribute, ignoresExtras, isScalarType } from "../../definition/attribute-facts.js";
import type { Attributes, ListType, Type } from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import { enter, isEmpty, type Scope } from "../values/equality.js";
import { matchElements } from "../values/matching.js";
import { at, type Pairs, unpaired } from "../values/pairing.js";
import { isMask, OPEN, type Secrecy, secrecyOf } from "../values/secrecy.js";
import {
  elementsOf,
  hasUnknown,
  isList,
  isObject,
  member,
  type ObjectValue,
  UNKNOWN,
  type Value,
} from "../values/value.js";
import { toState } from "./refresh.js";

interface Site extends Secrecy {
  readonly scope: Scope | undefined;
  /** The server made the value, so no configuration holds it. */
  readonly isComputed: boolean;
}

const ROOT: Site = { ...OPEN, scope: undefined, isComputed: false };

function withoutUnknowns(value: Value): Value {
  if (isList(value)) return value.map(withoutUnknowns);
  if (isObject(value)) return mapRecord(value, withoutUnknowns);
  return value === UNKNOWN ? null : value;
}

/**
 * Pairs elements that were just written with what the server made of them. If as many are left
 * on each side, it has respelt them beyond recognition, and they pair up in order.
 */
export function pairWithStored(
  type: ListType,
  written: readonly Value[],
  stored: readonly Value[],
  scope: Scope | undefined,
): Pairs {
  const pairs = matchElements(type, written.map(withoutUnknowns), stored, {
    scope,
    edits: true,
    reply: true,
  });
  const leftovers = unpaired(pairs, stored.length).reverse();
  const isEven = written.length === stored.length && !ignoresExtras(type);
  return isEven ? pairs.map((index) => index ?? leftovers.pop()) : pairs;
}

/** Walks two versions of an object or a map, member by member. */
function zipMembers(
  type: Type,
  leading: ObjectValue,
  other: Value | undefined,
  site: Site,
  combine: (type: Type, leading: Value, other: Value | undefined, site: Site) => Value,
): ObjectValue {
  const attributes = type.kind === "object" ? type.attributes : {};
  const scope = enter(site.scope, attributes, leading, other);
  return mapRecord(leading, (value, key) => {
    const attribute = own(attributes, key);
    const inner = type.kind === "map" ? type.element : attribute?.type;
    const isComputed = site.isComputed || attribute?.mode === "computed";
    const below = { ...secrecyOf(attribute, site), scope, isComputed };
    return inner && combine(inner, value, member(other, key), below);
  });
}

/** A secret that the server made counts as it was first shown. Another may be cut short. */
function isStubOf(secret: Value, shown: Value, { isComputed }: Site): boolean {
  if (typeof secret !== "string" || typeof shown !== "string") return false;
  return isComputed || secret.startsWith(shown) || secret.endsWith(shown);
}

function overlay(type: Type, later: Value, earlier: Value | undefined, site: Site): Value {
  if (earlier === undefined || earlier === null) return later;
  if (isMask(site, later) || (site.sensitive && isEmpty(type, later, site.scope))) return earlier;
  if (site.sensitive && isStubOf(earlier, later, site)) return earlier;
  if (later === null && hasAttribute(type, ({ sensitive }) => sensitive === true)) {
    return site.isComputed ? earlier : later;
  }
  if (type.kind === "list" && isList(later) && !isScalarType(type.element)) {
    const before = elementsOf(earlier);
    const pairs = matchElements(type, later, before, { scope: site.scope, edits: true });
    return later.map((one, index) => overlay(type.element, one, at(before, pairs[index]), site));
  }
  if (!isObject(later) || !isObject(earlier)) return later;
  const merged = zipMembers(type, later, earlier, site, overlay);
  const keepsEarlier = type.kind === "object" || (site.sensitive && site.isComputed);
  return keepsEarlier ? { ...earlier, ...merged } : merged;
}

/** A later reply, with what only an earlier one showed, such as a new key's secret. */
export function mergeReplies(
  attributes: Attributes,
  earlier: ObjectValue | undefined,
  later: ObjectValue,
): ObjectValue {
  return {
    ...earlier,
    ...zipMembers({ kind: "object", attributes }, later, earlier, ROOT, overlay),
  };
}

function fill(type: Type, planned: Value, observed: Value | undefined, site: Site): Value {
  if (planned === UNKNOWN) return isMask(site, observed) ? null : toState(type, observed, site);
  if (!hasUnknown(planned)) return planned;
  if (type.kind === "list" && isList(planned)) {
    const stored = elementsOf(observed);
    const pairs = pairWithStored(type, planned, stored, site.scope);
    return planned.map((one, index) => fill(type.element, one, at(stored, pairs[index]), site));
  }
  return isObject(planned) ? zipMembers(type, planned, observed, site, fill) : null;
}

/** The state after an apply: all that the plan knew, and the server's values for the rest. */
export function settleState(
  attributes: Attributes,
  planned: ObjectValue,
  observed: ObjectValue | undefined,
): ObjectValue {
  return zipMembers({ kind: "object", attributes }, planned, observed, ROOT, fill);
}
