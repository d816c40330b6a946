import { isScalarType } from "../../definition/attribute-facts.js";
import type { ScalarType, Type } from "../../definition/attribute.js";
import { mapRecord } from "../../definition/records.js";
import {
  canonicalText,
  isBlank,
  isList,
  isObject,
  isScalar,
  type Json,
  type RuleScope,
  unsetWord,
} from "../../runtime/values/index.js";
import { fitsText } from "../sandbox/values.js";
import { Refusal } from "./exchange.js";
import { fieldsOf, replacedAt, scopeOf } from "./fields.js";

/**
 * The server keeps a written value in the normal form of its `x-normalize` rules. The result is
 * undefined where a rule makes it the same as no value.
 */
export function respelt(type: Type, json: Json, scope?: RuleScope): Json | undefined {
  if (json === null) return null;
  if (isScalarType(type)) return isScalar(json) ? respeltScalar(type, json, scope) : json;
  if (type.kind === "object") {
    const fields = fieldsOf(type.attributes, json);
    const inner = scopeOf(scope, type.attributes, fields);
    return fields.reduce<Json>((object, { attribute, path, value }) => {
      const kept = value === undefined ? value : respelt(attribute.type, value, inner);
      return kept === value ? object : replacedAt(object, path, kept);
    }, json);
  }
  if (isBlank(type, json, scope)) return undefined;
  const element = (one: Json): Json => respelt(type.element, one, scope) ?? one;
  if (isList(json)) return json.map(element);
  return isObject(json) ? mapRecord(json, element) : json;
}

function respeltScalar(type: ScalarType, value: Json & {}, scope: RuleScope): Json | undefined {
  if (!type.normalize) return value;
  if (isBlank(type, value, scope)) return undefined;
  if (type.kind !== "string" || typeof value !== "string") return value;
  const normal = canonicalText(type, value, scope);
  const listed = type.enum?.find((word) => canonicalText(type, word, scope) === normal);
  return listed ?? (fitsText(type, normal) ? normal : value);
}

/** A field that is cleared with a word does not take `""`. */
export function refuseEmptyTexts(type: Type, json: Json | undefined, scope?: RuleScope): void {
  if (type.kind === "list" && isList(json)) {
    for (const one of json) refuseEmptyTexts(type.element, one, scope);
  }
  if (type.kind !== "object" || !isObject(json)) return;
  const fields = fieldsOf(type.attributes, json);
  const inner = scopeOf(scope, type.attributes, fields);
  for (const { attribute, path, value } of fields) {
    const word = unsetWord(attribute.type, inner);
    if (word !== undefined && word !== "" && value === "") {
      throw new Refusal(422, `${path.join(".")} cannot be empty. ${word} clears it.`);
    }
    refuseEmptyTexts(attribute.type, value, inner);
  }
}
