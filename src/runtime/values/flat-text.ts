import { isScalarType } from "../../definition/attribute-facts.js";
import type { Type } from "../../definition/attribute.js";
import { own } from "../../definition/records.js";
import { coerceScalar } from "./coerce.js";
import { entriesOf, hasUnknown, isList, isScalar, type Value } from "./value.js";

// A parameter may be a list or an object of scalars. As one text it is `a,b` or `key=a,other=b`.

const escape = (text: Value): string =>
  isScalar(text) ? String(text).replace(/[,=]|%(?=2C|3D|25)/gi, encodeURIComponent) : "";

/** The result is undefined for a value that is null or not wholly known. */
export function toFlatText(value: Value | undefined): string | undefined {
  if (value === undefined || value === null || hasUnknown(value)) return undefined;
  if (isScalar(value)) return String(value);
  if (isList(value)) return value.filter(isScalar).map(escape).join(",");
  const members = entriesOf(value).filter(([, one]) => isScalar(one));
  return members
    .map((pair) => pair.map(escape).join("="))
    .sort()
    .join(",");
}

/** The result is undefined if the text is no value of the type. */
export function fromFlatText(type: Type, text: string): Value | undefined {
  if (isScalarType(type)) return coerceScalar(type, text);
  const parts = (text === "" ? [] : text.split(type.kind === "list" ? "," : /[,=]/)).map((part) =>
    part.replace(/%2C|%3D|%25/gi, decodeURIComponent),
  );
  const scalar = (of: Type | undefined, part: string | undefined): Value | undefined =>
    of && isScalarType(of) && part !== undefined ? coerceScalar(of, part) : undefined;
  if (type.kind === "list") {
    const elements = parts.map((part) => scalar(type.element, part));
    return elements.every((one) => one !== undefined) ? elements : undefined;
  }
  const members: [string, Value][] = [];
  for (const [index, key] of parts.entries()) {
    if (index % 2) continue;
    const of = type.kind === "map" ? type.element : own(type.attributes, key)?.type;
    const value = scalar(of, parts[index + 1]);
    if (value === undefined) return undefined;
    members.push([key, value]);
  }
  return Object.fromEntries(members);
}
