import type { Path } from "../../definition/json.js";
import { own } from "../../definition/records.js";
import type { Json } from "../values/json.js";
import { isList, isObject } from "../values/value.js";

/** A name applied to an array applies to each element. Below a null, everything is null. */
export function jsonAt(json: Json | undefined, path: Path): Json | undefined {
  const [step, ...rest] = path;
  if (step === undefined || json === undefined || json === null) return json;
  if (isList(json)) {
    if (typeof step === "number") return jsonAt(json[step], rest);
    return json.map((element) => jsonAt(element, path) ?? null);
  }
  return isObject(json) ? jsonAt(own<Json>(json, String(step)), rest) : undefined;
}

/** The copy has `value` at the path. Objects and one-element arrays on the way are made. */
export function withJsonAt(json: Json | undefined, path: Path, value: Json): Json {
  const [step, ...rest] = path;
  if (step === undefined) return value;
  if (typeof step === "number") {
    const elements = [...(isList(json) ? json : [])];
    elements[step] = withJsonAt(elements[step], rest, value);
    return elements;
  }
  const object = isObject(json) ? (json as Readonly<Record<string, Json>>) : {};
  return { ...object, [step]: withJsonAt(own(object, step), rest, value) };
}
