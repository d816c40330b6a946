import { ProviderError } from "../lifecycle/service.js";
import { attributeAt } from "../schema/attributes.js";
import type { Attributes } from "../schema/types.js";
import type { Json } from "../values/json.js";
import { isList, isScalar, mapRecord, own, valueAt, type ObjectValue } from "../values/value.js";
import type { ApiClient, ApiRequest } from "./client.js";
import type { Operation, ParameterSource } from "./operation.js";

const PLACEHOLDER = /\{([^{}]+)\}/g;
const PROVIDER_PREFIX = "provider.";
const CONTEXT_PREFIX = "$";

/** Where parameters get their values. */
export interface ParameterValues {
  readonly state: ObjectValue;
  readonly globals: Readonly<Record<string, string>>;
}

/** A client in whose operations `{$name}` stands for one of `values`. */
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

/** Throws if the state holds a value that the operation's URL or headers cannot. */
export function checkParameters(operation: Operation, state: ObjectValue): void {
  const textOf = (name: string): string | undefined => parameterText(name, { state, globals: {} });
  for (const name of placeholdersOf(operation)) {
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

/** The parts of a request that come from parameters. */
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

/** The body that `fieldsFrom` describes. Numbers and booleans keep their type. */
export function bodyFields({ fieldsFrom }: Operation, values: ParameterValues): Json | undefined {
  return (
    fieldsFrom &&
    mapRecord(fieldsFrom, (name) => {
      const value = valueAt(values.state, name.split("."));
      return isScalar(value) ? value : parameterText(name, values);
    })
  );
}

function placeholdersOf({ path }: Operation): string[] {
  return [...path.matchAll(PLACEHOLDER)].map(([, name = ""]) => name);
}

function outsidePath({ query, headers, fieldsFrom }: Operation): string[] {
  const sources = [query, headers, fieldsFrom].flatMap((each) => Object.values(each ?? {}));
  return sources.filter((source) => typeof source === "string");
}

/** The optional attributes that a read sends where they are set. */
export function scopeOf(attributes: Attributes, read: Operation): string[] {
  const needed = [...placeholdersOf(read), ...Object.values({ ...read.find, ...read.fieldsFrom })];
  return [...new Set(outsidePath(read))].filter(
    (name) => attributeAt(attributes, name)?.mode === "optional" && !needed.includes(name),
  );
}

/** The attributes that a read needs, in the order of the import id. */
export function addressOf(attributes: Attributes, read: Operation): string[] {
  const others = outsidePath(read).filter((name) => !scopeOf(attributes, read).includes(name));
  const names = [...placeholdersOf(read), ...Object.values(read.find ?? {}), ...others];
  return [...new Set(names)].filter(
    (name) => !name.startsWith(PROVIDER_PREFIX) && !name.startsWith(CONTEXT_PREFIX),
  );
}

/** The values of a path's placeholders, read from the end of a URL such as a `Location`. */
export function parametersInUrl(operation: Operation, url: string): Record<string, string> {
  const pattern = operation.path
    .replace(/\/$/, "")
    .split(PLACEHOLDER)
    .map((part, index) => (index % 2 ? "([^/?#]+)" : part.replace(/[^\w/]/g, "\\$&")))
    .join("");
  const values = new RegExp(`${pattern}/?(?:[?#]|$)`).exec(url)?.slice(1) ?? [];
  const names = placeholdersOf(operation);
  return Object.fromEntries(values.map((text, i) => [names[i] ?? "", decodeURIComponent(text)]));
}
