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
