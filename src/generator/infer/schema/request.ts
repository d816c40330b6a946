import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import type { InferredAttribute } from "../inferred-attribute.js";
import type { Fields } from "../resources/fields.js";
import type { DanglingRef, SchemaRef } from "./schema-ref.js";

/** A body is `empty` where a request sends none, or a reply holds nothing. */
export type Body = SchemaRef | "empty";

/** Inference settles this about a field from outside its schemas. The author's entry overrules it. */
export interface FieldDecision {
  readonly setting: "computed" | "ignore";
  readonly reason: string;
}

/**
 * The schemas are those of the object itself, inside any envelope. With neither `create` nor
 * `update`, every attribute is computed. Bodies that are no object give one inline `value`.
 */
export interface AttributeRequest {
  /** Left out where the update also creates. */
  readonly create?: Body | undefined;
  /** Left out where there is no update, so that every change replaces. */
  readonly update?: Body | undefined;
  /** Left out where the spec does not describe the reply: every input is taken to come back. */
  readonly read?: Body | undefined;
  /** The reply to create. Fields that only it has are computed and never read again. */
  readonly created?: SchemaRef | undefined;
  /** The reply to create has these fields beside the object. */
  readonly besideCreated?: Fields;
  /** These fields can be updated through operations of their own. */
  readonly writtenAlone?: Fields;
  /** The keys are dotted wire paths. */
  readonly decisions?: ReadonlyMap<string, FieldDecision>;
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
  readonly attributes: readonly InferredAttribute[];
  readonly diagnostics: readonly Diagnostic[];
  /** These broken references were touched, and their values are `json`. They have no diagnostic yet. */
  readonly dangling: readonly DanglingRef[];
}

export interface ResourceFacts {
  /** What its path calls it, in the singular. */
  readonly noun: string;
  /** Its update sends only what changes. */
  readonly isPartial: boolean;
}
