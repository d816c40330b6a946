import { PLACEHOLDER } from "../../../definition/address.js";
import type { Path } from "../../../definition/json.js";
import type { Operation, ParameterSource } from "../../../definition/operation.js";
import { isRequestId, repeatsOf } from "../access/repeats.js";
import { isPlainJson } from "../operations/media-type.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import type { OperationOptions } from "./options.js";
import type { ParameterUse } from "./parameter-uses.js";
import { pathPrefix } from "../../../definition/style.js";
import { stylesOf } from "../operations/styles.js";

export interface RequestParts {
  readonly options?: OperationOptions;
  readonly requestEnvelope?: Path;
  readonly envelope?: Path;
  readonly find?: Readonly<Record<string, string>>;
  /** Each of these query parameters lists the fields that the reply is to have. */
  readonly selects?: Readonly<Record<string, readonly string[]>>;
  readonly more?: Partial<Operation>;
  /** The request carries no object, whatever its method: a read or a delete. */
  readonly isBare?: boolean;
}

type Sourced = [name: string, source: ParameterSource];

export function buildRequest(
  operation: SpecOperation,
  sources: ReadonlyMap<ParameterUse, ParameterSource>,
  { options = {}, requestEnvelope, envelope, find, selects = {}, more, isBare }: RequestParts,
): Operation {
  const { method, template, reply } = operation;
  const { encoding, formLists, jsonPatch } = operation.body ?? {};
  const sourced = (place: string): Sourced[] => sourcesIn(sources, operation, place);
  const inPath = new Map(sourced("path"));
  const cookies = sourced("cookie");
  const accept = reply && !isPlainJson(reply.mediaType) ? { Accept: reply.mediaType } : {};
  const written = Object.fromEntries(new URLSearchParams(template.query));
  const selected = Object.entries(selects).map(([name, values]): Sourced => [
    name,
    { value: values.join(), isList: true },
  ]);
  const query = [
    ...selected,
    ...constants(written),
    ...sourced("query"),
    ...constants(options.query),
  ];
  const headers = [...constants(accept), ...sourced("header"), ...constants(options.headers)];
  const requestIds = operation.parameters
    .filter(({ name, in: place, required }) => required && place === "header" && isRequestId(name))
    .map(({ name }) => name)
    .filter((name) => !headers.some(([filled]) => filled === name));
  const inBody = sourced("body");
  const fields = {
    ...Object.fromEntries(
      inBody.flatMap(([name, s]) => (typeof s === "string" ? [] : [[name, s.value]])),
    ),
    ...options.fields,
  };
  const fieldsFrom = inBody.filter((each): each is [string, string] => typeof each[1] === "string");
  const hasParameterBody =
    (method === "DELETE" || (isBare === true && method !== "GET")) &&
    operation.body &&
    (operation.bodyRequired || inBody.length > 0);
  const mediaType =
    options.mediaType ?? mediaTypeOf(operation, hasParameterBody === true || isFilled(fields));
  return {
    source: operation.source,
    method,
    path: fillPath(operation, inPath),
    ...(query.length > 0 && { query: Object.fromEntries(query) }),
    ...(headers.length > 0 && { headers: Object.fromEntries(headers) }),
    ...(requestIds.length > 0 && { requestIds }),
    ...(cookies.length > 0 && { cookies: Object.fromEntries(cookies) }),
    ...stylesOf(operation, inPath, (place, name) =>
      new Map({ query, header: headers, cookie: cookies }[place]).has(name),
    ),
    ...(mediaType !== undefined && { mediaType }),
    ...(encoding && { encoding }),
    ...(formLists && { formLists }),
    ...(jsonPatch && { jsonPatch }),
    ...(isFilled(requestEnvelope) && { requestEnvelope }),
    ...(isFilled(envelope) && { envelope }),
    ...(isFilled(fields) && { fields }),
    ...(hasParameterBody && { fieldsFrom: Object.fromEntries(fieldsFrom) }),
    ...(isFilled(find) && { find }),
    ...repeatsOf(operation, options),
    ...more,
  };
}

function isFilled(value: object | undefined): boolean {
  return Object.keys(value ?? {}).length > 0;
}

export function constants(values: Readonly<Record<string, unknown>> = {}): Sourced[] {
  return Object.entries(values).map(([name, value]) => [name, { value: String(value) }]);
}

function mediaTypeOf(
  { method, body }: SpecOperation,
  hasFields: boolean,
): string | false | undefined {
  const carriesObject = method !== "GET" && method !== "DELETE";
  if (!body) return carriesObject && !hasFields ? false : undefined;
  return (carriesObject || hasFields) && !isPlainJson(body.mediaType) ? body.mediaType : undefined;
}

/** An attribute's name, or a constant, takes the place of each parameter. */
export function fillPath(
  { template, parameters }: SpecOperation,
  sources: ReadonlyMap<string, ParameterSource>,
): string {
  const path = template.url.replace(PLACEHOLDER, (_, name: string) => {
    const source = sources.get(name) ?? name;
    if (typeof source === "string") return `{${source}}`;
    const { style } = parameters.find((each) => each.in === "path" && each.name === name) ?? {};
    return pathPrefix(style) + encodeURIComponent(source.value);
  });
  return path.startsWith("/") ? path : `/${path}`;
}

/** The result says what fills each of an operation's parameters in one place, such as its path. */
export function sourcesIn(
  sources: ReadonlyMap<ParameterUse, ParameterSource>,
  operation: SpecOperation,
  place: string,
): Sourced[] {
  return [...sources].flatMap(([{ parameter, nameIn }, source]): Sourced[] => {
    const name = nameIn.get(operation);
    return name !== undefined && parameter.in === place ? [[name, source]] : [];
  });
}
