import type { Relations } from "../../definition/relations.js";

/** What the users of a provider rely on: all that a configuration or a state can depend upon. */
export interface SchemaRecord {
  readonly blocks: readonly BlockRecord[];
}

export const BLOCK_KINDS = ["provider", "resource", "data", "ephemeral", "list", "action"] as const;

export interface BlockRecord {
  readonly kind: (typeof BLOCK_KINDS)[number];
  /** As a configuration writes it, with the provider's prefix. */
  readonly name: string;
  readonly facts: BlockFacts;
  readonly attributes: AttributeRecords;
}

export interface BlockFacts {
  /** Of a resource's state. */
  readonly version?: number | undefined;
  /** The attributes in a resource's import id, joined by `/`. */
  readonly import?: string | undefined;
  /** The former names of a resource, as its spec gives them. */
  readonly renamedFrom?: readonly string[] | undefined;
  /** The further formats of its import id, and the format of its `id`. */
  readonly ids?: readonly string[] | undefined;
  readonly id?: string | undefined;
  /** The resource whose objects a data source or the like shows. */
  readonly of?: string | undefined;
  /** The edition of the rules by which the provider was inferred, by default 1. */
  readonly edition?: number | undefined;
  readonly upgrade?: StateUpgrade | undefined;
}

/** What a later edition of the rules did to a resource's states. Names are dotted. */
export interface StateUpgrade {
  /** The first schema version of the new form. */
  readonly version: number;
  /** The resource's name before, without the provider's prefix. */
  readonly formerName?: string;
  /** For a top-level attribute, where older states hold it. */
  readonly moved?: Readonly<Record<string, string>>;
  /** The scalars that were JSON text or the variants of a union. */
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
  /** Such as `string` or `map(list(object))`. */
  readonly type: string;
  readonly mode: (typeof MODES)[number];
  readonly flags: readonly Flag[];
  readonly details: Details;
  /** Of the innermost object of its type. */
  readonly attributes: AttributeRecords;
  /** Only an engine's schema tells these two. */
  readonly description?: string | undefined;
  readonly isFilledIn?: boolean;
}

export const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minLength", "minItems"] as const;
export const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems"] as const;
export type Bound = (typeof LOWER_BOUNDS | typeof UPPER_BOUNDS)[number];

/** What a value must satisfy, and where it comes from. */
export type Details = Readonly<Partial<Record<Bound, number | string>>> &
  Relations & {
    readonly enum?: readonly (string | number)[];
    readonly pattern?: string;
    /** Of a provider setting. */
    readonly default?: string;
    readonly renamedFrom?: readonly string[];
  };
