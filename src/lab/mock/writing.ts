import { jsonpatch, type JSONValue } from "json-p3";
import type { Attribute, Attributes, Type } from "../../definition/attribute.js";
import type { Literal } from "../../definition/json.js";
import type { AttributeWrite, Operation, Operations } from "../../definition/operation.js";
import { mapRecord, own } from "../../definition/records.js";
import { isSent, jsonAt, merged } from "../../runtime/api.js";
import {
  canonicalJson,
  fromLiteral,
  isList,
  isObject,
  type Json,
  member,
  toLiteral,
  tryParseJson,
} from "../../runtime/values/index.js";
import { isMergePatch } from "./contract.js";
import { type RoutedRequest, Refusal } from "./exchange.js";
import { fieldsOf, replacedAt, wirePathOf } from "./fields.js";
import { isForm } from "./read-body.js";
import { identityOf } from "./render.js";
import { respelt } from "./respell.js";
import { hasBrackets, hasValueInUrl, VALUE_PARAMETER } from "../../definition/operation.js";

export function objectIn({ requestEnvelope = [] }: Operation, body: Json | undefined): Json {
  return jsonAt(body, requestEnvelope) ?? {};
}

/** This function drops the fields that this kind of request does not set, such as computed ones. */
export function accepted(attributes: Attributes, json: Json, purpose: "create" | "update"): Json {
  const fields = fieldsOf(attributes, json);
  const isSet = ({ attribute }: (typeof fields)[number]): boolean => isSent(attribute, purpose);
  const set = new Set(fields.filter(isSet).map(({ path }) => path[0]));
  return fields
    .filter(({ path }) => path.length > 0 && !set.has(path[0]))
    .reduce((object, { path }) => replacedAt(object, path, undefined), json);
}

/** A PUT resets what it omits, and any other update keeps it. */
export function updated(
  attributes: Attributes,
  { update, send, writes }: Operations,
  held: Json,
  call: RoutedRequest,
): Json {
  if (!update) return held;
  if (update.jsonPatch) return patched(held, call.body);
  const given = accepted(attributes, objectIn(update, call.body), "update");
  if (isMergePatch(call) || (isForm(call) && hasBrackets(update) && update.method !== "PUT")) {
    return mergePatched(held, given, isForm(call));
  }
  if (!isObject(held) || !isObject(given)) return given;
  if (update.method !== "PUT" || send === "changed") {
    return merged(unwritable({ kind: "object", attributes }, held), { ...held, ...given });
  }
  const kept = mapRecord(attributes, (attribute, name): Attribute => {
    return own(writes, name) ? { ...attribute, sentOn: "never" } : attribute;
  });
  return merged(unwritable({ kind: "object", attributes: kept }, held), given);
}

/** The result holds the parts of an object that no update can touch. */
function unwritable(type: Type, held: Json): Json | undefined {
  if (type.kind !== "object" || !isObject(held)) return undefined;
  const parts = fieldsOf(type.attributes, held).flatMap(({ attribute, path, value }) => {
    if (value === undefined) return [];
    const part = isSent(attribute, "update") ? unwritable(attribute.type, value) : value;
    const { field } = attribute.variant?.fixed ? (attribute.variant.discriminator ?? {}) : {};
    const tag = field === undefined ? [] : [replacedAt({}, [field], jsonAt(held, [field]))];
    return [...tag, ...(part === undefined ? [] : [replacedAt({}, path, part)])];
  });
  return parts.length === 0 ? undefined : parts.reduce(merged);
}

/** The merge follows RFC 7396. In a form, an empty field removes a key below the top. */
function mergePatched(held: Json | undefined, patch: Json, isFromForm: boolean, depth = 0): Json {
  if (!isObject(patch)) return patch;
  if (isFromForm && depth > 0 && Object.keys(patch).length === 0) return {};
  const before = isObject(held) ? held : {};
  return mapRecord({ ...before, ...patch }, (value: Json, key) => {
    if (own(patch, key) === undefined) return value;
    if (value === null || (isFromForm && depth > 0 && value === "")) return undefined;
    return mergePatched(own(before, key), value, isFromForm, depth + 1);
  });
}

function patched(held: Json, patch: Json | undefined): Json {
  try {
    const edits = toLiteral(patch ?? []) as unknown as jsonpatch.OpObject[];
    return fromLiteral(jsonpatch.apply(edits, toLiteral(held) as JSONValue) as Literal);
  } catch {
    throw new Refusal(422, "The JSON Patch does not apply to the object.");
  }
}

/** A request to one of a write's operations gives this value, or these elements to add or remove. */
export function givenToOwnWrite(
  type: Type,
  { opposite }: AttributeWrite,
  operation: Operation,
  { body, parameters }: RoutedRequest,
): Json | undefined {
  if (opposite && type.kind !== "list") return operation !== opposite;
  if (!hasValueInUrl(operation)) {
    const given = jsonAt(body, operation.requestEnvelope ?? []);
    return operation.each && given !== undefined ? [given] : given;
  }
  const text = own(parameters, VALUE_PARAMETER);
  if (text === undefined) return undefined;
  const { kind } = type.kind === "list" ? type.element : type;
  const value = kind === "string" ? text : (tryParseJson(text) ?? text);
  return type.kind === "list" ? [value] : value;
}

/** A write also stores the other fields of the object that its body has. */
export function withCompanions(
  attributes: Attributes,
  { fieldsFrom = {} }: Operation,
  held: Json,
  { body }: RoutedRequest,
): Json {
  return Object.entries(fieldsFrom).reduce((object, [dotted, name]) => {
    const [attribute, given] = [own(attributes, name), jsonAt(body, dotted.split("."))];
    const path = attribute && isSent(attribute, "update") && wirePathOf(name, attribute);
    return path && given !== undefined ? replacedAt(object, path, given) : object;
  }, held);
}

/** The result is the value of an attribute after its own write operation. */
export function afterOwnWrite(
  type: Type,
  { elements: markers, opposite }: AttributeWrite,
  held: Json | undefined,
  given: Json,
  isOpposite: boolean,
): Json {
  if (type.kind !== "list" || !isList(given)) return given;
  if (opposite) {
    const textOf = (one: Json): string => canonicalJson(respelt(type.element, one) ?? one);
    const kept = (isList(held) ? held : []).filter(
      (one) => !given.map(textOf).includes(textOf(one)),
    );
    return isOpposite ? kept : [...kept, ...given];
  }
  if (!markers) return given;
  const keyOf = (one: Json): string => identityOf(type, respelt(type.element, one) ?? one);
  const byKey = new Map((isList(held) ? held : []).map((one) => [keyOf(one), one]));
  const marks = [...Object.keys(markers.upsert), ...Object.keys(markers.remove)];
  for (const edit of given) {
    const has = (marker: Readonly<Record<string, Literal>>): boolean =>
      Object.entries(marker).every(
        ([key, value]) =>
          canonicalJson((member(edit, key) ?? null) as Json) === canonicalJson(fromLiteral(value)),
      );
    const element = marks.reduce((one, key) => replacedAt(one, [key], undefined), edit);
    if (has(markers.remove)) byKey.delete(keyOf(element));
    else if (has(markers.upsert)) byKey.set(keyOf(element), element);
    else throw new Refusal(422, `Each element must say what to do with it, in ${marks[0] ?? ""}.`);
  }
  return [...byKey.values()];
}
