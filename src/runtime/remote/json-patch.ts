import { canonicalJson, type Json } from "../values/json.js";
import { entriesOf, isObject, member } from "../values/value.js";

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
