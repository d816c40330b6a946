import { parseTemplate } from "url-template";
import { delimiterOf, type Style } from "../../definition/style.js";
import { encodePairs } from "../http/query.js";
import type { QueryFormat } from "../http/types.js";
import { type Json, stringifyJson } from "../values/json.js";
import { isList, isObject, isScalar } from "../values/value.js";

// These functions write a value in one of OpenAPI's styles.

/** A field is one name in a query, a form or a cookie. Without a delimiter, each text repeats it. */
export interface FormField extends QueryFormat {
  readonly name: string;
  readonly texts: readonly string[];
}

const OPERATORS: Partial<Record<Style["style"], string>> = { label: ".", matrix: ";" };

/** No style says how to write what lies deeper, so that is JSON. */
export function styledText(json: Json): string {
  if (json === null) return "";
  return isScalar(json) ? String(json) : stringifyJson(json);
}

function membersOf(object: Readonly<Record<string, Json>>): [key: string, text: string][] {
  return Object.entries(object).map(([key, one]) => [key, styledText(one)]);
}

function partsOf(json: Json): string[] {
  if (isList(json)) return json.map(styledText);
  return isObject(json) ? membersOf(json).flat() : [styledText(json)];
}

/** The names are `a[key]`, `a[]` and `a[0][key]`. Text has only `a=` to say "empty". */
export function bracketedFields(name: string, json: Json): FormField[] {
  if (!isList(json) && !isObject(json)) return [{ name, texts: [styledText(json)] }];
  const members = Object.entries<Json>(json);
  if (members.length === 0) return [{ name, texts: [""] }];
  if (isList(json) && json.every(isScalar)) return [{ name: `${name}[]`, texts: json.map(String) }];
  // Without indexes, nothing would show where one object ends and the next begins.
  return members.flatMap(([key, one]) => bracketedFields(`${name}[${key}]`, one));
}

/** An empty list or object gives no field, as RFC 6570 has it. */
export function styledFields(name: string, json: Json, style: Style): FormField[] {
  const texts = partsOf(json);
  if (texts.length === 0) return [];
  const shape = (): FormField[] => {
    if (style.style === "deepObject") return bracketedFields(name, json);
    if (!style.explode) {
      const delimiter = delimiterOf(style);
      // A constant or a provider setting gives a list as one text.
      return [{ name, texts: isScalar(json) ? String(json).split(delimiter) : texts, delimiter }];
    }
    if (!isObject(json)) return [{ name, texts }];
    return Object.entries(json).map(([key, one]) => ({
      name: key,
      texts: (isList(one) ? one : [one]).map(styledText),
    }));
  };
  return shape().map((field) => (style.allowReserved ? { ...field, allowReserved: true } : field));
}

/** Nothing is percent-encoded in a plain value. */
export function plainValues({ texts, delimiter }: FormField): readonly string[] {
  return delimiter === undefined ? texts : [texts.join(delimiter)];
}

export function expandInPath(json: Json, { style, explode, name = "value" }: Style): string {
  const value = isObject(json) ? Object.fromEntries(membersOf(json)) : partsOf(json);
  const template = `{${OPERATORS[style] ?? ""}${name}${explode ? "*" : ""}}`;
  return parseTemplate(template).expand({ [name]: value });
}

/** A header's value is never percent-encoded. */
export function headerText(json: Json, style: Style): string {
  const isPaired = style.explode && isObject(json);
  const parts = isPaired ? membersOf(json).map((pair) => pair.join("=")) : partsOf(json);
  return parts.join(delimiterOf(style));
}

/** Each result is `name=value`. Only the style `cookie` takes its text as already escaped. */
export function cookiePairs(name: string, json: Json, style: Style): string[] {
  return styledFields(name, json, style).flatMap((field) =>
    style.style === "cookie"
      ? plainValues(field).map((value) => `${field.name}=${value}`)
      : encodePairs(field.name, field.texts, field),
  );
}
