import { randomUUID } from "node:crypto";
import {
  CONTEXT_PREFIX,
  PLACEHOLDER,
  placeholdersIn,
  PROVIDER_PREFIX,
  templatePattern,
} from "../../definition/address.js";
import type { Operation, ParameterSource } from "../../definition/operation.js";
import { mapRecord, own } from "../../definition/records.js";
import { ProviderError } from "../base/errors.js";
import type { Json } from "../values/json.js";
import { hasUnknown, isScalar, type ObjectValue, valueAt, withoutNulls } from "../values/value.js";
import type { ApiClient, ApiRequest } from "../http/types.js";
import { attributeAt } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import {
  DEFAULT_STYLES,
  type ParameterPlace,
  pathPrefix,
  type Style,
  withoutPathPrefix,
} from "../../definition/style.js";
import { toFlatText } from "../values/flat-text.js";
import { encodeValue } from "../wire/encode.js";
import { cookiePairs, expandInPath, headerText, styledFields } from "./styles.js";

/** Parameters take their values from here. */
export interface ParameterValues {
  readonly state: ObjectValue;
  readonly globals: Readonly<Record<string, string>>;
}

/** In this client's operations, `{$name}` stands for one of `values`. */
export function withContext(
  client: ApiClient,
  values: Readonly<Record<string, string>>,
): ApiClient {
  const context = Object.entries(values).map(
    ([name, text]) => [CONTEXT_PREFIX + name, text] as const,
  );
  return {
    globals: { ...client.globals, ...Object.fromEntries(context) },
    send: (request) => client.send(request),
  };
}

export function parameterText(
  name: string,
  { state, globals }: ParameterValues,
): string | undefined {
  if (name.startsWith(PROVIDER_PREFIX)) return own(globals, name.slice(PROVIDER_PREFIX.length));
  if (name.startsWith(CONTEXT_PREFIX)) return own(globals, name);
  return toFlatText(valueAt(state, name));
}

/** A list or an object comes in wire form. The result is undefined for a value that is not set. */
function parameterValue(
  source: ParameterSource,
  attributes: Attributes,
  values: ParameterValues,
): Json | undefined {
  if (typeof source !== "string") return source.isList ? source.value.split(",") : source.value;
  const value = valueAt(values.state, source) ?? null;
  const type = attributeAt(attributes, source)?.type;
  if (!type || value === null || isScalar(value) || hasUnknown(value)) {
    return parameterText(source, values);
  }
  return encodeValue(type, withoutNulls(value), { purpose: "create" });
}

function styleOf({ styles }: Operation, place: ParameterPlace, name: string): Style {
  return own(styles?.[place], name) ?? DEFAULT_STYLES[place];
}

/** These segments would address the collection or its parent, and percent-encoding does not help. */
const NO_SEGMENTS = ["", ".", ".."];

function segmentsOf(name: string, { slashes }: Operation, text: string): string[] {
  return slashes?.includes(name) ? text.split("/") : [text];
}

function unaddressable(name: string, { method, path }: Operation, problem: string): ProviderError {
  const detail = `${method} ${path} needs ${name}, which ${problem}.`;
  return new ProviderError("The object cannot be addressed", detail, name.split("."));
}

/** A value that the operation's URL or headers cannot hold is an error. */
export function checkParameters(
  operation: Operation,
  attributes: Attributes,
  state: ObjectValue,
): void {
  const valueOf: ValueOf = (source) => parameterValue(source, attributes, { state, globals: {} });
  for (const name of placeholdersIn(operation.path)) {
    const json = valueOf(name);
    if (json !== undefined) pathText(name, operation, json);
  }
  headersOf(operation, valueOf);
}

type ValueOf = (source: ParameterSource) => Json | undefined;

function pathText(name: string, operation: Operation, json: Json | undefined): string {
  if (json === undefined) throw unaddressable(name, operation, "has no value");
  const style = styleOf(operation, "path", name);
  const segments = isScalar(json)
    ? segmentsOf(name, operation, String(json)).map(encodeURIComponent)
    : [toFlatText(json) === "" ? "" : expandInPath(json, style)];
  if (segments.some((segment) => NO_SEGMENTS.includes(segment))) {
    throw unaddressable(name, operation, 'cannot be "", "." or ".." in a URL');
  }
  return (isScalar(json) ? pathPrefix(style) : "") + segments.join("/");
}

function headersOf(operation: Operation, valueOf: ValueOf): Record<string, string> {
  const checked = (source: ParameterSource, text: string, unfit: RegExp): string => {
    if (typeof source !== "string" || !unfit.test(text)) return text;
    throw unaddressable(source, operation, "has a character that no header can hold");
  };
  const headers = mapRecord(operation.headers ?? {}, (source, name) => {
    const json = valueOf(source);
    if (json === undefined) return undefined;
    return checked(
      source,
      headerText(json, styleOf(operation, "header", name)),
      /[^\t -~\x80-\xff]/,
    );
  });
  const cookies = Object.entries(operation.cookies ?? {}).flatMap(([name, source]) => {
    const json = valueOf(source);
    if (json === undefined) return [];
    const pairs = cookiePairs(name, json, styleOf(operation, "cookie", name));
    return pairs.map((pair) => checked(source, pair, /[^ -:<-~]/));
  });
  return cookies.length > 0 ? { ...headers, Cookie: cookies.join("; ") } : headers;
}

export function fillParameters(
  operation: Operation,
  attributes: Attributes,
  values: ParameterValues,
): Pick<ApiRequest, "method" | "path" | "query" | "queryFormats" | "headers"> {
  const valueOf: ValueOf = (source) => parameterValue(source, attributes, values);
  const fields = Object.entries(operation.query ?? {}).flatMap(([name, source]) => {
    const json = valueOf(source);
    return json === undefined ? [] : styledFields(name, json, styleOf(operation, "query", name));
  });
  return {
    method: operation.method,
    path: operation.path.replace(PLACEHOLDER, (_, name: string) =>
      pathText(name, operation, valueOf(name)),
    ),
    query: Object.fromEntries(
      fields.map(({ name, texts }) => [name, texts.length === 1 ? String(texts[0]) : texts]),
    ),
    queryFormats: Object.fromEntries(fields.map(({ name, texts, ...format }) => [name, format])),
    headers: {
      ...Object.fromEntries((operation.requestIds ?? []).map((name) => [name, randomUUID()])),
      ...headersOf(operation, valueOf),
    },
  };
}

/** `fieldsFrom` describes these fields of the body. Numbers and booleans keep their type. */
export function bodyFields({ fieldsFrom }: Operation, values: ParameterValues): Json | undefined {
  return (
    fieldsFrom &&
    mapRecord(fieldsFrom, (name) => {
      const value = valueAt(values.state, name);
      return isScalar(value) ? value : parameterText(name, values);
    })
  );
}

/** A path's placeholders are read from the end of a URL, such as a `Location`. */
export function parametersInUrl(operation: Operation, url: string): Record<string, string> {
  const pattern = templatePattern(operation.path.replace(/\/$/, ""), "([^/?#]+)");
  const values = new RegExp(`${pattern}/?(?:[?#]|$)`).exec(url)?.slice(1) ?? [];
  const names = placeholdersIn(operation.path);
  return Object.fromEntries(
    values.map((text, index) => {
      const name = names[index] ?? "";
      return [name, decodeURIComponent(withoutPathPrefix(styleOf(operation, "path", name), text))];
    }),
  );
}
