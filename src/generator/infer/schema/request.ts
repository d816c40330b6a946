import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import type { InferredAttribute } from "../inferred-attribute.js";
import type { FieldSchemas } from "../resources/fields.js";
import type { DanglingRef, SchemaRef } from "./schema-ref.js";

/** A body is `empty` where a request sends none, or a reply holds nothing. */
export type Body = SchemaRef | "empty";

/** Inference settles this about a field from outside its schemas. The author's entry overrules it. */
export interface FieldDecision {
  readonly setting: "computed" | "ignore" | "forceNew";
  readonly reason: string;
}

/**
 * The schemas are those of the object itself, inside any envelope. With neither `create` nor
 * `update`, every attribute is computed. Bodies that are no object give one inline `value`.
 */
export interface AttributeRequest {
  /** This body is left out where the update also creates. */
  readonly create?: Body | undefined;
  /** This body is left out where there is no update, so that every change replaces. */
  readonly update?: Body | undefined;
  /** This body is absent where the spec describes no reply. Every input is then taken to return. */
  readonly read?: Body | undefined;
  /** Fields that only the reply to create has are computed, and never read again. */
  readonly created?: SchemaRef | undefined;
  /** The reply to create has these fields beside the object. */
  readonly besideCreated?: FieldSchemas;
  /** These fields can be updated through operations of their own. */
  readonly writtenAlone?: FieldSchemas;
  /** The update takes the members of this field beside its other fields. */
  readonly flatInUpdate?: string | undefined;
  /** The keys are dotted wire paths. */
  readonly decisions?: ReadonlyMap<string, FieldDecision>;
  /** The entries of a resource's `attributes` come unchecked, by dotted wire path. */
  readonly overrides?: ReadonlyMap<string, SchemaRef> | undefined;
  /** The entries at these paths come from `x-terraform.defaults`, and need not match a field. */
  readonly defaulted?: ReadonlySet<string>;
  /** These facts are given for a resource, whose attributes say how they behave in an update. */
  readonly resource?: ResourceFacts;
  /** A data source sets it, since it borrows the overrides of its resource. */
  readonly ignoreUnmatchedOverrides?: boolean;
  /** A field that wants one of these top-level names gets `_value`. */
  readonly taken?: Iterable<string>;
  /** These top-level wire names give no attribute. */
  readonly omit?: Iterable<string>;
  /** These wire names must be top-level attributes even where only variants declare them. */
  readonly hoist?: Iterable<string>;
}

export interface InferredAttributes {
  readonly attributes: readonly InferredAttribute[];
  readonly diagnostics: readonly Diagnostic[];
  /** These broken references were touched, and their values are `json`. They have no diagnostic yet. */
  readonly dangling: readonly DanglingRef[];
}

export interface ResourceFacts {
  readonly noun: string;
  /** Its update sends only what changes. */
  readonly isPartial: boolean;
}
