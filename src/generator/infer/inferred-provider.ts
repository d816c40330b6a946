import type { Query, Search } from "../../definition/data-source.js";
import type { Guess } from "../../definition/explanations.js";
import type { ActionDefinition, EphemeralDefinition } from "../../definition/features.js";
import type { Gone, Operation } from "../../definition/operation.js";
import type { ProviderSettings, ResourceDefinition } from "../../definition/provider.js";
import type { InferredAttribute } from "./inferred-attribute.js";

// The blocks of a definition have this form while inference works on them. `finish.ts` makes them final.

export type Inferred<Definition> = Omit<Definition, keyof QueryAttributes> & {
  readonly name: string;
  readonly attributes: readonly InferredAttribute[];
  readonly guesses: readonly Guess[];
};

export type QueryAttributes = Readonly<
  Record<"parameters" | "filters" | "attributes", readonly InferredAttribute[]>
>;

export type InferredResource = Inferred<ResourceDefinition>;

export type InferredDataSource = Inferred<Query> &
  QueryAttributes & {
    /** A `lookup` reads one object of its resource, and has no attributes of its own. */
    readonly kind: "lookup" | "object" | "list";
    readonly resource?: string;
    readonly operation: Operation;
    readonly gone?: Gone;
    readonly search?: Search;
  };

export type InferredInvocation<Definition = Query> = Inferred<Definition> &
  QueryAttributes & { readonly kind: "request" };

interface Derived<Kind> {
  readonly kind: Kind;
  readonly name: string;
  readonly resource: string;
}

export type InferredAction = InferredInvocation<ActionDefinition> | Derived<"activation">;
export type InferredEphemeral = InferredInvocation<EphemeralDefinition> | Derived<"lookup">;

export interface InferredListResource {
  readonly name: string;
  readonly dataSource: string;
}

export interface InferredFeatures {
  readonly ephemeralResources?: readonly InferredEphemeral[];
  readonly listResources?: readonly InferredListResource[];
  readonly actions?: readonly InferredAction[];
}

/** Each list is sorted by name. */
export interface InferredBlocks extends InferredFeatures {
  readonly resources: readonly InferredResource[];
  readonly defaultTags?: ProviderSettings["defaultTags"];
  readonly dataSources?: readonly InferredDataSource[];
}
