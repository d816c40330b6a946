import type { Gone, Operation } from "./operation.js";
import type { Attributes } from "./attribute.js";

export type DataSourceDefinition = ResourceLookup | ObjectSource | ListSource;

/** A lookup reads one object of a resource. Its arguments are the parts of the import id. */
export interface ResourceLookup {
  /** The name lacks the provider's prefix. */
  readonly resource: string;
  readonly search?: Search;
}

/** An object can also be found in a list. All names are of the resource's top-level attributes. */
export interface Search {
  /** The one object that has all the configured ones of these is meant. */
  readonly by: readonly string[];
  /** The list's data source has this name. */
  readonly list: string;
  /** The search finds out these parts of the import id. */
  readonly key: readonly string[];
  /** The list needs these parameters, which are no part of the import id. */
  readonly needs?: readonly string[];
}

export interface Query {
  readonly description?: string;
  readonly deprecated?: boolean;
  /** The operation's placeholders, query and headers name these attributes. */
  readonly parameters?: Attributes;
  /** Each is the query parameter of its `wire` name, in the style that the operation gives it. */
  readonly filters?: Attributes;
}

/** The source shows the reply to any GET. An attribute that has an argument's name is that argument. */
export interface ObjectSource extends Query {
  readonly attributes: Attributes;
  readonly read: Operation;
  readonly gone?: Gone;
}

/** The source shows the elements of every page, in `items`. */
export interface ListSource extends Query {
  /** The elements are objects of this resource, and have its attributes. */
  readonly resource?: string;
  /** An element's attributes, beside or in place of the resource's of the same name. */
  readonly attributes?: Attributes;
  readonly list: Operation;
}

export function argumentsOf({ parameters, filters }: Query): Attributes {
  return { ...parameters, ...filters };
}
