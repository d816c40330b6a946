import type { Relations } from "../../definition/relations.js";

/** A record holds all that a configuration or a state can depend upon. */
export interface SchemaRecord {
  readonly blocks: readonly BlockRecord[];
}

export const BLOCK_KINDS = ["provider", "resource", "data", "ephemeral", "list", "action"] as const;

export interface BlockRecord {
  readonly kind: (typeof BLOCK_KINDS)[number];
  /** The name has the provider's prefix, as a configuration writes it. */
  readonly name: string;
  readonly facts: BlockFacts;
  readonly attributes: AttributeRecords;
}

export interface BlockFacts {
  /** The version is that of a resource's state. */
  readonly version?: number | undefined;
  /** The attributes of a resource's import id are joined by `/`. */
  readonly import?: string | undefined;
  /** The former names of a resource, as its spec gives them. */
  readonly renamedFrom?: readonly string[] | undefined;
  /** The import id has these further formats, and `id` has its own. */
  readonly ids?: readonly string[] | undefined;
  readonly id?: string | undefined;
  /** A data source or the like shows the objects of this resource. */
  readonly of?: string | undefined;
  /** The provider was inferred by this edition of the rules, by default 1. */
  readonly edition?: number | undefined;
  readonly upgrade?: RecordedUpgrade | undefined;
}

/** An upgrade says what a later edition of the rules did to a resource's states. Names are dotted. */
export interface RecordedUpgrade {
  /** The new form starts with this schema version. */
  readonly version: number;
  /** The resource had this name before, without the provider's prefix. */
  readonly formerName?: string;
  /** Older states hold each of these top-level attributes at another place. */
  readonly moved?: Readonly<Record<string, string>>;
  /** These scalars were JSON text, or the variants of a union. */
  readonly unwrapped?: readonly string[];
}

export type AttributeRecords = ReadonlyMap<string, AttributeRecord>;

export const MODES = ["required", "optional", "computed"] as const;

/** `variant` is one of a union's alternatives, and a switch to a `fixed` one replaces. */
export const FLAGS = [
  "replaces",
  "sensitive",
  "write-only",
  "variant",
  "fixed",
  "block",
  "unsupported",
] as const;
export type Flag = (typeof FLAGS)[number];

export interface AttributeRecord {
  /** A type is written as in `string` or `map(list(object))`. */
  readonly type: string;
  readonly mode: (typeof MODES)[number];
  readonly flags: readonly Flag[];
  readonly details: Details;
  /** The attributes are those of the innermost object of its type. */
  readonly attributes: AttributeRecords;
  /** Only an engine's schema tells these two. */
  readonly description?: string | undefined;
  readonly isFilledIn?: boolean;
}

export const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minLength", "minItems"] as const;
export const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems"] as const;
export type Bound = (typeof LOWER_BOUNDS | typeof UPPER_BOUNDS)[number];

/** The details say what a value must satisfy, and where it comes from. */
export type Details = Readonly<Partial<Record<Bound, number | string>>> &
  Relations & {
    readonly enum?: readonly (string | number)[];
    readonly pattern?: string;
    /** Only a provider setting records its default. */
    readonly default?: string;
    readonly renamedFrom?: readonly string[];
  };

export type ChangeKind =
  | "block-gone"
  | "version-fell"
  | "import-id"
  | "gone"
  | "renamed"
  | "type"
  | "syntax"
  | "required"
  | "read-only"
  | "replaces"
  | "hidden"
  | "stricter"
  | "default";

/** A change is one thing that a new build does to those who use the old one. */
export interface SchemaChange {
  readonly kind: ChangeKind;
  /** A block is named as in `resource acme_note`, `data acme_notes` or `provider acme`. */
  readonly block: string;
  /** The path is dotted and has the old names. A change of the whole block has none. */
  readonly attribute?: string;
  /** The words say what happened to it, such as "is gone". */
  readonly what: string;
  /** A rename or an upgrade hook carries old states over, so it needs no acceptance. */
  readonly upgraded: boolean;
}

export function describeChange({ block, attribute, what }: SchemaChange): string {
  return attribute === undefined ? `${block} ${what}` : `${block}: ${attribute} ${what}`;
}
