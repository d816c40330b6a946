/** A style says how a parameter or a form's field is written, in OpenAPI's words. */
export interface Style {
  readonly style: StyleName;
  /** Each element or member is then written as a value of its own. */
  readonly explode?: boolean;
  /** Characters such as `/` and `:` are not percent-encoded. */
  readonly allowReserved?: boolean;
  /** The style `matrix` writes this name, since a path's placeholder is named after an attribute. */
  readonly name?: string;
}

export const STYLE_NAMES = [
  ...["simple", "label", "matrix", "form", "cookie", "deepObject"],
  ...["spaceDelimited", "pipeDelimited", "tabDelimited"],
] as const;
export type StyleName = (typeof STYLE_NAMES)[number];

export const DEFAULT_STYLES = {
  path: { style: "simple" },
  query: { style: "form", explode: true },
  header: { style: "simple" },
  cookie: { style: "form", explode: true },
} as const satisfies Record<string, Style>;

export type ParameterPlace = keyof typeof DEFAULT_STYLES;

/** Only unusual styles are listed: in the path by placeholder, and elsewhere by wire name. */
export type Styles = Readonly<Partial<Record<ParameterPlace, Readonly<Record<string, Style>>>>>;

/** A form's field is written in a style, or as a document of a media type. */
export type FieldEncoding = Style | DocumentEncoding;

export interface DocumentEncoding {
  readonly contentType: string;
  /** A list is one document, and not one for each element. */
  readonly whole?: boolean;
  /** The value is base64, and its bytes are uploaded as a file of this name. */
  readonly fileName?: string;
}

const DELIMITERS: Partial<Record<StyleName, string>> = {
  spaceDelimited: " ",
  pipeDelimited: "|",
  tabDelimited: "\t",
};

export function isParameterPlace(place: string): place is ParameterPlace {
  return Object.hasOwn(DEFAULT_STYLES, place);
}

/** The delimiter joins the parts of a value that is not exploded. */
export function delimiterOf({ style }: Style): string {
  return DELIMITERS[style] ?? ",";
}

/** In a path, this stands before a single value. */
export function pathPrefix(style: Style | undefined): string {
  if (style?.style === "matrix") return `;${encodeURIComponent(style.name ?? "")}=`;
  return style?.style === "label" ? "." : "";
}

export function withoutPathPrefix(style: Style | undefined, text: string): string {
  const prefix = pathPrefix(style);
  return text.startsWith(prefix) ? text.slice(prefix.length) : text;
}
