import { addressOf } from "../../../definition/address.js";
import type { Search } from "../../../definition/data-source.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { specNameOf } from "../attribute-edits.js";
import { collecting, invalidKey, noSuchField, placeAt } from "../errors.js";
import { finishAttributes } from "../finish.js";
import type { InferredAttribute } from "../inferred-attribute.js";
import type { InferredDataSource, InferredResource } from "../inferred-provider.js";
import type { SpecContext } from "../resources/context.js";
import { child } from "../schema/index.js";
import { elementFields } from "./reply.js";
import type { ChosenDataSource } from "./select.js";

const isSearchable = ({ type, mode, options }: InferredAttribute): boolean =>
  ["string", "number", "bool"].includes(type.kind) &&
  mode !== "carried" &&
  options.wire !== false &&
  options.returned !== false &&
  !(options.sensitive ?? options.writeOnly);

/** A data source for one object can also find it in the list of its resource, by name or by `findBy`. */
export function withSearches(
  context: SpecContext,
  sources: readonly InferredDataSource[],
  choices: readonly ChosenDataSource[],
  resources: ReadonlyMap<string, InferredResource>,
  diagnostics: Diagnostic[],
): InferredDataSource[] {
  const choiceOf = new Map(choices.map((choice) => [choice.name, choice]));
  return sources.map((source) => {
    const choice = choiceOf.get(source.name);
    if (!choice || choice.options?.findBy === false) return source;
    const resource = source.kind === "lookup" ? resources.get(source.resource ?? "") : undefined;
    const [search] = collecting(diagnostics, () => searchFor(context, choice, resource, sources));
    return search ? { ...source, search } : source;
  });
}

function searchFor(
  context: SpecContext,
  choice: ChosenDataSource,
  resource: InferredResource | undefined,
  sources: readonly InferredDataSource[],
): Search[] {
  const stated = choice.options?.findBy || undefined;
  const place = placeAt(context.reader, child(choice.ref, "findBy").pointer);
  const without = (problem: string): [] => {
    if (stated) throw invalidKey("findBy", problem, place);
    return [];
  };
  if (!resource) return without("it needs the plain data source for one object of a resource");
  const { attributes, operations } = resource;
  const named = (name: string): InferredAttribute | undefined =>
    attributes.find((each) => each.name === name && each.mode !== "carried");
  const list = sources.find(
    (each) =>
      each.kind === "list" &&
      each.resource === resource.name &&
      each.parameters.every(({ name }) => named(name)) &&
      each.filters.every(({ mode }) => mode !== "required"),
  );
  if (!list) return without("no data source lists its objects by the resource's own attributes");

  const address = addressOf(finishAttributes(attributes), operations.read);
  const parents = list.parameters.map(({ name }) => name);
  const key = address.filter((name) => !parents.includes(name));
  const keyed = key.flatMap((name) => named(name) ?? []);
  if (
    key.length === 0 ||
    keyed.length < key.length ||
    keyed.some(({ options }) => options.wire === false && !options.readFrom)
  ) {
    return without("the list's elements do not say which object each is");
  }
  const isFree = (each: InferredAttribute): boolean =>
    isSearchable(each) && ![...address, ...parents].includes(each.name);
  const inList = elementFields(context, list);
  const unique = Object.values(operations.lookup?.find ?? {});
  const isMadeKey = keyed.some(({ mode }) => mode === "computed");
  const fields = stated
    ? stated.map((wire) => {
        const field = attributes.find((each) => specNameOf(each) === wire);
        if (!field) throw noSuchField("findBy", wire, attributes.map(specNameOf), place);
        if (isFree(field)) return field;
        const problem = `"${wire}" must be a string, number or boolean that reads return, and no secret or part of the import id`;
        throw invalidKey("findBy", problem, place);
      })
    : attributes
        .filter((each) => isMadeKey && (each.options.identifies ?? unique.includes(each.name)))
        .filter(
          (each) =>
            isFree(each) && inList.has(String(each.options.wirePath?.[0] ?? specNameOf(each))),
        );
  if (fields.length === 0) return [];
  const needs = parents.filter((name) => !address.includes(name));
  const by = fields.map(({ name }) => name);
  return [{ by, list: list.name, key, ...(needs.length > 0 && { needs }) }];
}
