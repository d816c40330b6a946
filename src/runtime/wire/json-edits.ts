import { mapRecord, own } from "../../definition/records.js";
import { sameDocument } from "../values/documents.js";
import { canonicalJson, type Json } from "../values/json.js";
import { entriesOf, isList, isObject, member } from "../values/value.js";

// These functions on a request's body go down through objects, and take an array as one value.

function nonEmpty(object: Record<string, Json>): Json | undefined {
  return Object.keys(object).length > 0 ? object : undefined;
}

export function partOfObject(json: Json | undefined, key: string): Json | undefined {
  return isObject(json) ? own(json, key) : undefined;
}

export function isZeroJson(json: Json | undefined): boolean {
  if (isList(json)) return json.length === 0;
  if (isObject(json)) return Object.values(json).every(isZeroJson);
  return json === undefined || json === null || json === false || ["", "0"].includes(String(json));
}

/** The result is what `whole` holds at the places that `outline` has. */
export function project(whole: Json | undefined, outline: Json | undefined): Json | undefined {
  if (outline === undefined) return undefined;
  if (!isObject(whole) || !isObject(outline)) return whole;
  return mapRecord(outline, (inner, key) => project(partOfObject(whole, key), inner));
}

/** Where both have a value, the second wins. */
export function merged(first: Json | undefined, second: Json): Json;
export function merged(first: Json | undefined, second: Json | undefined): Json | undefined;
export function merged(first: Json | undefined, second: Json | undefined): Json | undefined {
  if (second === undefined) return first;
  if (!isObject(first) || !isObject(second)) return second;
  return mapRecord({ ...first, ...second }, (_, key) =>
    merged(partOfObject(first, key), partOfObject(second, key)),
  );
}

/** Each key that `before` has and `after` lacks gets a null. With none, the result is undefined. */
export function removals(before: Json | undefined, after: Json | undefined): Json | undefined {
  if (!isObject(before) || !isObject(after)) return undefined;
  return nonEmpty(
    mapRecord(before, (old, key) => {
      const now = partOfObject(after, key);
      if (now !== undefined) return removals(old, now);
      return old === null ? undefined : null;
    }),
  );
}

/** A value remains if a place that `nulls` names still has what it had `before`. */
export function anyRemains(
  nulls: Json | undefined,
  before: Json | undefined,
  now: Json | undefined,
): boolean {
  if (!isObject(nulls))
    return nulls === null && now !== undefined && !isZeroJson(before) && sameDocument(before, now);
  return Object.entries(nulls).some(([key, inner]) =>
    anyRemains(inner, partOfObject(before, key), partOfObject(now, key)),
  );
}

/** A value is lost if `before` holds it outside `known`, and `now` does not. */
export function lost(
  before: Json | undefined,
  known: Json | undefined,
  now: Json | undefined,
): Json | undefined {
  if (known === undefined && !isZeroJson(before) && isZeroJson(now)) return before;
  if (!isObject(before) || (known !== undefined && !isObject(known))) return undefined;
  return nonEmpty(
    mapRecord(before, (old, key) => lost(old, partOfObject(known, key), partOfObject(now, key))),
  );
}

/** The JSON Patch (RFC 6902) does to `before` what the merge patch `merge` would. */
export function jsonPatch(before: Json | undefined, merge: Json | undefined, at = ""): Json[] {
  return entriesOf(merge).flatMap(([key, part]): Json[] => {
    const path = `${at}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`;
    const [old, value] = [(member(before, key) ?? null) as Json, part as Json];
    if (value === null) return old === null ? [] : [{ op: "remove", path }];
    if (old === null) return [{ op: "add", path, value }];
    if (isObject(old) && isObject(value)) return jsonPatch(old, value, path);
    return canonicalJson(old) === canonicalJson(value) ? [] : [{ op: "replace", path, value }];
  });
}
