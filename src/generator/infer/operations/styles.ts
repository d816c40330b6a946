import type { ParameterSource } from "../../../definition/operation.js";
import { own } from "../../../definition/records.js";
import {
  DEFAULT_STYLES,
  type FieldEncoding,
  isParameterPlace,
  type ParameterPlace,
  type Style,
  STYLE_NAMES,
  type Styles,
} from "../../../definition/style.js";
import type { SpecOperation } from "./spec-operation.js";

type Keywords = Readonly<Record<string, unknown>>;

/** Swagger's `collectionFormat` is read as a query's style, wherever the parameter is. */
export function readStyle(place: ParameterPlace, keywords: Keywords): Style {
  const usual = DEFAULT_STYLES[place].style;
  const stated = STYLE_NAMES.find((name) => name === keywords.style) ?? usual;
  const style = stated === "form" ? usual : stated;
  const { explode = style === "form" || style === "cookie", allowReserved, name } = keywords;
  return {
    style,
    ...(explode === true && style !== "deepObject" && { explode }),
    ...(allowReserved === true && DEFAULT_STYLES[place].style === "form" && { allowReserved }),
    ...(style === "matrix" && { name: String(name) }),
  };
}

/** A stated style wins over a media type. Of several media types, the first exact one is used. */
export function readEncoding(keywords: Keywords): FieldEncoding | undefined {
  const { style, explode, allowReserved, contentType } = keywords;
  if ((style ?? explode ?? allowReserved) !== undefined) return readStyle("query", keywords);
  const exact = (typeof contentType === "string" ? contentType.split(",") : [])
    .map((type) => type.trim())
    .find((type) => /^[\w.+-]+\/[\w.+-]+(;[ -~]*)?$/.test(type));
  const [whole, fileName] = ["whole", "fileName"].map((key) => own(keywords["x-terraform"], key));
  if (typeof fileName === "string")
    return { contentType: exact ?? "application/octet-stream", fileName };
  return exact === undefined ? undefined : { contentType: exact, ...(whole === true && { whole }) };
}

/** The result is undefined where the runtime's default writes the parameter in the same way. */
export function unusualStyle(
  place: ParameterPlace,
  style: Style,
  isScalar: boolean,
): Style | undefined {
  const usual: Style = DEFAULT_STYLES[place];
  const isUsual = isScalar
    ? !["label", "matrix", "cookie"].includes(style.style)
    : style.style === usual.style && style.explode === usual.explode;
  return isUsual && !style.allowReserved ? undefined : style;
}

/** `inPath` says what fills each parameter of the path. `isSent` is asked about the others. */
export function stylesOf(
  { parameters }: SpecOperation,
  inPath: ReadonlyMap<string, ParameterSource>,
  isSent: (place: Exclude<ParameterPlace, "path">, name: string) => boolean = () => false,
): { styles?: Styles } {
  const styles: Partial<Record<ParameterPlace, Record<string, Style>>> = {};
  for (const { name, in: place, style } of parameters) {
    if (!style || !isParameterPlace(place)) continue;
    const key = place === "path" ? inPath.get(name) : isSent(place, name) && name;
    if (typeof key === "string") styles[place] = { ...styles[place], [key]: style };
  }
  return Object.keys(styles).length > 0 ? { styles } : {};
}
