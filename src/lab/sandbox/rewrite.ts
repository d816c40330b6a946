import { hasAttribute, isCreateOnly, isReturned } from "../../definition/attribute-facts.js";
import type {
  Attribute,
  Attributes,
  ListType,
  ScalarType,
  Type,
} from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import {
  type HclObject,
  type HclValue,
  isHclList,
  isHclObject,
} from "../../generator/samples/hcl.js";
import {
  brokenConstraint,
  canonicalText,
  enter,
  type RuleScope,
  type Value,
} from "../../runtime/values/index.js";
import { claimedPairs, otherSpellings } from "./claims.js";

interface Rewriter {
  readonly text?: (text: string, type: ScalarType, scope: RuleScope) => string;
  readonly reverses?: (type: ListType) => boolean;
  readonly sortsFirst?: boolean;
  /** It takes over below an attribute that no update can change. */
  readonly belowFixed?: Rewriter;
  readonly drops?: (attribute: Attribute, siblings: Attributes) => boolean;
}

/** The provider takes the result for the same: ordered sets are reversed, and texts respelt. */
export function equivalent(attributes: Attributes, values: HclObject): HclObject {
  return rewriteObject(attributes, values, undefined, {
    reverses: ({ identity }) => identity !== undefined,
    text: (text, type, scope) =>
      otherSpellings(text, type, scope).find(
        (other) =>
          other !== text &&
          canonicalText(type, other, scope) === canonicalText(type, text, scope) &&
          brokenConstraint(type, other, scope) === undefined,
      ) ?? text,
  });
}

/**
 * The two configurations are equal only by a rule that makes a claim about the server. Each round
 * takes another of a rule's aliases.
 */
export function claimedEqual(
  attributes: Attributes,
  values: HclObject,
  round: number,
): [HclObject, HclObject] {
  const side = (at: 0 | 1): HclObject =>
    rewriteObject(attributes, values, undefined, {
      text: (text, type, scope) => claimedPairs(text, type, scope)[round]?.[at] ?? text,
    });
  return [side(0), side(1)];
}

/** Each list is reversed, and one of texts falls even if the spec's examples did not rise. */
export function reversed(attributes: Attributes, values: HclObject): HclObject {
  return rewriteObject(attributes, values, undefined, { reverses: () => true, sortsFirst: true });
}

/** It reverses either the lists that an update can reorder, or the others. */
export function reversedWhere(
  which: "movable" | "fixed",
  attributes: Attributes,
  values: HclObject,
): HclObject {
  const wantsFixed = which === "fixed";
  return rewriteObject(attributes, values, undefined, {
    reverses: (type) => hasAttribute(type, isCreateOnly) === wantsFixed,
    belowFixed: { reverses: () => wantsFixed },
  });
}

/**
 * Invented text gets capitals, where the schema allows them. A sample is in the form that a server
 * would store, so it could show no respelling.
 */
export function capitalised(attributes: Attributes, values: HclObject): HclObject {
  return rewriteObject(attributes, values, undefined, {
    text(text, type, scope) {
      if (type.kind !== "string" || type.enum) return text;
      const isHex = /^#[\da-f]{6}$|^2001:db8:/.test(text);
      const other = isHex ? text.toUpperCase() : text.replaceAll("example", "Example");
      return brokenConstraint({ ...type, normalize: [] }, other, scope) ? text : other;
    },
  });
}

/** Plain invented text gets a space at each end, where the schema allows that. */
export function padded(attributes: Attributes, values: HclObject): HclObject {
  return rewriteObject(attributes, values, undefined, {
    text(text, type, scope) {
      if (type.kind !== "string" || !/^example\w*$/i.test(text)) return text;
      return brokenConstraint({ ...type, normalize: [] }, ` ${text} `, scope) ? text : ` ${text} `;
    },
  });
}

/** Plain invented text and keys get the mark, so that a value tells which attribute it belongs to. */
export function marked(type: Type, sample: HclValue, mark: string): HclValue {
  const rekeyed = (map: HclObject): HclObject =>
    Object.fromEntries(
      Object.entries(map).map(([key, one]) => [key.replace(/^key(?=\d*$)/, `key${mark}`), one]),
    );
  const value = type.kind === "map" && isHclObject(sample) ? rekeyed(sample) : sample;
  return rewrite(type, value, undefined, {
    text(text, scalar, scope) {
      if (scalar.kind !== "string") return text;
      const other = text.replace(/^example(?=\d*$)/i, (word) => word + mark);
      return brokenConstraint({ ...scalar, normalize: [] }, other, scope) ? text : other;
    },
  });
}

/** It says whether an import cannot learn its value, by the schema. */
export function isUnreadable(attribute: Attribute, siblings: Attributes): boolean {
  const { writeOnly, versionOf, digestOf } = attribute;
  const isContent = Object.values(siblings).some(
    (one) => siblings[one.digestOf ?? ""] === attribute,
  );
  if (digestOf !== undefined || isContent) return !isReturned(attribute, siblings);
  return !isReturned(attribute, siblings) || writeOnly === true || versionOf !== undefined;
}

/** It leaves out the optional attributes that an import cannot learn. */
export function readable(attributes: Attributes, values: HclObject): HclObject {
  return rewriteObject(attributes, values, undefined, {
    drops: (attribute, siblings) =>
      attribute.mode === "optional" && !attribute.variant && isUnreadable(attribute, siblings),
  });
}

function rewriteObject(
  attributes: Attributes,
  object: HclObject,
  outer: RuleScope,
  rewriter: Rewriter,
): HclObject {
  const scope = enter(outer, attributes, object as Value);
  return mapRecord(object, (value, name) => {
    const attribute = own(attributes, name);
    if (!attribute) return value;
    if (rewriter.drops?.(attribute, attributes)) return undefined;
    const inner = (isCreateOnly(attribute) ? rewriter.belowFixed : undefined) ?? rewriter;
    return rewrite(attribute.type, value, scope, inner);
  });
}

function rewrite(type: Type, value: HclValue, scope: RuleScope, rewriter: Rewriter): HclValue {
  if (type.kind === "object") {
    return isHclObject(value) ? rewriteObject(type.attributes, value, scope, rewriter) : value;
  }
  if (type.kind !== "list" && type.kind !== "map") {
    return typeof value === "string" ? (rewriter.text?.(value, type, scope) ?? value) : value;
  }
  const inner = (element: HclValue): HclValue => rewrite(type.element, element, scope, rewriter);
  if (isHclObject(value)) return mapRecord(value, inner);
  if (!isHclList(value)) return value;
  const elements = value.map(inner);
  if (rewriter.sortsFirst && elements.every((one) => typeof one === "string")) elements.sort();
  return type.kind === "list" && rewriter.reverses?.(type) ? elements.reverse() : elements;
}
