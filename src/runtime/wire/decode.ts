import {
  canBeNullElement,
  hasInline,
  isScalarType,
  isWritable,
} from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, Type } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import { mapRecord } from "../../definition/records.js";
import { coerceScalar } from "../values/coerce.js";
import { canonicalText } from "../values/equality.js";
import { canonicalJson, type Json } from "../values/json.js";
import { isList, isObject, isScalar, type ObjectValue, type Value } from "../values/value.js";
import { jsonAt } from "./json-path.js";
import { likeliestVariants } from "./variants.js";

/** A listener is told of each value in a reply that has another type than the spec says. */
export type MisfitListener = (path: Path) => void;

interface DecodeNode {
  readonly path: Path;
  readonly onMisfit: MisfitListener | undefined;
}

/** A reply takes the state's shape. What it lacks, or holds in an unusable type, is left out. */
export function decodeObject(
  attributes: Attributes,
  json: Json,
  onMisfit?: MisfitListener,
): ObjectValue {
  return decodeMembers(attributes, json, { path: [], onMisfit });
}

/** The result is undefined where the JSON has another type. */
export function decodeValue(type: Type, json: Json): Value | undefined {
  return decode(type, json, { path: [], onMisfit: undefined });
}

function decode(type: Type, json: Json, node: DecodeNode): Value | undefined {
  if (json === null) return null;
  const value = convert(type, json, node);
  if (value !== undefined) return value;
  // Servers that keep everything as text, or have one type for lists and maps, mean "nothing".
  if (json === "") return null;
  if (isList(json) && json.length === 0 && !isScalarType(type)) return {};
  node.onMisfit?.(node.path);
  return undefined;
}

function decodeElement(type: Type, json: Json, node: DecodeNode): Value | undefined {
  const value = decode(type, json, node);
  return (value ?? null) === null && !canBeNullElement(type) ? {} : value;
}

function convert(type: Type, json: NonNullable<Json>, node: DecodeNode): Value | undefined {
  const below = (step: string | number): DecodeNode => ({ ...node, path: [...node.path, step] });
  if (type.kind === "json") return canonicalJson(json);
  if (isScalarType(type)) {
    // A rule may know a number in another spelling, as `duration` knows 3600 in "1h".
    if (isScalar(json)) {
      return coerceScalar(type, json) ?? coerceScalar(type, canonicalText(type, json, undefined));
    }
    return type.kind === "string" ? canonicalJson(json) : undefined;
  }
  if (type.kind === "list") {
    if (!isList(json)) return undefined;
    return json.map((one, index) => decodeElement(type.element, one, below(index)) ?? null);
  }
  if (type.kind === "map") {
    if (!isObject(json)) return undefined;
    const entries = mapRecord(json, (one, key) => decodeElement(type.element, one, below(key)));
    // The engines hold keys as NFC.
    return Object.fromEntries(Object.entries(entries).map(([key, one]) => [key.normalize(), one]));
  }
  const isTaken = isObject(json) || hasInline(type.attributes);
  return isTaken ? decodeMembers(type.attributes, json, node) : undefined;
}

function sourceOf(name: string, attribute: Attribute, json: Json): Json | undefined {
  if (attribute.readFrom) return jsonAt(json, attribute.readFrom);
  if (attribute.inline ?? attribute.variant) return json;
  const isInReplies =
    attribute.wire !== false &&
    attribute.digestOf === undefined &&
    !attribute.importId &&
    (attribute.returned !== false || !isWritable(attribute));
  return isInReplies && isObject(json)
    ? jsonAt(json, attribute.wirePath ?? [attribute.wire ?? name])
    : undefined;
}

function decodeMembers(attributes: Attributes, json: Json, node: DecodeNode): ObjectValue {
  const variants = likeliestVariants(attributes, json);
  return mapRecord(attributes, (attribute, name) => {
    if (attribute.variant && !variants.has(name)) return variants.size > 0 ? null : undefined;
    const source = sourceOf(name, attribute, json);
    if (source === undefined) return undefined;
    const plain = attribute.readEncoding ? fromBase64(source) : source;
    return decode(attribute.type, plain, { ...node, path: [...node.path, name] });
  });
}

function fromBase64(json: Json): Json {
  if (isList(json)) return json.map(fromBase64);
  if (isObject(json)) return mapRecord(json, fromBase64);
  return typeof json === "string" ? Buffer.from(json, "base64").toString() : json;
}
