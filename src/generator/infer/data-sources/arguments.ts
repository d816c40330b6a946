import type { Guess } from "../../../definition/explanations.js";
import type { Operation, ParameterSource } from "../../../definition/operation.js";
import { soundsSecret } from "../../../definition/words.js";
import { withOptions } from "../attribute-edits.js";
import { placeAt, noSuchParameter, invalidKey } from "../errors.js";
import type { InferredAttribute, InferredType } from "../inferred-attribute.js";
import type { InferredResource } from "../inferred-provider.js";
import { isPlainJson } from "../operations/media-type.js";
import { pathParameters } from "../operations/path-template.js";
import type { SpecParameter } from "../operations/spec-operation.js";
import type { SpecContext } from "../resources/context.js";
import { isScalar, itemsOf } from "../resources/fields.js";
import { pathParameterOf } from "../resources/parameter-uses.js";
import { constants, fillPath } from "../resources/request.js";
import {
  attributeName,
  child,
  RESERVED_NAMES,
  type SchemaReader,
  type SchemaRef,
  claimName,
} from "../schema/index.js";
import { inheritedSource } from "./inherited.js";
import type { ChosenDataSource } from "./select.js";

/** This says what a configuration may set, and the request that takes it. */
export interface QueryArguments {
  readonly request: Operation;
  /** This says what fills each parameter of the path, by its name in the spec. */
  readonly inPath: ReadonlyMap<string, ParameterSource>;
  readonly parameters: readonly InferredAttribute[];
  readonly filters: readonly InferredAttribute[];
  readonly separators?: Readonly<Record<string, string>>;
  readonly guesses: readonly Guess[];
}

export interface ArgumentOptions {
  readonly resource: InferredResource | undefined;
  /** These are query parameters that paging sets. */
  readonly paging: readonly string[];
  /** The runtime fills this parameter. */
  readonly idempotencyKey?: string | undefined;
  /** This gives the name of an argument, given the one that it would like. */
  readonly rename: (wanted: string, type: InferredType) => string;
}

/** A longer list of values is left to the server to check. */
const MAX_ENUM = 20;

export function inferArguments(
  context: SpecContext,
  choice: ChosenDataSource,
  around: ArgumentOptions,
): QueryArguments {
  const { reader, globals, supplied } = context;
  const { read, options = {} } = choice;
  const own = typeof options.read === "object" ? options.read : {};
  const stated = new Map(Object.entries(options.parameters ?? {}));
  const { reply, template } = read;
  const accept = reply && !isPlainJson(reply.mediaType) ? { Accept: reply.mediaType } : {};
  const inPath = Object.fromEntries(new URLSearchParams(template.query));
  const sources = {
    path: new Map<string, ParameterSource>(),
    query: new Map(constants({ ...inPath, ...own.query })),
    header: new Map(constants({ ...accept, ...own.headers })),
  };
  const [parameters, filters]: [InferredAttribute[], InferredAttribute[]] = [[], []];
  const separators = new Map<string, string>();
  const guesses: Guess[] = [];
  const taken = new Set(RESERVED_NAMES);

  const argument = (
    parameter: SpecParameter,
    wanted: string,
    type: InferredType,
  ): InferredAttribute => {
    const stem = around.rename(RESERVED_NAMES.has(wanted) ? `${wanted}_value` : wanted, type);
    return attributeFor(reader, parameter, claimName(stem, taken), type);
  };

  for (const parameter of parametersOf(context, choice)) {
    const { name, in: place, required } = parameter;
    if (place !== "path" && place !== "query" && place !== "header") continue;
    const isSet = sources[place].has(name) || (place === "query" && around.paging.includes(name));
    const wish = stated.get(name) ?? (name === around.idempotencyKey ? false : undefined);
    if (isSet || wish === false) continue;
    const global = globals.get(name);
    const inherited = inheritedSource(choice, around.resource, parameter);
    const fixed = typeof wish === "object" ? { value: String(wish.value) } : undefined;
    if (wish === undefined && place !== "path" && supplied.has(name.toLowerCase())) continue;
    if (fixed ?? (wish === undefined && (global ?? typeof inherited === "object"))) {
      sources[place].set(name, fixed ?? (global ? `provider.${global}` : (inherited ?? "")));
      continue;
    }
    const twin = around.resource?.attributes.find((each) => each.name === inherited);
    const wanted = attributeName(typeof wish === "string" ? wish : (twin?.name ?? name));
    const type = twin?.type ?? typeOf(reader, parameter.schema);
    if (place === "query" && (!required || type?.kind === "list")) {
      if (!type) {
        const text = `The query parameter "${name}" takes an object, so it is no filter.`;
        guesses.push({ about: ["filters"], text });
        continue;
      }
      const filter = argument(parameter, wanted, type);
      const wire = filter.name === name ? {} : { wire: name };
      filters.push(withOptions(filter, wire));
      const { separator } = parameter;
      if (type.kind === "list" && separator !== undefined) separators.set(filter.name, separator);
    } else if (required || wish !== undefined) {
      const input = argument(parameter, wanted, type ?? { kind: "string" });
      const secret = twin?.options.sensitive && { sensitive: true as const };
      parameters.push({ ...input, options: { ...input.options, ...secret } });
      sources[place].set(name, input.name);
    }
  }

  return {
    request: {
      source: read.source,
      method: read.method,
      path: fillPath(template.url, sources.path),
      ...(sources.query.size > 0 && { query: Object.fromEntries(sources.query) }),
      ...(sources.header.size > 0 && { headers: Object.fromEntries(sources.header) }),
    },
    inPath: sources.path,
    parameters,
    filters,
    ...(separators.size > 0 && { separators: Object.fromEntries(separators) }),
    guesses,
  };
}

