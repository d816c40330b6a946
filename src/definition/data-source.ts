import type { Gone, Operation } from "./operation.js";
import type { Attributes } from "./attribute.js";

export type DataSourceDefinition = ResourceLookup | ObjectSource | ListSource;

/** One object of a resource. Its arguments are the parts of the import id. */
export interface ResourceLookup {
  /** Without the provider's prefix. */
  readonly resource: string;
  readonly search?: Search;
}

/** An object can also be found in a list. All names are of the resource's top-level attributes. */
export interface Search {
  /** The one object that has all the configured ones of these is meant. */
  readonly by: readonly string[];
  /** The name of the list's data source. */
  readonly list: string;
  /** The parts of the import id that the search finds out. */
  readonly key: readonly string[];
  /** The list's parameters that are no part of the import id. */
  readonly needs?: readonly string[];
}

export interface Query {
  readonly description?: string;
  readonly deprecated?: boolean;
  /** What the operation's placeholders, query and headers name. */
  readonly parameters?: Attributes;
  /** Each is the query parameter of its `wire` name, in the style that the operation gives it. */
  readonly filters?: Attributes;
}

/** The reply to any GET. An attribute that has an argument's name is that argument. */
export interface ObjectSource extends Query {
  readonly attributes: Attributes;
  readonly read: Operation;
  readonly gone?: Gone;
}

/** The elements of every page, in `items`. */
export interface ListSource extends Query {
  /** The resource that the elements are objects of, and whose attributes they have. */
  readonly resource?: string;
  /** An element's attributes, beside or in place of the resource's of the same name. */
  readonly attributes?: Attributes;
  readonly list: Operation;
}

export function argumentsOf({ parameters, filters }: Query): Attributes {
  return { ...parameters, ...filters };
}
