import { isScalarType } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, ScalarType, Type } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import { mapRecord } from "../../definition/records.js";
import { coerceScalar } from "../values/coerce.js";
import { Decimal } from "../values/decimal.js";
import { enter, isEmpty, type RuleScope, unsetWord } from "../values/equality.js";
import { fromLiteral, type Json, parseJson } from "../values/json.js";
import {
  elementsOf,
  entriesOf,
  isObject,
  isScalar,
  member,
  type Scalar,
  UNKNOWN,
  type Value,
} from "../values/value.js";
import { withJsonAt } from "./json-path.js";

export interface EncodeOptions {
  readonly purpose: "create" | "update";
  /** The value is sent in full, as a new object, a whole update and each element of a list are. */
  readonly isWhole?: boolean;
}

interface EncodeNode extends EncodeOptions {
  readonly scope: RuleScope;
  /** These paths lead to the keys of the enclosing element, which are sent even if computed. */
  readonly keys: readonly (readonly string[])[];
}

/** A result of undefined leaves the value out of the request. */
export function encodeValue(type: Type, value: Value, options: EncodeOptions): Json | undefined {
  return encode(type, value, { ...options, scope: undefined, keys: [] });
}

export function isSent(attribute: Attribute, purpose: EncodeOptions["purpose"]): boolean {
  if (attribute.wire === false) return false;
  return attribute.sentOn ? attribute.sentOn === purpose : attribute.mode !== "computed";
}

function encode(type: Type, value: Value, node: EncodeNode): Json | undefined {
  if (value === UNKNOWN) return undefined;
  const word = unsetWord(type, node.scope);
  if (word !== undefined && isEmpty(type, value, node.scope)) {
    if (node.purpose === "create") return undefined;
    return (isScalarType(type) ? coerceScalar(type, word) : undefined) ?? word;
  }
  if (value === null) return null;
  if (isScalarType(type)) return isScalar(value) ? encodeScalar(type, value) : undefined;
  if (type.kind === "object") return encodeObject(type.attributes, value, node);
  if (type.kind === "list") {
    const keys = (type.identity?.keys ?? []).map((key) => key.split("."));
    return elementsOf(value)
      .map((element) => encode(type.element, element, { ...node, keys, isWhole: true }))
      .filter((element) => element !== undefined);
  }
  return mapRecord(Object.fromEntries(entriesOf(value)), (entry) =>
    encode(type.element, entry, { ...node, keys: [] }),
  );
}

function encodeScalar(type: ScalarType, value: Scalar): Json {
  if (type.kind === "json") return parseJson(String(value));
  if (type.sentAs) return coerceScalar({ kind: type.sentAs }, value) ?? value;
  const isWhole =
    type.kind === "string" && type.intOrString && /^(0|-?[1-9]\d*)$/.test(String(value));
  return isWhole ? Decimal.from(String(value)) : value;
}

function encodeObject(attributes: Attributes, object: Value, node: EncodeNode): Json {
  const scope = enter(node.scope, attributes, object);
  const fields: [string, Json][] = [];
  const deeper: [Path, Json][] = [];
  for (const [name, attribute] of Object.entries(attributes)) {
    if (attribute.constant !== undefined && isSent(attribute, node.purpose)) {
      fields.push([attribute.wire || name, fromLiteral(attribute.constant)]);
      continue;
    }
    const given = member(object, name);
    const value = given === undefined && attribute.nullIfOmitted && node.isWhole ? null : given;
    if (attribute.variant && value === null) continue;
    const keys = node.keys.filter(([first]) => first === name).map((path) => path.slice(1));
    const isKey = keys.length > 0 && attribute.wire !== false;
    if (value === undefined || !(isKey || isSent(attribute, node.purpose))) continue;
    const json = encode(attribute.type, value, { ...node, scope, keys });
    if (json === undefined) continue;
    const path =
      (node.purpose === "update" ? attribute.updatePath : undefined) ?? attribute.wirePath;
    if (path?.length === 0) {
      fields.push(...(entriesOf(json) as [string, Json][]));
      continue;
    }
    if (path) {
      deeper.push([path, json]);
      continue;
    }
    if (!(attribute.inline ?? attribute.variant)) {
      fields.push([attribute.wire || name, json]);
      continue;
    }
    if (!isObject(json)) return json;
    const { field, values = [] } = attribute.variant?.discriminator ?? {};
    const isTold = !attribute.variant?.fixed || node.purpose === "create";
    if (isTold && field !== undefined && values[0] !== undefined)
      fields.unshift([field, values[0]]);
    fields.push(...Object.entries(json));
  }
  return deeper.reduce<Json>(
    (body, [path, json]) => withJsonAt(body, path, json),
    Object.fromEntries(fields),
  );
}