/** The path's parameters come first, declared or not. Those that the entry names are checked. */
function parametersOf(
  { reader }: SpecContext,
  { read, options, ref }: ChosenDataSource,
): SpecParameter[] {
  const inPath = pathParameters(read.template).map(({ name }) => pathParameterOf(read, name));
  const all = [...inPath, ...read.parameters.filter((each) => each.in !== "path")];
  const names = all.map(({ name }) => name);
  for (const [name, wish] of Object.entries(options?.parameters ?? {})) {
    const place = placeAt(reader, child(ref, "parameters", name).pointer);
    if (!names.includes(name)) throw noSuchParameter(name, names, place);
    if (wish === false && inPath.some((each) => each.name === name)) {
      const problem = "a path parameter cannot be left out, but it can have a value";
      throw invalidKey(name, problem, place);
    }
  }
  return all;
}

function attributeFor(
  reader: SchemaReader,
  { name: wire, in: place, required, description, schema }: SpecParameter,
  name: string,
  type: InferredType,
): InferredAttribute {
  const isSecret =
    reader.flatten(schema).keywords.get("format") === "password" ||
    (type.kind === "string" && soundsSecret(name));
  const mode = required ? "required" : "optional";
  return {
    name,
    type,
    mode,
    options: {
      ...(description !== undefined && { description }),
      ...(isSecret && { sensitive: true }),
    },
    reasons: [`${mode}: it is the ${place} parameter "${wire}"`],
  };
}

/** The result is undefined for what a query cannot hold as plain values. */
function typeOf(reader: SchemaReader, schema: SchemaRef): InferredType | undefined {
  const { type, enum: values = [] } = reader.flatten(schema);
  if (type === "array") {
    const items = itemsOf(reader, schema);
    if (items && !isScalar(reader, items)) return undefined;
    return { kind: "list", element: (items && typeOf(reader, items)) ?? { kind: "string" } };
  }
  if (!isScalar(reader, schema)) return undefined;
  if (type === "boolean") return { kind: "bool" };
  if (type === "integer") return { kind: "number", integer: true };
  if (type === "number") return { kind: "number" };
  const words = values.filter((value) => typeof value === "string");
  const isChecked = words.length > 0 && words.length === values.length && words.length <= MAX_ENUM;
  return { kind: "string", ...(isChecked && { enum: words }) };
}
