import type { Operation, ParameterSource } from "../../../definition/operation.js";
import { isGeneric } from "../../../definition/words.js";
import type { DiagnosticLocation } from "../../diagnostics/diagnostic.js";
import { isRepeatHeader } from "../access/repeats.js";
import { specNameOf } from "../attribute-edits.js";
import { placeAt, operationNamed, noSuchParameter, noSuchField } from "../errors.js";
import { pathParameters } from "../operations/path-template.js";
import type { SpecOperation, SpecParameter } from "../operations/spec-operation.js";
import { parseWirePath } from "../resources/fields.js";
import { type ParameterUse, soleUse, pathParameterOf } from "../resources/parameter-uses.js";
import { buildRequest } from "../resources/request.js";
import { singular } from "../resources/resource-name.js";
import { attributeName, child, nothingAt } from "../schema/index.js";
import { nameAt } from "../waiting/index.js";
import type { FeatureContext } from "./context.js";
import { checkSendable, type BuiltInvocation, type Invoked } from "./invocation.js";
import type { FollowUpOptions } from "./options.js";

/** A follow-up renews or closes what `opening` opened. `entry.ref` is where it is stated. */
export function inferFollowUp(
  scope: FeatureContext,
  entry: Invoked,
  given: string | FollowUpOptions,
  opening: BuiltInvocation,
): Operation {
  const options = typeof given === "string" ? { operation: given } : given;
  const operation = operationNamed(scope.context, options.operation, entry.ref);
  checkSendable(scope, entry, operation, options.mediaType);
  const stated = new Map(Object.entries(options.parameters ?? {}));
  const uses = usesOf(scope, operation);
  const names = uses.map(({ parameter }) => parameter.name);
  const stray = [...stated.keys()].find((name) => !names.includes(name));
  if (stray !== undefined) throw noSuchParameter(stray, names, parameterPlace(scope, entry, stray));

  const sources = new Map<ParameterUse, ParameterSource>();
  for (const use of uses) {
    const { name, required } = use.parameter;
    const wish = stated.get(name);
    if (wish === undefined && (!required || isFilled(scope, use.parameter, options))) continue;
    const source =
      wish === undefined
        ? guessSource(scope, entry, use, opening)
        : typeof wish === "string"
          ? statedSource(scope, entry, name, wish, opening)
          : { value: String(wish.value) };
    if (source === undefined) {
      const reason = `nothing in ${opening.operation.source} gives "${name}" to ${operation.source}`;
      scope.refuse(entry, reason, "Name the field that holds it under parameters.");
    }
    sources.set(use, source);
  }
  const inBody = [...sources].flatMap(([{ parameter }, source]) =>
    parameter.in === "body" && typeof source === "string"
      ? [[parameter.name, source] as const]
      : [],
  );
  const more = operation.body ? { fieldsFrom: Object.fromEntries(inBody) } : {};
  return buildRequest(operation, sources, {
    options: { ...options, ifMatch: false },
    more,
  });
}

function usesOf({ context: { reader } }: FeatureContext, operation: SpecOperation): ParameterUse[] {
  const use = (parameter: SpecParameter): ParameterUse => soleUse(operation, parameter);
  const body = reader.flatten(operation.body?.schema ?? nothingAt(operation));
  return [
    ...pathParameters(operation.template).map(({ name, position, noun }) => ({
      ...use(pathParameterOf(operation, name)),
      position,
      noun: singular(noun),
    })),
    ...operation.parameters.flatMap((each) => (/^(query|header)$/.test(each.in) ? use(each) : [])),
    ...[...body.properties].map(([name, field]) =>
      use({ name, in: "body", required: body.required.has(name), schema: field }),
    ),
  ];
}

/** The runtime may fill a parameter, and so may a constant of the entry. */
function isFilled(
  { context }: FeatureContext,
  parameter: SpecParameter,
  options: FollowUpOptions,
): boolean {
  const { name, in: place } = parameter;
  if (place === "path") return false;
  if (place === "body") return Object.hasOwn(options.fields ?? {}, name);
  const constants = place === "query" ? options.query : options.headers;
  const isSupplied = context.supplied.has(name.toLowerCase()) || isRepeatHeader(name);
  return isSupplied || Object.hasOwn(constants ?? {}, name);
}

function guessSource(
  scope: FeatureContext,
  { origin }: Invoked,
  { parameter: { name }, position, noun }: ParameterUse,
  { block, inPath }: BuiltInvocation,
): ParameterSource | undefined {
  const global = scope.context.globals.get(name);
  if (global !== undefined) return `provider.${global}`;
  const shared = pathParameters(origin.template).find((each) => each.position === position);
  if (shared) return inPath.get(shared.name);
  const wanted = attributeName(name);
  const field = (word: string): string | undefined =>
    block.attributes.find(
      (each) => each.mode !== "carried" && attributeName(specNameOf(each)) === word,
    )?.name;
  // The opening's own `{id}` is another object's.
  const argument = isGeneric(name) ? undefined : inPath.get(name);
  const bare = noun !== "" && wanted.startsWith(`${noun}_`) ? wanted.slice(noun.length + 1) : "";
  return field(wanted) ?? argument ?? field(`${noun}_${wanted}`) ?? field(bare);
}

function statedSource(
  scope: FeatureContext,
  entry: Invoked,
  name: string,
  field: string,
  { block, inPath }: BuiltInvocation,
): ParameterSource {
  const found = nameAt(block.attributes, parseWirePath(field)) ?? inPath.get(field);
  if (found !== undefined) return found;
  const place = parameterPlace(scope, entry, name);
  throw noSuchField(name, field, [...block.attributes.map(specNameOf), ...inPath.keys()], place);
}

function parameterPlace(
  { context }: FeatureContext,
  { ref }: Invoked,
  name: string,
): DiagnosticLocation {
  return placeAt(context.reader, child(ref, "parameters", name).pointer);
}
