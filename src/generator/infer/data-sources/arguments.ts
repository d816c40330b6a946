import type { Guess } from "../../../definition/explanations.js";
import type { Operation, ParameterSource } from "../../../definition/operation.js";
import { isParameterPlace } from "../../../definition/style.js";
import { specNameOf, withOptions } from "../attribute-edits.js";
import { placeAt, noSuchParameter, invalidKey } from "../errors.js";
import type { InvocationOptions } from "../features/options.js";
import type { InferredAttribute, InferredType } from "../inferred-attribute.js";
import type { InferredResource } from "../inferred-provider.js";
import { isPlainJson } from "../operations/media-type.js";
import { pathParameters } from "../operations/path-template.js";
import type { SpecParameter } from "../operations/spec-operation.js";
import type { SpecContext } from "../resources/context.js";
import { stylesOf } from "../operations/styles.js";
import { isSecretParameter, parameterType } from "../resources/parameter-type.js";
import { pathParameterOf } from "../resources/parameter-uses.js";
import { constants, fillPath } from "../resources/request.js";
import {
  attributeName,
  child,
  RESERVED_NAMES,
  type SchemaReader,
  claimName,
} from "../schema/index.js";
import { inheritedSource } from "./inherited.js";
import type { ChosenDataSource } from "./select.js";

export interface QueryArguments {
  readonly request: Operation;
  /** The keys are the path's parameters, by their names in the spec. */
  readonly inPath: ReadonlyMap<string, ParameterSource>;
  readonly parameters: readonly InferredAttribute[];
  readonly filters: readonly InferredAttribute[];
  readonly guesses: readonly Guess[];
}

export interface ArgumentOptions {
  /** The author's entry gives these constants, and says this of parameters. */
  readonly stated: Pick<InvocationOptions, "query" | "headers" | "parameters">;
  readonly resource: InferredResource | undefined;
  /** Paging sets these query parameters. */
  readonly paging?: readonly string[];
  /** The runtime fills this parameter. */
  readonly idempotencyKey?: string | undefined;
  /** An argument may get another name than the one that it wants. */
  readonly rename?: (wanted: string, type: InferredType) => string;
}

export function inferArguments(
  context: SpecContext,
  choice: Pick<ChosenDataSource, "name" | "read" | "ref">,
  around: ArgumentOptions,
): QueryArguments {
  const { reader, globals, supplied } = context;
  const { read } = choice;
  const { stated: own, paging = [], rename = (wanted: string) => wanted } = around;
  const stated = new Map(Object.entries(own.parameters ?? {}));
  const declared = parametersOf(context, choice, stated);
  const { reply, template } = read;
  const accept = reply && !isPlainJson(reply.mediaType) ? { Accept: reply.mediaType } : {};
  const inPath = Object.fromEntries(new URLSearchParams(template.query));
  const sources = {
    path: new Map<string, ParameterSource>(),
    query: new Map(constants({ ...inPath, ...own.query })),
    header: new Map(constants({ ...accept, ...own.headers })),
    cookie: new Map<string, ParameterSource>(),
  };
  const [parameters, filters]: [InferredAttribute[], InferredAttribute[]] = [[], []];
  const guesses: Guess[] = [];
  const taken = new Set(RESERVED_NAMES);

  const argument = (
    parameter: SpecParameter,
    wanted: string,
    type: InferredType,
  ): InferredAttribute => {
    const stem = rename(RESERVED_NAMES.has(wanted) ? `${wanted}_value` : wanted, type);
    return attributeFor(reader, parameter, claimName(stem, taken), type);
  };

  // A resource that is found only now must not rename the arguments of what lies below it.
  const recorded = context.recordedQueries?.get(choice.name);
  const twinOf = (parameter: SpecParameter): InferredAttribute | undefined => {
    const inherited = inheritedSource(read, around.resource, parameter);
    return around.resource?.attributes.find((each) => each.name === inherited);
  };
  const ofPath = declared.filter((each) => each.in === "path");
  const keepsOwn =
    ofPath.every(({ name }) => recorded?.has(attributeName(name))) &&
    ofPath.some((each) => !recorded?.has(twinOf(each)?.name ?? attributeName(each.name)));

  for (const parameter of declared) {
    const { name, in: place, required } = parameter;
    if (!isParameterPlace(place)) continue;
    const isSet = sources[place].has(name) || (place === "query" && paging.includes(name));
    const wish = stated.get(name) ?? (name === around.idempotencyKey ? false : undefined);
    if (isSet || wish === false) continue;
    const global = globals.get(name);
    const inherited = inheritedSource(read, around.resource, parameter);
    const fixed = typeof wish === "object" ? { value: String(wish.value) } : undefined;
    if (wish === undefined && place !== "path" && supplied.has(name.toLowerCase())) continue;
    if (fixed ?? (wish === undefined && (global ?? typeof inherited === "object"))) {
      sources[place].set(name, fixed ?? (global ? `provider.${global}` : (inherited ?? "")));
      continue;
    }
    const twin = keepsOwn ? undefined : twinOf(parameter);
    const wanted = attributeName(typeof wish === "string" ? wish : (twin?.name ?? name));
    const type = twin?.type ?? parameterType(reader, parameter);
    if (place === "query" && (!required || type?.kind === "list")) {
      if (!type) {
        const text = `The query parameter "${name}" nests more than its style can write, so it is no filter.`;
        guesses.push({ about: ["filters"], text });
        continue;
      }
      const filter = argument(parameter, wanted, type);
      const wire = filter.name === name ? {} : { wire: name };
      filters.push(withOptions(filter, wire));
    } else if (required || wish !== undefined) {
      const input = argument(parameter, wanted, type ?? { kind: "string" });
      const secret = twin?.options.sensitive && { sensitive: true as const };
      parameters.push(withOptions(input, { ...secret }));
      sources[place].set(name, input.name);
    }
  }

  return {
    request: {
      source: read.source,
      method: read.method,
      path: fillPath(read, sources.path),
      ...(sources.query.size > 0 && { query: Object.fromEntries(sources.query) }),
      ...(sources.header.size > 0 && { headers: Object.fromEntries(sources.header) }),
      ...(sources.cookie.size > 0 && { cookies: Object.fromEntries(sources.cookie) }),
      ...stylesOf(
        read,
        sources.path,
        (place, name) =>
          sources[place].has(name) ||
          (place === "query" && filters.some((each) => specNameOf(each) === name)),
      ),
    },
    inPath: sources.path,
    parameters,
    filters,
    guesses,
  };
}

/** The path's parameters come first, declared or not. Those that the entry names are checked. */
function parametersOf(
  { reader }: SpecContext,
  { read, ref }: Pick<ChosenDataSource, "read" | "ref">,
  stated: ReadonlyMap<string, unknown>,
): SpecParameter[] {
  const inPath = pathParameters(read.template).map(({ name }) => pathParameterOf(read, name));
  const all = [...inPath, ...read.parameters.filter((each) => each.in !== "path")];
  const names = all.map(({ name }) => name);
  for (const [name, wish] of stated) {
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
  const isSecret = isSecretParameter(reader, schema, name, type);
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
