import { isScalarType, replyFields } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, Type } from "../../definition/attribute.js";
import { mapRecord, pick } from "../../definition/records.js";
import { documentOf, partOfDocument } from "../values/documents.js";
import type { Json, JsonObject } from "../values/json.js";
import { matchElements } from "../values/matching.js";
import { at } from "../values/pairing.js";
import { isMask, OPEN, type Secrecy, secrecyOf } from "../values/secrecy.js";
import { elementsOf, entriesOf, isList, isObject, isSet } from "../values/value.js";
import { isSent } from "./encode.js";
import { partOfObject } from "./json-edits.js";
import { membersAt, type UpdateValues } from "./selection.js";

/** An update's body is made from these versions of one value. */
export interface BodySources extends UpdateValues {
  /** The fresh value is this, decoded. */
  readonly raw: Json | undefined;
}

interface MergeNode extends BodySources, Secrecy {
  /** Of the fields that no attribute holds, these are left out. True means all. */
  readonly omit?: readonly string[] | true | undefined;
}

/**
 * An encoded update gets back from the reply all that the attributes cannot hold: fields, variants
 * and types that the spec lacks. It holds no mask that was only read.
 */
export function overReply(
  attributes: Attributes,
  encoded: Json,
  layers: BodySources,
  omit: MergeNode["omit"],
): Json {
  return overObject(attributes, encoded, { ...layers, ...OPEN, omit });
}

function over(type: Type, encoded: Json, node: MergeNode): Json | undefined {
  const { desired, authored, fresh, raw } = node;
  if (type.kind === "json") return withoutMasks(encoded, documentOf(authored), node);
  if (isScalarType(type)) {
    if (authored === undefined && desired === fresh && isMask(node, encoded)) return undefined;
    // Anything can be read as text, so text that is as it was read may not have been text.
    const isAsRead = type.kind === "string" && desired === fresh && encoded === desired;
    return isAsRead && raw !== undefined && raw !== null ? raw : encoded;
  }
  if (type.kind === "object") return overObject(type.attributes, encoded, node);
  const outer = { ...node, omit: node.omit === true || undefined };
  if (type.kind === "map") {
    if (!isObject(encoded)) return encoded;
    return mapRecord(encoded, (one, key) => over(type.element, one, memberNode(outer, key, key)));
  }
  if (!isList(encoded)) return encoded;
  const [wanted, held] = [elementsOf(desired), elementsOf(fresh)];
  const options = { scope: undefined, reply: true, edits: true, inherits: true };
  const pairs =
    authored === undefined && wanted.length === held.length
      ? [...held.keys()]
      : matchElements(type, wanted, held, options);
  return encoded.map((element, index) => {
    const old = at(elementsOf(raw), pairs[index]) as Json | undefined;
    const inner: MergeNode = {
      ...outer,
      desired: wanted[index],
      authored: elementsOf(authored)[index],
      fresh: at(held, pairs[index]),
      raw: old,
    };
    // An element of another type than the spec's is read as null.
    if (element === null) return inner.authored === undefined ? (old ?? null) : null;
    return over(type.element, element, inner) ?? element;
  });
}

function withoutMasks(json: Json, authored: Json | undefined, secrecy: Secrecy): Json | undefined {
  const inner = (part: Json, key: string): Json | undefined =>
    withoutMasks(part, partOfDocument(authored, key), secrecy);
  if (isList(json)) return json.map((part, index) => inner(part, String(index)) ?? part);
  if (isObject(json)) return mapRecord(json, inner);
  return authored === undefined && isMask(secrecy, json) ? undefined : json;
}

