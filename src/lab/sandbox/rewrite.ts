import { hasAttribute, isCreateOnly, isReturned } from "../../definition/attribute-facts.js";
import type {
  Attribute,
  Attributes,
  ListType,
  ScalarType,
  Type,
} from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import type { Rule } from "../../definition/rule.js";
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
import { spellingsOf } from "./spellings.js";
import { fitsText } from "./values.js";

interface Rewriter {
  readonly text?: (text: string, type: ScalarType, scope: RuleScope) => string;
  readonly reverses?: (type: ListType) => boolean;
  readonly sortsFirst?: boolean;
  /** This rewriter takes over below an attribute that no update can change. */
  readonly belowFixed?: Rewriter;
  readonly drops?: (attribute: Attribute, siblings: Attributes) => boolean;
}

/** These rules are true only if the server says so. Any other reads a notation, such as JSON. */
const CLAIMS = ["lowercase", "trim", "whitespace", "aliases", "replace"];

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

/** This function reverses either the lists that an update can reorder, or the others. */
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
    text(text, type) {
      if (type.kind !== "string" || type.enum) return text;
      const isHex = /^#[\da-f]{6}$|^2001:db8:/.test(text);
      const other = isHex ? text.toUpperCase() : text.replaceAll("example", "Example");
      return fitsText(type, other) ? other : text;
    },
  });
}

/** Plain invented text gets a space at each end, where the schema allows that. */
export function padded(attributes: Attributes, values: HclObject): HclObject {
  return rewriteObject(attributes, values, undefined, {
    text(text, type) {
      if (type.kind !== "string" || !/^example\w*$/i.test(text)) return text;
      return fitsText(type, ` ${text} `) ? ` ${text} ` : text;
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
    text(text, scalar) {
      if (scalar.kind !== "string") return text;
      const other = text.replace(/^example(?=\d*$)/i, (word) => word + mark);
      return fitsText(scalar, other) ? other : text;
    },
  });
}

/** The result says whether an import cannot learn its value, by the schema. */
export function isUnreadable(attribute: Attribute, siblings: Attributes): boolean {
  const { writeOnly, versionOf, digestOf } = attribute;
  const isContent = Object.values(siblings).some(
    (one) => siblings[one.digestOf ?? ""] === attribute,
  );
  if (digestOf !== undefined || isContent) return !isReturned(attribute, siblings);
  return !isReturned(attribute, siblings) || writeOnly === true || versionOf !== undefined;
}

/** This function leaves out the optional attributes that an import cannot learn. */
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

/** Some rule may take these texts for the same value. The caller keeps those that its rules do. */
function otherSpellings(text: string, type: ScalarType, scope: RuleScope): string[] {
  return [
    canonicalText(type, text, scope),
    ...spellingsOf(text),
    ...(type.kind === "string" ? (type.enum ?? []) : []),
  ];
}

function flattened(rules: readonly Rule[] = []): Rule[] {
  return rules.flatMap((rule) => (rule.kind === "when" ? flattened(rule.then) : [rule]));
}

/** Each pair of valid texts is equal by the type's rules, and would differ without its claims. */
function claimedPairs(text: string, type: ScalarType, scope: RuleScope): [string, string][] {
  const rules = flattened(type.normalize);
  const notations = rules.filter(
    (one) => !CLAIMS.includes(one.kind === "plain" ? one.name : one.kind),
  );
  if (notations.length === rules.length || type.kind !== "string") return [];
  const aliases = rules.flatMap((one) => (one.kind === "aliases" ? Object.entries(one.words) : []));
  const spaced = [`${text} a`, `${text}  a`] as [string, string];
  const others = [text.toUpperCase(), text.toLowerCase(), ` ${text}`, `${text}2`, `${text}/`];
  const isEqual = (by: ScalarType, [left, right]: [string, string]): boolean =>
    canonicalText(by, left, scope) === canonicalText(by, right, scope);
  return [...aliases, ...others.map((other): [string, string] => [text, other]), spaced].filter(
    (pair) =>
      isEqual(type, pair) &&
      !isEqual({ ...type, normalize: notations }, pair) &&
      pair.every((one) => brokenConstraint(type, one, scope) === undefined),
  );
}
