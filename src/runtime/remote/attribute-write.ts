import { hasAttribute, isScalarType } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, ListType, Type } from "../../definition/attribute.js";
import type { Literal } from "../../definition/json.js";
import { type AttributeWrite, hasValueInUrl, type Operation } from "../../definition/operation.js";
import { own, pick } from "../../definition/records.js";
import { toFlatText } from "../values/flat-text.js";
import { fingerprint } from "../values/fingerprint.js";
import { fromLiteral, type Json, type JsonObject } from "../values/json.js";
import { matchElements } from "../values/matching.js";
import { at, unpaired } from "../values/pairing.js";
import { secrecyOf } from "../values/secrecy.js";
import {
  elementsOf,
  isObject,
  isScalar,
  type ObjectValue,
  type Value,
  valueAt,
  withValueAt,
} from "../values/value.js";
import { encodeValue } from "../wire/encode.js";
import { withJsonAt } from "../wire/json-path.js";

/** The value goes in the body as `json`, in the URL as `text`, or nowhere. */
export interface OwnWriteRequest {
  readonly operation: Operation;
  readonly json?: Json | undefined;
  readonly text?: string | undefined;
}

type Versions = Readonly<Record<"desired" | "fresh" | "prior", Value | undefined>>;

/** These requests, in this order, bring an attribute from its fresh value to the desired one. */
export function attributeRequests(
  type: Type,
  write: AttributeWrite,
  versions: Versions,
): OwnWriteRequest[] {
  const { operation, opposite } = write;
  const { desired, fresh } = versions;
  if (desired === undefined) return [];
  if (opposite && type.kind === "list") {
    const { added, removed } = differences(type, versions);
    // With the additions first, a list that must not be empty never is.
    return [...forElements(type, operation, added), ...forElements(type, opposite, removed)];
  }
  if (opposite) {
    const isOn = desired === true;
    return isOn === fresh ? [] : [{ operation: isOn ? operation : opposite }];
  }
  if (hasValueInUrl(operation)) {
    const text = toFlatText(desired);
    // No URL can say that a value is to be cleared.
    return !text || desired === fresh ? [] : [{ operation, text }];
  }
  const json = attributeWriteBody(type, write, desired, fresh);
  return json === undefined ? [] : [{ operation, json }];
}

/**
 * The other fields that a write takes go as desired or as read, so that no write undoes another.
 * A secret goes only as desired, since a read may have given its mask.
 * Scalars are given in `at`, to fill in `fieldsFrom`. Any other value joins the body.
 */
export function withCompanions(
  attributes: Attributes,
  given: OwnWriteRequest,
  desired: ObjectValue,
  fresh: ObjectValue,
): OwnWriteRequest & { readonly at: ObjectValue } {
  const { fieldsFrom: all, requestEnvelope = [] } = given.operation;
  if (!all) return { ...given, at: {} };
  const values = { ...fresh, ...desired };
  const fieldsFrom = pick(
    all,
    (_, name) => own(desired, name) !== undefined || !mayBeMasked(own(attributes, name)),
  );
  const request = { ...given, operation: { ...given.operation, fieldsFrom } };
  const at = pick(values, (name, one) => Object.values(fieldsFrom).includes(name) && isScalar(one));
  const compound = Object.entries(fieldsFrom).flatMap(([path, name]) => {
    const type = own(attributes, name)?.type;
    return type && !isScalarType(type) ? [{ path, name, type }] : [];
  });
  if (compound.length === 0 || request.json === undefined) return { ...request, at };
  let json = withJsonAt(undefined, requestEnvelope, request.json);
  for (const { path, name, type } of compound) {
    const part = encodeValue(type, own(values, name) ?? null, { purpose: "update" }) ?? null;
    if (part !== null) json = withJsonAt(json, path.split("."), part);
  }
  const scalars = pick(fieldsFrom, (key) => !compound.some(({ path }) => path === key));
  return {
    operation: { ...request.operation, requestEnvelope: [], fieldsFrom: scalars },
    json,
    at,
  };
}

function mayBeMasked(attribute: Attribute | undefined): boolean {
  const isMasked = (one: Attribute): boolean => secrecyOf(one).masked;
  return !!attribute && (isMasked(attribute) || hasAttribute(attribute.type, isMasked));
}

/** An element that came after the plan was made is not the plan's to remove. */
function differences(type: ListType, versions: Versions): Record<"added" | "removed", Value[]> {
  const byPrint = (list: Value | undefined): Map<string, Value> =>
    new Map(elementsOf(list).map((one) => [fingerprint(type.element, one, undefined), one]));
  const desired = byPrint(versions.desired);
  const fresh = byPrint(versions.fresh);
  const prior = byPrint(versions.prior);
  const those = (all: Map<string, Value>, test: (print: string) => boolean): Value[] =>
    [...all].filter(([print]) => test(print)).map(([, one]): Value => one);
  return {
    added: those(desired, (print) => !fresh.has(print)),
    removed: those(fresh, (print) => prior.has(print) && !desired.has(print)),
  };
}

function forElements(type: ListType, given: Operation, elements: Value[]): OwnWriteRequest[] {
  // An element that is posted twice may be there twice.
  const operation = { idempotent: given.method !== "POST", ...given };
  if (hasValueInUrl(operation))
    return elements.map((one) => ({ operation, text: toFlatText(one) }));
  const all = elementsOf(encodeValue(type, elements, { purpose: "update" })) as readonly Json[];
  if (operation.each) return all.map((json) => ({ operation, json }));
  return all.length > 0 ? [{ operation, json: all }] : [];
}

/** The body is for an attribute's own write. It is undefined if there is nothing to send. */
export function attributeWriteBody(
  type: Type,
  { elements: markers }: AttributeWrite,
  desired: Value | undefined,
  fresh: Value | undefined,
): Json | undefined {
  if (desired === undefined) return undefined;
  if (!markers || type.kind !== "list") return encodeValue(type, desired, { purpose: "update" });

  const [wanted, held] = [elementsOf(desired), elementsOf(fresh)];
  const pairs = matchElements(type, wanted, held, { scope: undefined, reply: true });
  const print = (element: Value | undefined): string =>
    fingerprint(type.element, element, undefined);
  const upserts = wanted.filter((one, index) => print(one) !== print(at(held, pairs[index])));
  const removals = unpaired(pairs, held.length).map((index) => keysOnly(type, held[index] ?? null));
  const edits = [
    ...marked(type, removals, markers.remove),
    ...marked(type, upserts, markers.upsert),
  ];
  return edits.length > 0 ? edits : undefined;
}

function keysOnly({ identity }: ListType, element: Value): Value {
  const paths = (identity?.keys ?? []).map((key) => key.split("."));
  if (paths.length === 0) return element;
  return paths.reduce((keys, path) => withValueAt(keys, path, valueAt(element, path) ?? null), {});
}

function marked(type: ListType, elements: readonly Value[], marker: Literal): Json[] {
  const encoded = elementsOf(encodeValue(type, elements, { purpose: "update" })) as readonly Json[];
  const fields = fromLiteral(marker) as JsonObject;
  return encoded.map((one) => (isObject(one) ? { ...one, ...fields } : one));
}
