import { hasAttribute, ignoresExtras, isScalarType } from "../../definition/attribute-facts.js";
import type { Attributes, ListType, Type } from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import { enter, isEmpty, type RuleScope } from "../values/equality.js";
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
  mapLeaves,
} from "../values/value.js";
import { toState } from "./refresh.js";

interface SettleNode extends Secrecy {
  readonly scope: RuleScope;
  /** The server made the value, so no configuration holds it. */
  readonly isComputed: boolean;
}

const ROOT: SettleNode = { ...OPEN, scope: undefined, isComputed: false };

/**
 * Elements that were just written are paired with what the server made of them. If as many are left
 * on each side, it has respelt them beyond recognition, and they pair up in order.
 */
export function pairWithStored(
  type: ListType,
  written: readonly Value[],
  stored: readonly Value[],
  scope: RuleScope,
): Pairs {
  const known = written.map((one) => mapLeaves(one, (leaf) => (leaf === UNKNOWN ? null : leaf)));
  const pairs = matchElements(type, known, stored, { scope, edits: true, reply: true });
  const leftovers = unpaired(pairs, stored.length).reverse();
  const isEven = written.length === stored.length && !ignoresExtras(type);
  return isEven ? pairs.map((index) => index ?? leftovers.pop()) : pairs;
}

/** Two versions of an object or a map are combined member by member. */
function zipMembers(
  type: Type,
  leading: ObjectValue,
  other: Value | undefined,
  node: SettleNode,
  combine: (type: Type, leading: Value, other: Value | undefined, node: SettleNode) => Value,
): ObjectValue {
  const attributes = type.kind === "object" ? type.attributes : {};
  const scope = enter(node.scope, attributes, leading, other);
  return mapRecord(leading, (value, key) => {
    const attribute = own(attributes, key);
    const inner = type.kind === "map" ? type.element : attribute?.type;
    const isComputed = node.isComputed || attribute?.mode === "computed";
    const below = { ...secrecyOf(attribute, node), scope, isComputed };
    return inner && combine(inner, value, member(other, key), below);
  });
}

/** A secret that the server made counts as it was first shown. Another may be cut short. */
function isStubOf(secret: Value, shown: Value, { isComputed }: SettleNode): boolean {
  if (typeof secret !== "string" || typeof shown !== "string") return false;
  return isComputed || secret.startsWith(shown) || secret.endsWith(shown);
}

function overlay(type: Type, later: Value, earlier: Value | undefined, node: SettleNode): Value {
  if (earlier === undefined || earlier === null) return later;
  if (isMask(node, later) || (node.sensitive && isEmpty(type, later, node.scope))) return earlier;
  if (node.sensitive && isStubOf(earlier, later, node)) return earlier;
  if (later === null && hasAttribute(type, ({ sensitive }) => sensitive === true)) {
    return node.isComputed ? earlier : later;
  }
  if (type.kind === "list" && isList(later) && !isScalarType(type.element)) {
    const before = elementsOf(earlier);
    const pairs = matchElements(type, later, before, { scope: node.scope, edits: true });
    return later.map((one, index) => overlay(type.element, one, at(before, pairs[index]), node));
  }
  if (!isObject(later) || !isObject(earlier)) return later;
  const merged = zipMembers(type, later, earlier, node, overlay);
  const keepsEarlier = type.kind === "object" || (node.sensitive && node.isComputed);
  return keepsEarlier ? { ...earlier, ...merged } : merged;
}

/** The later reply keeps what only the earlier one showed, such as a new key's secret. */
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

function fill(type: Type, planned: Value, observed: Value | undefined, node: SettleNode): Value {
  if (planned === UNKNOWN) return isMask(node, observed) ? null : toState(type, observed, node);
  if (!hasUnknown(planned)) return planned;
  if (type.kind === "list" && isList(planned)) {
    const stored = elementsOf(observed);
    const pairs = pairWithStored(type, planned, stored, node.scope);
    return planned.map((one, index) => fill(type.element, one, at(stored, pairs[index]), node));
  }
  return isObject(planned) ? zipMembers(type, planned, observed, node, fill) : null;
}

/** After an apply the state has all that the plan knew, and the server's values for the rest. */
export function settleState(
  attributes: Attributes,
  planned: ObjectValue,
  observed: ObjectValue | undefined,
): ObjectValue {
  return zipMembers({ kind: "object", attributes }, planned, observed, ROOT, fill);
}
