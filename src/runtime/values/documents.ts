import { own } from "../../definition/records.js";
import { canonicalJson, type Json, tryParseJson } from "./json.js";
import { isMask, type Secrecy } from "./secrecy.js";
import { isList, isObject, type Value } from "./value.js";

/** A `json` attribute holds its document as text. */
export function documentOf(value: Value | undefined): Json | undefined {
  return typeof value === "string" ? tryParseJson(value) : undefined;
}

/** The parts are an object's members, or an array's elements under their indexes. */
export function partsOfDocument(json: Json | undefined): [string, Json][] {
  return isList(json) || isObject(json) ? Object.entries(json) : [];
}

export function partOfDocument(json: Json | undefined, key: string): Json | undefined {
  if (isList(json)) return json[Number(key)];
  return isObject(json) ? own(json, key) : undefined;
}

/** Parts can be compared if both documents are objects, or arrays of one length. */
export function areAlikeInShape(one: Json | undefined, other: Json | undefined): boolean {
  if (isList(one)) return isList(other) && one.length === other.length;
  return isObject(one) && isObject(other);
}

export function sameDocument(one: Json | undefined, other: Json | undefined): boolean {
  if (one === undefined || other === undefined) return one === other;
  return canonicalJson(one).normalize() === canonicalJson(other).normalize();
}

/** `whole` covers `part` if it holds each of its keys, with the value or a mask for it. */
export function coversDocument(
  part: Json | undefined,
  whole: Json | undefined,
  secrecy: Secrecy,
): boolean {
  if (!areAlikeInShape(part, whole)) return isMask(secrecy, whole) || sameDocument(part, whole);
  return partsOfDocument(part).every(([key, one]) =>
    coversDocument(one, partOfDocument(whole, key), secrecy),
  );
}
