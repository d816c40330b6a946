import {
  attributeAt,
  comparedAttributes,
  ignoresExtras,
  isReturned,
  isScalarType,
} from "../../definition/attribute-facts.js";
import type { ListType, Type } from "../../definition/attribute.js";
import { own } from "../../definition/records.js";
import { canonicalText, enter, isBlank, isZero, type RuleScope } from "./equality.js";
import { secrecyOf } from "./secrecy.js";
import {
  elementsOf,
  entriesOf,
  hasUnknown,
  isScalar,
  member,
  UNKNOWN,
  type Value,
  valueAt,
} from "./value.js";

/** Values that are equal in all that an author can write have the same fingerprint. */
export function fingerprint(type: Type, value: Value | undefined, scope: RuleScope): string {
  if (value === UNKNOWN) return "?";
  if (isBlank(type, value, scope)) return "~";
  if (isScalarType(type)) {
    return isScalar(value) ? JSON.stringify(canonicalText(type, value, scope)) : "~";
  }
  if (type.kind === "object") {
    const inner = enter(scope, type.attributes, value);
    const parts = comparedAttributes(type.attributes).map(([name, attribute]) =>
      fingerprint(attribute.type, member(value, name), inner),
    );
    return `(${parts.join()})`;
  }
  if (type.kind === "map") {
    const parts = entriesOf(value).map(
      ([key, entry]) => JSON.stringify(key) + fingerprint(type.element, entry, scope),
    );
    return `{${parts.sort().join()}}`;
  }
  const parts = elementsOf(value).map((element) => fingerprint(type.element, element, scope));
  return `[${(type.identity ? parts.sort() : parts).join()}]`;
}

function keyPart(
  type: Type,
  value: Value | undefined,
  names: readonly string[],
  scope: RuleScope,
): string | undefined {
  const [name, ...rest] = names;
  if (value === null || value === undefined || value === UNKNOWN) return undefined;
  if (name === undefined) return hasUnknown(value) ? undefined : fingerprint(type, value, scope);
  if (type.kind !== "object") return undefined;
  const attribute = own(type.attributes, name);
  const inner = enter(scope, type.attributes, value);
  return attribute && keyPart(attribute.type, member(value, name), rest, inner);
}

/** Each key of the element passes through its own rules. A null or unknown one is undefined. */
export function keyParts(
  type: ListType,
  element: Value | undefined,
  scope: RuleScope,
): (string | undefined)[] {
  const keys = type.identity?.keys ?? [];
  return keys.map((key) => keyPart(type.element, element, key.split("."), scope));
}

/** The result is undefined unless the list has keys and the element holds them all. */
export function keyOf(
  type: ListType,
  element: Value | undefined,
  scope: RuleScope,
): string | undefined {
  const parts = keyParts(type, element, scope);
  return parts.length === 0 || parts.includes(undefined) ? undefined : parts.join();
}

/** The keys are given as a server that leaves zero values out would show them. */
export function keyWithoutZeros(
  type: ListType,
  element: Value | undefined,
  scope: RuleScope,
): string {
  const attributes = type.element.kind === "object" ? type.element.attributes : {};
  const parts = keyParts(type, element, scope);
  const shown = (type.identity?.keys ?? []).map((key, index) => {
    const attribute = attributeAt(attributes, key);
    const isLeftOut = attribute && isZero(attribute.type, valueAt(element, key), scope);
    return isLeftOut ? "" : parts[index];
  });
  return shown.join();
}

/** A leaf is one fact about an element, by which its counterparts can be looked up. */
export interface Leaf {
  readonly path: string;
  /** A fact joins the path and the canonical value. */
  readonly fact: string;
  /** Flags, enums and sizes are not distinctive, since unrelated elements share them by chance. */
  readonly isDistinctive: boolean;
  /** A reply may not show it as it is: it is zero, secret, free-form or never returned. */
  readonly mayBeHidden: boolean;
}

/** If one value covers another, the first one's leaves are among the second one's. */
export function leavesOf(type: Type, value: Value | undefined, scope: RuleScope): Leaf[] {
  const leaves: Leaf[] = [];
  const visit = (
    at: Type,
    part: Value | undefined,
    path: string,
    around: RuleScope,
    hidden: boolean,
  ): void => {
    if (part === UNKNOWN || isBlank(at, part, around)) return;
    if (isScalarType(at)) {
      const isDistinctive = at.kind !== "bool" && !("enum" in at);
      const mayBeHidden = hidden || at.kind === "json" || isZero(at, part, around);
      leaves.push({
        path,
        fact: `${path}=${fingerprint(at, part, around)}`,
        isDistinctive,
        mayBeHidden,
      });
    } else if (at.kind === "object") {
      const inner = enter(around, at.attributes, part);
      for (const [name, attribute] of comparedAttributes(at.attributes)) {
        const hides =
          hidden || secrecyOf(attribute).masked || !isReturned(attribute, at.attributes);
        visit(attribute.type, member(part, name), `${path}.${name}`, inner, hides);
      }
    } else if (at.kind === "map") {
      for (const [key, entry] of entriesOf(part)) {
        visit(at.element, entry, `${path}[${JSON.stringify(key)}]`, around, hidden);
      }
    } else if (!ignoresExtras(at)) {
      for (const element of elementsOf(part))
        visit(at.element, element, `${path}[]`, around, hidden);
    }
  };
  visit(type, value, "", scope, false);
  return leaves;
}
