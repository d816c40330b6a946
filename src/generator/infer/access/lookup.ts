import type { Path } from "../../../definition/json.js";
import type { Operation, ParameterSource } from "../../../definition/operation.js";
import { DiagnosticError } from "../../diagnostics/diagnostic.js";
import { operationNamed } from "../errors.js";
import { pathParameters } from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { invalidOption } from "../resources/candidate.js";
import type { SpecContext } from "../resources/context.js";
import { unwrapList } from "../resources/envelope.js";
import { dotted } from "../resources/fields.js";
import type { ResourceMapping } from "../resources/mapping.js";
import { statedField } from "../resources/object-fields.js";
import { anyOrder, namesOf, type ParameterUse, soleUse } from "../resources/parameter-uses.js";
import { buildRequest } from "../resources/request.js";
import { child } from "../schema/index.js";

/** A lookup finds an object without its id. For `unique` it goes through the collection. */
export function lookupOf(
  context: SpecContext,
  mapping: ResourceMapping,
  sources: ReadonlyMap<ParameterUse, ParameterSource>,
  nameAt: (path: Path) => string,
): Operation | undefined {
  const { candidate, object } = mapping;
  const { create, options } = candidate;
  const direct = lookupName(mapping);
  if (direct !== undefined) return statedLookup(context, mapping, direct, sources, nameAt);
  if (!options.unique) return undefined;
  const reject = (problem: string): DiagnosticError =>
    invalidOption(context, candidate, problem, "unique");
  const list = create && context.operations.at("GET", create.template.segments);
  const elements = list && unwrapList(context.reader, list.reply?.schema);
  if (!create || !list || !elements) throw reject("no GET on the path of create gives a list");

  const find = options.unique.map((text): [string, string] => {
    const path = statedField(context, candidate, object, text, ["unique"]);
    if (!object.created.request.has(String(path[0])))
      throw reject(`create does not send "${text}"`);
    return [dotted(path), nameAt(path)];
  });
  // The list is addressed as the create is, so it takes the same values for the same parameters.
  const addressed: SpecOperation = { ...list, template: create.template };
  const shared = [...sources].flatMap(([use, source]) => {
    const name =
      use.nameIn.get(create) ?? (use.parameter.in === "path" ? undefined : use.nameIn.get(list));
    const isTaken = use.parameter.in === "path" || list.parameters.some((p) => p.name === name);
    if (name === undefined || !isTaken) return [];
    return [[{ ...use, nameIn: new Map([[addressed, name]]) }, source] as const];
  });
  const sorting = list.parameters.flatMap((one) => {
    const value = one.required ? anyOrder(context.reader, one) : undefined;
    return value === undefined ? [] : [[soleUse(addressed, one), { value }] as const];
  });
  const parts = { envelope: elements.path, find: Object.fromEntries(find) };
  return buildRequest(addressed, new Map([...sorting, ...shared]), parts);
}

function lookupName({ candidate, object }: ResourceMapping): string | undefined {
  const { options, lookup } = candidate;
  const key = lookup?.template.segments.at(-1)?.parameters[0] ?? "";
  const fits = !options.unique && object.created.request.has(key);
  const isScoped = lookup && pathParameters(lookup.template).length > 1;
  return options.lookup ?? (fits && !isScoped ? lookup?.source : undefined);
}

/** Each parameter that it needs is one of the create's, or the field of the same name. */
function statedLookup(
  context: SpecContext,
  { candidate, object, bodies }: ResourceMapping,
  text: string,
  sources: ReadonlyMap<ParameterUse, ParameterSource>,
  nameAt: (path: Path) => string,
): Operation {
  const operation = operationNamed(context, text, child(candidate.ref, "lookup"));
  const filled = operation.parameters.flatMap((parameter) => {
    const { name } = parameter;
    const [, known] = [...sources].find(([use]) => !use.own && namesOf(use).includes(name)) ?? [];
    const source = known ?? (object.created.request.has(name) ? nameAt([name]) : undefined);
    if (source === undefined && parameter.in === "path") {
      const problem = `create sends no field for its parameter {${name}}`;
      throw invalidOption(context, candidate, problem, "lookup");
    }
    return source === undefined ? [] : [[soleUse(operation, parameter), source] as const];
  });
  return buildRequest(operation, new Map(filled), { envelope: bodies.read.path });
}

/** The lookup sends or compares the attributes of these fields. */
export function lookupFields(context: SpecContext, mapping: ResourceMapping): Path[] {
  const { candidate, object, bindings } = mapping;
  const [lookup, unique] = [lookupName(mapping), candidate.options.unique ?? []];
  if (lookup === undefined)
    return unique.map((text) => statedField(context, candidate, object, text, ["unique"]));
  const known = [...bindings.byUse.keys()].flatMap((use) => (use.own ? [] : namesOf(use)));
  const names = context.operations.named(lookup)?.parameters.map(({ name }) => name) ?? [];
  return names
    .filter((name) => !known.includes(name) && object.created.request.has(name))
    .map((name) => [name]);
}
