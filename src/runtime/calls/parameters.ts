import {
  CONTEXT_PREFIX,
  PLACEHOLDER,
  placeholdersIn,
  PROVIDER_PREFIX,
} from "../../definition/address.js";
import type { Operation, ParameterSource } from "../../definition/operation.js";
import { mapRecord, own } from "../../definition/records.js";
import { ProviderError } from "../base/errors.js";
import type { Json } from "../values/json.js";
import { isList, isScalar, type ObjectValue, valueAt } from "../values/value.js";
import type { ApiClient, ApiRequest } from "../http/types.js";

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
  const value = valueAt(state, name.split("."));
  if (isList(value)) return value.filter(isScalar).join(",");
  return isScalar(value) ? String(value) : undefined;
}

/** These would address the collection or its parent, and percent-encoding does not help. */
const NO_SEGMENTS = ["", ".", ".."];

function segmentsOf(name: string, { slashes }: Operation, text: string): string[] {
  return slashes?.includes(name) ? text.split("/") : [text];
}

function unaddressable(name: string, { method, path }: Operation, problem: string): ProviderError {
  const detail = `${method} ${path} needs ${name}, which ${problem}.`;
  return new ProviderError("The object cannot be addressed", detail, name.split("."));
}

/** This throws if the state holds a value that the operation's URL or headers cannot. */
export function checkParameters(operation: Operation, state: ObjectValue): void {
  const textOf = (name: string): string | undefined => parameterText(name, { state, globals: {} });
  for (const name of placeholdersIn(operation.path)) {
    const text = textOf(name);
    if (text !== undefined) pathText(name, operation, text);
  }
  for (const source of Object.values(operation.headers ?? {})) {
    if (typeof source === "string" && /[^\t -~\x80-\xff]/.test(textOf(source) ?? "")) {
      throw unaddressable(source, operation, "has a character that no header can hold");
    }
  }
}

function pathText(name: string, operation: Operation, text: string | undefined): string {
  if (text === undefined) throw unaddressable(name, operation, "has no value");
  const segments = segmentsOf(name, operation, text);
  if (segments.some((segment) => NO_SEGMENTS.includes(segment))) {
    throw unaddressable(name, operation, 'cannot be "", "." or ".." in a URL');
  }
  return segments.map(encodeURIComponent).join("/");
}

export function fillParameters(
  operation: Operation,
  values: ParameterValues,
): Pick<ApiRequest, "method" | "path" | "query" | "headers"> {
  const textOf = (source: ParameterSource): string | undefined =>
    typeof source === "string" ? parameterText(source, values) : source.value;
  return {
    method: operation.method,
    path: operation.path.replace(PLACEHOLDER, (_, name: string) =>
      pathText(name, operation, parameterText(name, values)),
    ),
    query: mapRecord(operation.query ?? {}, (source) =>
      typeof source === "object" && "values" in source ? source.values : textOf(source),
    ),
    headers: mapRecord(operation.headers ?? {}, textOf),
  };
}

/** `fieldsFrom` describes these fields of the body. Numbers and booleans keep their type. */
export function bodyFields({ fieldsFrom }: Operation, values: ParameterValues): Json | undefined {
  return (
    fieldsFrom &&
    mapRecord(fieldsFrom, (name) => {
      const value = valueAt(values.state, name.split("."));
      return isScalar(value) ? value : parameterText(name, values);
    })
  );
}

/** A path's placeholders are read from the end of a URL, such as a `Location`. */
export function parametersInUrl(operation: Operation, url: string): Record<string, string> {
  const pattern = operation.path
    .replace(/\/$/, "")
    .split(PLACEHOLDER)
    .map((part, index) => (index % 2 ? "([^/?#]+)" : part.replace(/[^\w/]/g, "\\$&")))
    .join("");
  const values = new RegExp(`${pattern}/?(?:[?#]|$)`).exec(url)?.slice(1) ?? [];
  const names = placeholdersIn(operation.path);
  return Object.fromEntries(values.map((text, i) => [names[i] ?? "", decodeURIComponent(text)]));
}
