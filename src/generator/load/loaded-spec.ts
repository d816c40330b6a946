import type { Diagnostic, SourceLocation } from "../diagnostics/diagnostic.js";

export interface LoadOptions {
  readonly spec: string;
  /** Overlays are applied in order. */
  readonly overlays?: readonly string[];
  /** With this option, a `$ref` may lead to a URL, or to a file outside the spec's folder. */
  readonly allowExternalRefs?: boolean;
  /** The loader calls this before it reads each referenced file, even a missing or broken one. */
  readonly onReferencedFile?: (file: string) => void;
}

export interface LoadedSpec {
  /**
   * The document is one OpenAPI 3.1 tree, whatever was read, with the overlays applied. Every
   * `$ref` is a local pointer, may have siblings, and may dangle. Nullable is a `"null"` in a
   * `type` array or, where a schema has no `type`, `nullable: true`. Nothing else is checked:
   * any node may have the wrong shape. An integer that a double cannot hold is a string of digits.
   */
  readonly document: Readonly<Record<string, unknown>>;
  /** A pointer to nothing gives the place of its nearest ancestor, in the spec or an overlay. */
  locate(pointer: string): SourceLocation;
  /** The list holds every file that was read. */
  readonly files: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}