function overObject(attributes: Attributes, encoded: Json, node: MergeNode): Json {
  const { desired, fresh, raw } = node;

  const inline = Object.entries(attributes).filter(([, one]) => one.inline ?? one.variant);
  const chosen = inline.filter(([name]) => isSet(desired, name));
  const isSwitched = chosen.some(([name, { variant }]) => variant && !isSet(fresh, name));

  // An object that is cleared keeps nothing.
  const wasSet = Object.entries(attributes).some(
    ([name, one]) => !one.sensitive && isSet(fresh, name),
  );
  if (wasSet && node.authored === undefined && entriesOf(desired).length === 0) return encoded;

  let body = encoded;
  for (const [name, attribute] of chosen) {
    const inner = { ...memberNode(node, name, name), ...secrecyOf(attribute, node) };
    const isFlat = attribute.type.kind === "object";
    const layers = { raw: isSwitched ? undefined : raw, omit: node.omit };
    const own = isFlat ? withoutFields(layers.raw, fieldsOf(attributes, [])) : layers.raw;
    body = over(attribute.type, body, { ...inner, ...layers, raw: own }) ?? body;
  }
  // A variant that the spec lacks need not be an object.
  if (!isObject(raw)) return inline.length > 0 && chosen.length === 0 ? (raw ?? body) : body;
  if (!isObject(body)) return body;

  const fields = new Map(Object.entries(body));
  for (const [name, attribute] of Object.entries(attributes)) {
    const wire = plainWire(name, attribute);
    if (wire === undefined || !isSent(attribute, "update")) continue;
    const inner = { ...memberNode(node, name, wire), ...secrecyOf(attribute, node) };
    const given = fields.get(wire);
    // A reply that is known to differ from the request is no guide to it.
    const isEchoed =
      !attribute.readFrom && attribute.returned !== false && !hasTwin(attributes, name, wire);
    const layers = {
      ...inner,
      raw: isEchoed ? inner.raw : undefined,
      omit: node.omit === true || undefined,
    };
    const isMisfit = given === undefined && inner.fresh === undefined && !inner.masked;
    const json =
      given === undefined
        ? isMisfit
          ? layers.raw
          : undefined
        : over(attribute.type, given, layers);
    if (json === undefined) fields.delete(wire);
    else fields.set(wire, json);
  }
  for (const [wire, members] of liftedOutOf(attributes)) {
    const omit = node.omit === true || undefined;
    const layers = { ...node, raw: partOfObject(raw, wire), omit };
    const json = overObject(members, fields.get(wire) ?? {}, layers);
    if (entriesOf(json).length > 0) fields.set(wire, json);
    else fields.delete(wire);
  }
  // The chosen variant has looked after the fields that are not the object's own.
  const unlisted = chosen.length > 0 ? {} : withoutFields(raw, fieldsOf(attributes, node.omit));
  const isKept = node.omit !== true || inline.length > 0;
  const kept = isKept ? withoutMasks(unlisted ?? {}, undefined, { ...OPEN, masked: true }) : {};
  return { ...(kept as JsonObject), ...Object.fromEntries(fields) };
}

/** An attribute has a plain field if requests and replies hold it right in the enclosing object. */
function plainWire(name: string, attribute: Attribute): string | undefined {
  const { wire = name, inline, variant, wirePath, updatePath, constant } = attribute;
  const isElsewhere = [inline, variant, wirePath, updatePath, constant].some(
    (one) => one !== undefined,
  );
  return wire === false || isElsewhere ? undefined : wire;
}

/** A field whose members were lifted has no attribute. It comes with those members, as it holds them. */
function liftedOutOf(attributes: Attributes): Map<string, Attributes> {
  const objects = new Map<string, Attributes>();
  for (const [name, { wirePath, readFrom, ...rest }] of Object.entries(attributes)) {
    if (wirePath?.length !== 2) continue;
    const [outer = "", wire] = wirePath.map(String);
    const inner = { ...rest, wire, readFrom: readFrom?.slice(1) };
    objects.set(outer, { ...objects.get(outer), [name]: inner });
  }
  if (objects.size === 0) return objects;
  for (const [name, one] of Object.entries(attributes)) objects.delete(plainWire(name, one) ?? "");
  return objects;
}

function hasTwin(attributes: Attributes, name: string, wire: string): boolean {
  return Object.entries(attributes).some(
    ([other, one]) => other !== name && (one.wire ?? other) === wire,
  );
}

/** The result names the reply's fields that attributes hold, except variants, and `omit`. */
function fieldsOf(attributes: Attributes, omit: MergeNode["omit"]): Set<unknown> {
  const held = Object.entries(attributes).flatMap(([name, one]) =>
    (one.inline ?? one.variant ?? one.importId) ? [] : replyFields([name, one]),
  );
  return new Set([...held, ...(omit === true ? [] : (omit ?? []))]);
}

function withoutFields(raw: Json | undefined, fields: ReadonlySet<unknown>): Json | undefined {
  return isObject(raw) ? pick(raw, (key) => !fields.has(key)) : raw;
}

function memberNode(node: MergeNode, name: string, wire: string): MergeNode {
  return { ...node, ...membersAt(node, name), raw: partOfObject(node.raw, wire) };
}
