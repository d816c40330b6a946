import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import type { InferredAttribute } from "../inferred-attribute.js";
import type { DanglingRef, SchemaRef } from "./schema-ref.js";

/** The body of a create or update that sends none, or a reply that holds nothing. */
export const EMPTY_BODY: SchemaRef = {
  node: { type: "object", additionalProperties: false },
  pointer: "#",
};

/**
 * The schemas are those of the object itself, inside any envelope. With neither `create` nor
 * `update`, every attribute is computed. Bodies that are no object give one inline `value`.
 */
export interface AttributeRequest {
  /** Left out where the update also creates. */
  readonly create?: SchemaRef | undefined;
  /** Left out where there is no update, so that every change replaces. */
  readonly update?: SchemaRef | undefined;
  /** Left out where the spec does not describe the reply: every input is taken to come back. */
  readonly read?: SchemaRef | undefined;
  /** The reply to create. Fields that only it has are computed and never read again. */
  readonly created?: SchemaRef | undefined;
  /** By dotted wire path: the unchecked entries of a resource's `attributes`. */
  readonly overrides?: ReadonlyMap<string, SchemaRef> | undefined;
  /** The paths of those that `x-terraform.defaults` gives, which need not match a field. */
  readonly defaulted?: ReadonlySet<string>;
  /** Set for a resource, whose attributes say how they behave in an update. */
  readonly resource?: ResourceFacts;
  /** For a data source that borrows the overrides of its resource. */
  readonly ignoreUnmatchedOverrides?: boolean;
  /** Top-level attribute names in use. A field that wants one gets `_value`. */
  readonly taken?: Iterable<string>;
  /** Top-level wire names that give no attribute. */
  readonly omit?: Iterable<string>;
  /** Wire names that must be top-level attributes even where only variants declare them. */
  readonly hoist?: Iterable<string>;
}

export interface InferredAttributes {
  /** An attribute's wire name is `options.wire ?? name`. */
  readonly attributes: readonly InferredAttribute[];
  /** With their locations. Dangling references are not among them. */
  readonly diagnostics: readonly Diagnostic[];
  /** The broken references that were touched. Their values are `json`. */
  readonly dangling: readonly DanglingRef[];
}

export interface ResourceFacts {
  /** What its path calls it, in the singular. */
  readonly noun: string;
  /** Its update sends only what changes. */
  readonly isPartial: boolean;
}
