import type { Attributes, Type } from "../../definition/attribute.js";
import type { DataSourceDefinition } from "../../definition/data-source.js";
import {
  type Decision,
  DECISION_KINDS,
  type Explanation,
  type Explanations,
  type Guess,
} from "../../definition/explanations.js";
import type { ProviderDefinition } from "../../definition/provider.js";
import { nestedAttributes } from "./attribute-edits.js";
import type { InferredAttribute, InferredType } from "./inferred-attribute.js";
import type { InferredBlocks, InferredDataSource, QueryAttributes } from "./inferred-provider.js";

// The last step of inference parts what it has decided from why.

function byName<Named extends { readonly name: string }, Result>(
  all: readonly Named[],
  make: (one: Named) => Result,
): Record<string, Result> {
  return Object.fromEntries(all.map((one) => [one.name, make(one)]));
}

export function finishAttributes(attributes: readonly InferredAttribute[]): Attributes {
  return byName(attributes, ({ type, mode, options }) => ({
    type: finishType(type),
    mode,
    ...options,
  }));
}

export function finishType(type: InferredType): Type {
  if (type.kind === "object") return { ...type, attributes: finishAttributes(type.attributes) };
  return "element" in type ? { ...type, element: finishType(type.element) } : type;
}

function finishQuery(query: QueryAttributes): Partial<Record<keyof QueryAttributes, Attributes>> {
  const { parameters, filters, attributes } = query;
  const lists = Object.entries({ parameters, filters, attributes }).filter(
    ([, all]) => all.length > 0,
  );
  return Object.fromEntries(lists.map(([key, all]) => [key, finishAttributes(all)]));
}

function finishDataSource(source: InferredDataSource): DataSourceDefinition {
  const { name, kind, guesses, operation, parameters, filters, attributes, search, ...rest } =
    source;
  if (kind === "lookup") return { resource: source.resource ?? name, ...(search && { search }) };
  const query = { ...rest, ...finishQuery(source) };
  return kind === "list"
    ? { ...query, list: operation }
    : { ...query, attributes: query.attributes ?? {}, read: operation };
}

export function finishBlocks(blocks: InferredBlocks): ProviderDefinition {
  const { resources, dataSources, ephemeralResources, listResources, actions } = blocks;
  return {
    ...(blocks.defaultTags && { defaultTags: blocks.defaultTags }),
    resources: byName(resources, ({ name, guesses, ...resource }) => ({
      ...resource,
      attributes: finishAttributes(resource.attributes),
    })),
    ...(dataSources?.length && { dataSources: byName(dataSources, finishDataSource) }),
    ...(ephemeralResources && {
      ephemeralResources: byName(ephemeralResources, (one) => {
        if (one.kind === "lookup") return { resource: one.resource };
        const { name, kind, guesses, parameters, filters, attributes, ...rest } = one;
        return { ...rest, ...finishQuery(one) };
      }),
    }),
    ...(listResources && { listResources: byName(listResources, (one) => one.dataSource) }),
    ...(actions && {
      actions: byName(actions, (one) => {
        if (one.kind === "activation") return { activates: one.resource };
        const { name, kind, guesses, parameters, filters, attributes, ...rest } = one;
        return { ...rest, ...finishQuery(one) };
      }),
    }),
  };
}

function reasonsIn(
  attributes: readonly InferredAttribute[],
  prefix = "",
): [string, readonly string[]][] {
  return attributes.flatMap(({ name, type, reasons }) => [
    [prefix + name, reasons],
    ...reasonsIn(nestedAttributes(type), `${prefix}${name}.`),
  ]);
}

function explain(
  block: Partial<QueryAttributes> & { readonly name: string; readonly guesses?: readonly Guess[] },
): Explanation {
  const { guesses = [], attributes = [], parameters = [], filters = [] } = block;
  return {
    guesses,
    reasons: Object.fromEntries(reasonsIn([...attributes, ...parameters, ...filters])),
  };
}

export function decisionsOf({ resources }: InferredBlocks, gaps: readonly Decision[]): Decision[] {
  const doubts = resources
    .flatMap(({ guesses }) => guesses)
    .flatMap(({ text, doubt }) => (doubt ? [{ ...doubt, text }] : []));
  const rank = ({ kind }: Decision): number => DECISION_KINDS.indexOf(kind);
  return [...doubts, ...gaps].sort((a, b) => rank(a) - rank(b));
}

export function explainBlocks(
  blocks: InferredBlocks,
): Omit<Explanations, "unusedOperations" | "decisions"> {
  const { resources, dataSources = [], ephemeralResources = [], actions = [] } = blocks;
  return {
    resources: byName(resources, explain),
    dataSources: byName(dataSources, explain),
    ephemeralResources: byName(ephemeralResources, explain),
    actions: byName(actions, explain),
  };
}
