export type Severity = "error" | "warning" | "info";

export interface SourceLocation {
  /** Absolute; shown relative to the working folder. */
  readonly file: string;
  /** From 1. */
  readonly line?: number;
  readonly column?: number;
}

export interface Place {
  /** Into the loaded document, such as `#/components/schemas/Node`. */
  readonly pointer?: string;
  readonly location?: SourceLocation;
}

export interface Diagnostic extends Place {
  readonly code: string;
  /** An error stops generation. A warning stops it under `--strict`. */
  readonly severity: Severity;
  readonly message: string;
  /** What to do about it. */
  readonly remedy: string;
}

/** An entry of the catalogue: called with its arguments, it makes the diagnostic. */
export interface DiagnosticKind<Args> {
  (args: Args, place?: Place): Diagnostic;
  readonly code: string;
  readonly severity: Severity;
}

export function defineDiagnostic<Args>(
  code: string,
  severity: Severity,
  describe: (args: Args) => { message: string; remedy: string },
): DiagnosticKind<Args> {
  const create = (args: Args, place?: Place): Diagnostic => ({
    code,
    severity,
    ...describe(args),
    ...place,
  });
  return Object.assign(create, { code, severity });
}

/** Bad input that leaves nothing to go on with. Any other exception is a bug. */
export class DiagnosticError extends Error {
  constructor(readonly diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map(({ message }) => message).join("\n"));
  }
}
