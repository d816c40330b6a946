import { isScalarType } from "../../definition/attribute-facts.js";
import type { Attributes, ScalarType, Type } from "../../definition/attribute.js";
import type { Rule, WhenRule } from "../../definition/rule.js";
import { Decimal } from "./decimal.js";
import { canonicalJson, tryParseJson } from "./json.js";
import { applyRules, type UnconditionalRule } from "./rules/apply-rules.js";
import { isList, isObject, isScalar, member, type Scalar, UNKNOWN, type Value } from "./value.js";

/** `when` rules look their fields up in the objects around a value, innermost first. */
export type RuleScope = EnclosingObject | undefined;

interface EnclosingObject {
  readonly attributes: Attributes;
  /** The values are versions of one object. The first that has a field decides. */
  readonly values: readonly (Value | undefined)[];
  readonly outer: RuleScope;
}

export function enter(
  outer: RuleScope,
  attributes: Attributes,
  ...values: (Value | undefined)[]
): RuleScope {
  return { attributes, values, outer };
}

function fieldIsOneOf(scope: RuleScope, wire: string, words: readonly string[]): boolean {
  if (!scope) return false;
  const field = Object.entries(scope.attributes).find(([name, one]) => (one.wire ?? name) === wire);
  if (!field) return fieldIsOneOf(scope.outer, wire, words);
  const [name, { type }] = field;
  const value = scope.values.map((object) => member(object, name) ?? null).find((v) => v !== null);
  if (!isScalar(value) || !isScalarType(type)) return false;
  return words.some((word) => sameScalar(type, value, word, undefined));
}

function applies({ fields }: WhenRule, scope: RuleScope): boolean {
  return Object.entries(fields).every(([wire, words]) => fieldIsOneOf(scope, wire, words));
}

function activeRules(rules: readonly Rule[] = [], scope?: RuleScope): readonly UnconditionalRule[] {
  // Every comparison comes through here, and `flatMap` is slow.
  if (rules.every((rule) => rule.kind !== "when")) return rules;
  return rules.flatMap((rule) => {
    if (rule.kind !== "when") return [rule];
    return applies(rule, scope) ? activeRules(rule.then, scope) : [];
  });
}

export function dependsOnSiblings(type: Type): boolean {
  return type.normalize?.some(({ kind }) => kind === "when") ?? false;
}

/** Some APIs want a special word to clear a field. */
export function unsetWord(type: Type, scope: RuleScope): string | undefined {
  return activeRules(type.normalize, scope).find((rule) => rule.kind === "unset")?.word;
}

/** All equal texts have one canonical spelling. It is NFC, as the engines hold text. */
export function canonicalText(type: ScalarType, value: Scalar, scope: RuleScope): string {
  let text = String(value).normalize("NFC");
  const document = type.kind === "json" ? tryParseJson(text) : undefined;
  if (document !== undefined) text = canonicalJson(document);
  return applyRules(activeRules(type.normalize, scope), text);
}

export function sameScalar(
  type: ScalarType,
  left: Scalar,
  right: Scalar,
  scope: RuleScope,
): boolean {
  return left === right || canonicalText(type, left, scope) === canonicalText(type, right, scope);
}

const EMPTY_DOCUMENTS = new Set(["null", '""', "[]", "{}"]);

/** Null, `""`, `[]` and `{}` are empty, and so is an object that holds nothing else. */
export function isEmpty(type: Type, value: Value | undefined, scope: RuleScope): boolean {
  if (value === null || value === undefined) return true;
  if (value === UNKNOWN) return false;
  if (isScalar(value)) {
    if (!isScalarType(type)) return false;
    const text = canonicalText(type, value, scope);
    return text === "" || (type.kind === "json" && EMPTY_DOCUMENTS.has(text));
  }
  if (isList(value)) return value.length === 0;
  if (type.kind !== "object") return Object.keys(value).length === 0;
  return Object.entries(type.attributes).every(([name, attribute]) =>
    isEmpty(attribute.type, member(value, name), scope),
  );
}

/** A server that leaves zero values out of its replies would leave such a value out. */
export function isZero(type: Type, value: Value | undefined, scope: RuleScope): boolean {
  if (value instanceof Decimal) return value.toString() === "0";
  if (type.kind !== "object" || !isObject(value)) {
    return value === false || isEmpty(type, value, scope);
  }
  return Object.entries(type.attributes).every(([name, attribute]) =>
    isZero(attribute.type, member(value, name), scope),
  );
}

/** A value is blank if it is null, or equal to null by `empty` or `unset`. */
export function isBlank(type: Type, value: Value | undefined, scope: RuleScope): boolean {
  if (value === null || value === undefined) return true;
  const equatesNull = activeRules(type.normalize, scope).some(
    (rule) => rule.kind === "unset" || (rule.kind === "plain" && rule.name === "empty"),
  );
  return equatesNull && isEmpty(type, value, scope);
}
