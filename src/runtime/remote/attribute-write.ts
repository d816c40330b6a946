import type { ListType, Type } from "../../definition/attribute.js";
import type { Literal } from "../../definition/json.js";
import type { AttributeWrite } from "../../definition/operation.js";
import { fingerprint } from "../values/fingerprint.js";
import { fromLiteral, type Json, type JsonObject } from "../values/json.js";
import { matchElements } from "../values/matching.js";
import { at, unpaired } from "../values/pairing.js";
import { elementsOf, isObject, type Value, valueAt, withValueAt } from "../values/value.js";
import { encodeValue } from "../wire/encode.js";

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
