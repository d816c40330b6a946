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
  /** The error holds this diagnostic alone. */
  asError(args: Args, place?: DiagnosticLocation): DiagnosticError;
  readonly code: string;
  readonly severity: Severity;
}

export type Wording = Pick<Diagnostic, "message" | "remedy">;

type DefineDiagnostic = <Args>(
  code: string,
  describe: (args: Args) => Wording,
) => DiagnosticKind<Args>;

/** The command cannot be run with the arguments that it was given. */
export class UsageError extends Error {}

function withSeverity(severity: Severity): DefineDiagnostic {
  return <Args>(code: string, describe: (args: Args) => Wording): DiagnosticKind<Args> => {
    const create = (args: Args, place?: DiagnosticLocation): Diagnostic => ({
      code,
      severity,
      ...describe(args),
      ...place,
    });
    const asError = (args: Args, place?: DiagnosticLocation): DiagnosticError =>
      new DiagnosticError([create(args, place)]);
    return Object.assign(create, { code, severity, asError });
  };
}

/** These three define an entry of the catalogue. */
export const error = withSeverity("error");
export const warning = withSeverity("warning");
export const info = withSeverity("info");

/** This error means that bad input stops the command. Any other exception is a bug. */
export class DiagnosticError extends Error {
  constructor(readonly diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map(({ message }) => message).join("\n"));
  }
}

export function isError({ severity }: Diagnostic): boolean {
  return severity === "error";
}
