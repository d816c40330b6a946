import {
  comparedAttributes,
  hasGeneratedKey,
  identifyingName,
  ignoresExtras,
  isReturned,
  isScalarType,
} from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, ListType, Type } from "../../definition/attribute.js";
import { own } from "../../definition/records.js";
import { coversDocument, documentOf } from "./documents.js";
import { enter, isBlank, isEmpty, isZero, sameScalar, type RuleScope } from "./equality.js";
import {
  fingerprint,
  keyOf,
  keyParts,
  keyWithoutZeros,
  type Leaf,
  leavesOf,
} from "./fingerprint.js";
import { at, Pairing, type Pairs } from "./pairing.js";
import { isMask, secrecyOf } from "./secrecy.js";
import {
  elementsOf,
  entriesOf,
  hasUnknown,
  isScalar,
  member,
  UNKNOWN,
  type Value,
} from "./value.js";

export interface MatchOptions {
  readonly scope: RuleScope;
  /** Elements that differ are paired too, where one looks like an edit of the other. */
  readonly edits?: boolean;
  /** The left element will take over its counterpart's values, so a doubtful edit is not paired. */
  readonly inherits?: boolean;
  /** The right side is a reply, which may leave out zero values and hide secrets. */
  readonly reply?: boolean;
  /** Where the elements hold more than their author wrote, these copies hold only that. */
  readonly leftWritten?: readonly Value[];
  readonly rightWritten?: readonly Value[];
}

/**
 * Each left element finds its counterpart on the right by key, or else by what was written in it. A
 * pair made while a left element holds an unknown stays whatever that unknown becomes.
 */
export function matchElements(
  type: ListType,
  left: readonly Value[],
  right: readonly Value[],
  options: MatchOptions,
): Pairs {
  const { scope, edits = false, reply = false, leftWritten = left, rightWritten = right } = options;
  const { element } = type;
  const pairing = new Pairing(left.length, right.length);
  if (left.length === 0 || right.length === 0) return pairing.pairs;
  const accepts = (l: number, r: number): boolean =>
    covers(element, leftWritten[l] ?? null, right[r], scope, reply);
  const isUndecided = (): boolean => pairing.freeLeft.some((index) => hasUnknown(left[index]));

  if (type.identity) {
    const keys = left.map((value) => keyOf(type, value, scope));
    pairing.byLabel(
      (index) => keys[index],
      (index) => keyOf(type, right[index], scope),
    );
    if (!hasGeneratedKey(type)) {
      pairing.byLabel(
        (i) => (reply && keys[i] !== undefined ? keyWithoutZeros(type, left[i], scope) : undefined),
        (i) => (reply ? keyWithoutZeros(type, right[i], scope) : undefined),
      );
      for (const index of pairing.freeLeft) if (keys[index] !== undefined) pairing.close(index);
    }
  } else {
    for (const index of left.keys()) {
      if (index < right.length && accepts(index, index)) pairing.pair(index, index);
    }
    if (isUndecided()) return pairing.pairs;
  }

  const unkeyed = pairing.freeLeft;
  pairing.byLabel(
    (index) => (hasUnknown(left[index]) ? undefined : fingerprint(element, left[index], scope)),
    (index) => fingerprint(element, rightWritten[index], scope),
  );
  if (isScalarType(element) || isUndecided()) return pairing.pairs;

  const leftLeaves = (index: number): Leaf[] => leavesOf(element, leftWritten[index], scope);
  const rightLeaves = (index: number): Leaf[] => leavesOf(element, right[index], scope);
  pairing.byCover(
    (index) =>
      leftLeaves(index).flatMap(({ fact, mayBeHidden }) => (reply && mayBeHidden ? [] : fact)),
    (index) => rightLeaves(index).map(({ fact }) => fact),
    accepts,
    reply ? unkeyed : [],
  );
  if (edits) {
    pairing.byLikeness(
      leftLeaves,
      rightLeaves,
      (l, r, share) =>
        keysAgree(type, left[l], right[r], scope) &&
        (!options.inherits || isSurelyEdited(type, left[l], right[r], share, scope)),
    );
  }
  return pairing.pairs;
}

/** Two elements that agree in `share` of their values may be one element, before and after. */
function isSurelyEdited(
  type: ListType,
  left: Value | undefined,
  right: Value | undefined,
  share: number,
  scope: RuleScope,
): boolean {
  const attributes = type.element.kind === "object" ? type.element.attributes : {};
  const name = identifyingName(attributes) ?? "";
  const [named, was] = [member(left, name), member(right, name)];
  const nameType = own(attributes, name)?.type;
  if (nameType && isScalar(named) && isScalar(was)) return covers(nameType, named, was, scope);
  return share > 0.5 || (type.identity?.keys.length ?? 0) > 0;
}

function keysAgree(
  type: ListType,
  left: Value | undefined,
  right: Value | undefined,
  scope: RuleScope,
): boolean {
  if (hasGeneratedKey(type)) return true;
  const others = keyParts(type, right, scope);
  return keyParts(type, left, scope).every((part, i) => part === undefined || part === others[i]);
}

/** The server may hold such an attribute's value although a reply does not show it. */
function mayWithhold(
  attribute: Attribute,
  siblings: Attributes,
  said: Value,
  shown: Value | undefined,
  scope: RuleScope,
): boolean {
  const { type, sensitive = false } = attribute;
  if (!isReturned(attribute, siblings)) return true;
  const secrecy = secrecyOf(attribute);
  if (isMask(secrecy, shown) || (sensitive && isEmpty(type, shown, scope))) return true;
  if (type.kind === "json" && coversDocument(documentOf(said), documentOf(shown), secrecy)) {
    return true;
  }
  return shown === undefined && isZero(type, said, scope);
}

/** `whole` covers `part` if it holds all that `part` says. A null attribute says nothing. */
export function covers(
  type: Type,
  part: Value,
  whole: Value | undefined,
  scope: RuleScope,
  reply = false,
): boolean {
  if (part === UNKNOWN || whole === UNKNOWN) return false;
  if (part === null) return isBlank(type, whole, scope);
  if (whole === null || whole === undefined) return isBlank(type, part, scope);
  if (isScalarType(type)) {
    return isScalar(part) && isScalar(whole) && sameScalar(type, part, whole, scope);
  }
  if (type.kind === "object") {
    const inner = enter(scope, type.attributes, part, whole);
    return comparedAttributes(type.attributes).every(([name, attribute]) => {
      const said = member(part, name) ?? null;
      const held = member(whole, name);
      if (said === null || covers(attribute.type, said, held, inner, reply)) return true;
      return reply && mayWithhold(attribute, type.attributes, said, held, inner);
    });
  }
  if (type.kind === "map") {
    const entries = entriesOf(part);
    return (
      (reply || ignoresExtras(type) || entries.length === entriesOf(whole).length) &&
      entries.every(([key, entry]) => covers(type.element, entry, member(whole, key), scope, reply))
    );
  }
  const [parts, wholes] = [elementsOf(part), elementsOf(whole)];
  if (parts.length !== wholes.length && !ignoresExtras(type)) return false;
  const pairs = type.identity
    ? matchElements(type, parts, wholes, { scope, reply })
    : [...parts.keys()];
  return parts.every((one, index) => {
    const counterpart = at(wholes, pairs[index]);
    return counterpart !== undefined && covers(type.element, one, counterpart, scope, reply);
  });
}
