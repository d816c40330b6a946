import type { Diagnostic, SourceLocation } from "../diagnostics/diagnostic.js";

export interface LoadOptions {
  readonly spec: string;
  /** Applied in order. */
  readonly overlays?: readonly string[];
  /** Follow a `$ref` to a URL, or to a file outside the spec's folder. */
  readonly allowExternalRefs?: boolean;
  /** Called before each referenced file is read, also one that is missing or broken. */
  readonly onReferencedFile?: (file: string) => void;
}

export interface LoadedSpec {
  /**
   * One tree in the OpenAPI 3.1 dialect, whatever was read, with the overlays applied. Every
   * `$ref` is a local pointer, may have siblings, and may dangle. Nullable is a `"null"` in a
   * `type` array or, where a schema has no `type`, `nullable: true`. Nothing else is checked:
   * any node may have the wrong shape. An integer that a double cannot hold is a string of digits.
   */
  readonly document: Readonly<Record<string, unknown>>;
  /** Where the node at a pointer, or else its nearest ancestor, was written: spec or overlay. */
  locate(pointer: string): SourceLocation;
  /** Every file that was read. */
  readonly files: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}
