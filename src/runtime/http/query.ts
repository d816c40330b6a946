import { own } from "../../definition/records.js";
import type { ApiRequest, QueryFormat } from "./types.js";

/** RFC 3986's reserved characters, without those that mean something in a query or end it. */
const HARMLESS_RESERVED = /%(?:21|24|27|28|29|2A|2C|2F|3A|3B|3D|3F|40)/g;
const ESCAPED_TRIPLET = /%25(?=[\dA-F]{2})/gi;

/** All but RFC 3986's unreserved characters are encoded. */
export function percentEncode(text: string): string {
  // The round trip replaces half a surrogate pair, on which `encodeURIComponent` throws.
  return encodeURIComponent(Buffer.from(text).toString()).replace(
    /[!'()*]/g,
    (letter) => `%${letter.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

/** Each result is `name=value`. A comma between two values stays, and one inside a value does not. */
export function encodePairs(
  name: string,
  texts: readonly string[],
  { delimiter, allowReserved }: QueryFormat = {},
): string[] {
  const encoded = texts.map((text) =>
    allowReserved
      ? percentEncode(text)
          .replace(HARMLESS_RESERVED, decodeURIComponent)
          .replace(ESCAPED_TRIPLET, "%")
      : percentEncode(text),
  );
  const values =
    delimiter === undefined
      ? encoded
      : [encoded.join(delimiter === "," ? delimiter : percentEncode(delimiter))];
  return values.map((value) => `${percentEncode(name)}=${value}`);
}

/** The copy has these parameters. Its others keep their bytes, which `searchParams` would change. */
export function withQuery(
  url: URL,
  query: ApiRequest["query"],
  formats?: ApiRequest["queryFormats"],
): URL {
  const isKept = (pair: string): boolean =>
    [...new URLSearchParams(pair).keys()].some((name) => !Object.hasOwn(query, name));
  const added = Object.entries(query).flatMap(([name, value]) =>
    encodePairs(name, [value].flat(), own(formats, name)),
  );
  const search = [...url.search.slice(1).split("&").filter(isKept), ...added].join("&");
  return Object.assign(new URL(url), { search });
}
