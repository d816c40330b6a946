import type { Literal, Path } from "./json.js";
import type { Operation, Operations } from "./operation.js";
import type { ResourceDefinition } from "./provider.js";
import { own } from "./records.js";

/** The texts among a version call's constants may hold placeholders, as its path does. */
export interface VersionOperation extends Operation {
  /** The reply names what it made or found here. Of a link, the last segment counts. */
  readonly result?: Path;
  /** At these dotted wire paths in `fields`, the placeholder is sent as a number. */
  readonly numeric?: readonly string[];
}

/** A flag is the dotted wire path of a boolean in a version, or of a field with one of `values`. */
export type VersionFlag = string | { readonly field: string; readonly values: readonly Literal[] };

/** An environment is one place in which a version can be live. */
export interface Environment {
  readonly activate: VersionOperation;
  readonly deactivate?: VersionOperation;
  readonly active: VersionFlag;
  readonly pending?: VersionFlag;
}

/**
 * One kind of parent manages its versions so. In these operations, and in a child's, `{$version}`
 * is a version's number and `{$NAME}` is one of `parameters`. These operations also know
 * `{$source}`, `{$next}`, `{$unique}`, `{$marker}` and `{$sealed}`.
 */
export interface Versions {
  /** Each parameter that finds the parent has the parent's attribute that holds it. */
  readonly parameters: Readonly<Record<string, string>>;
  /** Its `envelope` holds an array of versions. Beside `live` it is optional, and holds drafts. */
  readonly list?: VersionOperation;
  /** Its `result` is the live version. A draft then need not keep its id when it goes live. */
  readonly live?: VersionOperation;
  /** Children keep their paths, and a request without `{$version}` is about what is live. */
  readonly carried?: boolean;
  /** The client names a new draft by this placeholder. Otherwise the clone's reply does. */
  readonly draftName?: "next" | "unique";
  /** The update writes the marker. */
  readonly update?: VersionOperation;
  readonly clone: VersionOperation;
  readonly validate?: VersionOperation;
  /** The replies to `validate` and `seal` hold these values, by dotted wire path, if the draft is valid. */
  readonly valid?: Readonly<Record<string, Literal>>;
  /** Its `result` is `{$sealed}`. */
  readonly seal?: VersionOperation;
  readonly activate: VersionOperation;
  readonly deactivate?: VersionOperation;
  readonly discard?: VersionOperation;
  /** The dotted wire paths lead into a listed version. */
  readonly fields: {
    readonly number: string;
    readonly active?: VersionFlag;
    readonly locked?: VersionFlag;
    readonly pending?: VersionFlag;
    readonly marker?: string;
  };
  /** The last one is the default, and the keys above describe it too. */
  readonly environments?: Readonly<Record<string, Environment>>;
}

/** Each attribute that holds the keys of other children has the kind of those. */
export type References = Readonly<Record<string, string>>;

/** A kind holds children that are alike, in the nested layout. */
export interface Kind {
  /** A singleton has no list, nor have children that can only be read one by one. */
  readonly list?: Operation;
  /** These children lie below those of the kind named, and are listed or read for each of them. */
  readonly holder?: string;
  /** The list leaves out fields, so each child is read as well. */
  readonly summarised?: boolean;
  /** The reply to `live` holds these children here, if it has them. */
  readonly inLive?: Path;
  readonly references?: References;
  /** Their placeholders name a child's attributes. */
  readonly operations: Operations;
}

/**
 * A nested parent holds its children. Beside its own attributes it has `activate` (an optional
 * bool), `active_version` and `draft_version` (computed), and an optional attribute for each kind:
 * an ordered set, or an object for a singleton. No attribute of a child is `forceNew`: one that is
 * sent only on create makes the child anew in the draft. With environments it also has
 * `environment` (optional) and `active_versions` (a computed map).
 */
export interface NestedParent {
  readonly role: "nested";
  readonly versions: Versions;
  /** The API has no object for the parent, which is only its children. */
  readonly implicit?: boolean;
  /** By attribute name, in the order of writing. */
  readonly kinds: Readonly<Record<string, Kind>>;
}

/** A flat parent's children are resources of their own. */
export interface FlatParent {
  readonly role: "parent";
  readonly versions: Versions;
}

/** A resource below a parent has a required attribute for each of `versions.parameters`. */
interface BelowParent {
  readonly versions: Versions;
  /** The parent's resource has this name, without the provider's prefix. */
  readonly parent: string;
}

/** The child also has a computed string `revision`. Operations use the parent's attributes. */
export interface FlatChild extends BelowParent {
  readonly role: "child";
  readonly list?: Operation;
  readonly summarised?: boolean;
  /** Here and in `references`, kinds are named as resources, without the provider's prefix. */
  readonly holder?: string;
  readonly references?: References;
  /** Of writes that wait together, the lowest rank goes first; of deletions, the highest. */
  readonly rank: number;
}

/**
 * An activation also has `components` (an optional ordered set of strings), `active_version`,
 * `draft_version` and `id` (computed).
 */
export interface Activation extends BelowParent {
  readonly role: "activation";
  /** The children's resource names, without the provider's prefix. */
  readonly children: readonly string[];
}

/** The writes of an ordinary resource below a parent must not overlap the parent's. */
export interface Unversioned extends BelowParent {
  readonly role: "unversioned";
}

export type Versioning = NestedParent | FlatParent | FlatChild | Activation | Unversioned;

/** Only a nested parent holds kinds of child as attributes. */
export function kindsOf(versioning: Versioning | undefined): NestedParent["kinds"] {
  return versioning?.role === "nested" ? versioning.kinds : {};
}

/** No operation lists these kinds of child, so only the configured ones are known. */
export function unlistedKinds({ attributes, versioning }: ResourceDefinition): string[] {
  return Object.entries(kindsOf(versioning))
    .filter(
      ([, { list, holder, operations, inLive }]) => !(list ?? holder ?? operations.index ?? inLive),
    )
    .map(([name]) => name)
    .filter((name) => own(attributes, name)?.type.kind === "list");
}

/** Drafts are marked if the provider writes a marker on them, and can read it back. */
export function isMarked({ fields, update, clone }: Versions): boolean {
  return fields.marker !== undefined && (!!update || JSON.stringify(clone).includes("{$marker}"));
}

/** The live read tells which version is live. */
export function liveRead({ live, list, clone }: Versions): Operation {
  return live ?? list ?? clone;
}

/** The reply to a clone names the draft here. By default its `envelope` holds the new version. */
export function cloneResult({ clone, fields }: Versions): Path {
  return clone.result ?? [...(clone.envelope ?? []), ...fields.number.split(".")];
}
