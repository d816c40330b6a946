import type { Literal } from "./json.js";
import type { Operation, Operations } from "./operation.js";

/**
 * The versions of one kind of parent. In these operations, and in a child's, `{$version}` is a
 * version's number and `{$NAME}` is one of `parameters`.
 */
export interface Versions {
  /** For each parameter that finds the parent, the parent's attribute that holds it. */
  readonly parameters: Readonly<Record<string, string>>;
  /** Its `envelope` holds an array of versions. */
  readonly list: Operation;
  /** Writes the marker. */
  readonly update?: Operation;
  /** Its `envelope` holds the new version. */
  readonly clone: Operation;
  readonly validate?: Operation;
  /** What the reply to `validate` holds when the draft is valid, by dotted wire path. */
  readonly valid?: Readonly<Record<string, Literal>>;
  readonly activate: Operation;
  readonly deactivate?: Operation;
  /** Dotted wire paths in a version. */
  readonly fields: {
    readonly number: string;
    readonly active: string;
    readonly locked?: string;
    readonly marker?: string;
  };
}

/** The children of one kind, in the nested layout. */
export interface Kind {
  /** Absent for a singleton, and where children can only be read one by one. */
  readonly list?: Operation;
  /** The list leaves out fields, so each child is read as well. */
  readonly summarised?: boolean;
  /** Their placeholders name a child's attributes. */
  readonly operations: Operations;
}

/**
 * A parent that holds its children. Beside its own attributes it has `activate` (an optional bool),
 * `active_version` and `draft_version` (computed), and an optional attribute for each kind: an
 * ordered set, or an object for a singleton. No attribute of a child is `forceNew`: one that is
 * sent only on create makes the child anew in the draft.
 */
export interface NestedParent {
  readonly role: "nested";
  readonly versions: Versions;
  /** By attribute name, in the order of writing. */
  readonly kinds: Readonly<Record<string, Kind>>;
}

/** A parent whose children are resources of their own. */
export interface FlatParent {
  readonly role: "parent";
  readonly versions: Versions;
}

/** A resource below a parent. It has a required attribute for each of `versions.parameters`. */
interface BelowParent {
  readonly versions: Versions;
  /** The parent's resource name, without the provider's prefix. */
  readonly parent: string;
}

/** It also has a computed string `revision`. Its operations name the parent by its attributes. */
export interface FlatChild extends BelowParent {
  readonly role: "child";
  readonly list?: Operation;
  /** Of writes that wait together, the lowest rank goes first; of deletions, the highest. */
  readonly rank: number;
}

/**
 * It also has `components` (an optional ordered set of strings), `active_version`, `draft_version` and
 * `id` (computed).
 */
export interface Activation extends BelowParent {
  readonly role: "activation";
  /** The children's resource names, without the provider's prefix. */
  readonly children: readonly string[];
}

/** An ordinary resource below a parent, whose writes must not overlap the parent's. */
export interface Unversioned extends BelowParent {
  readonly role: "unversioned";
}

export type Versioning = NestedParent | FlatParent | FlatChild | Activation | Unversioned;

/** The kinds of child that a versioned parent holds as attributes. Any other resource has none. */
export function kindsOf(versioning: Versioning | undefined): NestedParent["kinds"] {
  return versioning?.role === "nested" ? versioning.kinds : {};
}
