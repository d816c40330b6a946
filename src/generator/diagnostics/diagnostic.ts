export type Severity = "error" | "warning" | "info";

export interface SourceLocation {
  /** The path is absolute. Messages show it relative to the working folder. */
  readonly file: string;
  /** Lines and columns count from 1. */
  readonly line?: number;
  readonly column?: number;
}

export interface DiagnosticLocation {
  /** The pointer leads into the loaded document, as `#/components/schemas/Node` does. */
  readonly pointer?: string;
  readonly location?: SourceLocation;
}

export interface Diagnostic extends DiagnosticLocation {
  readonly code: string;
  /** An error stops generation. A warning stops it under `--strict`. */
  readonly severity: Severity;
  readonly message: string;
  /** The remedy tells the user what to do. */
  readonly remedy: string;
}

/** Each entry of the catalogue is a function that makes its diagnostic. */
export interface DiagnosticKind<Args> {
  (args: Args, place?: DiagnosticLocation): Diagnostic;
  readonly code: string;
  readonly severity: Severity;
}

export function defineDiagnostic<Args>(
  code: string,
  severity: Severity,
  describe: (args: Args) => { message: string; remedy: string },
): DiagnosticKind<Args> {
  const create = (args: Args, place?: DiagnosticLocation): Diagnostic => ({
    code,
    severity,
    ...describe(args),
    ...place,
  });
  return Object.assign(create, { code, severity });
}

/** This error means that bad input stops the command. Any other exception is a bug. */
export class DiagnosticError extends Error {
  constructor(readonly diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map(({ message }) => message).join("\n"));
  }
}

export function isError({ severity }: Diagnostic): boolean {
  return severity === "error";
}
