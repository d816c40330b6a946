import type { Path } from "../../definition/json.js";

export interface ProviderDiagnostic {
  readonly severity: "error" | "warning";
  readonly summary: string;
  readonly detail: string;
  /** The path follows the values, so an ordered set has indexes even if shown as a set or a map. */
  readonly path?: Path;
}

/** A call from the engine has one signal, and one place for its diagnostics. */
export interface Call {
  /** The signal aborts at Ctrl-C and at the time-out. Its reason is a `ProviderError`. */
  readonly signal: AbortSignal;
  readonly report: (diagnostic: ProviderDiagnostic) => void;
}

export function warning(summary: string, detail: string): ProviderDiagnostic {
  return { severity: "warning", summary, detail };
}

/** The code says what went wrong, for a caller that must decide what to do next. */
export type ErrorCode =
  | "failed"
  | "refused"
  | "no-reply"
  | "bad-reply"
  | "not-ours"
  | "not-found"
  | "interrupted"
  | "timed-out";

/** The effect says what the failed work did to the server. */
export type Effect = "none" | "unknown" | "applied";

export interface ErrorKind {
  readonly code: ErrorCode;
  readonly effect: Effect;
}

/** The user can act on this failure. Any other exception is a bug in the provider. */
export class ProviderError extends Error implements ErrorKind {
  readonly code: ErrorCode;
  readonly effect: Effect;

  constructor(
    readonly summary: string,
    readonly detail: string,
    readonly path?: Path,
    { code = "failed", effect = "none" }: Partial<ErrorKind> = {},
  ) {
    super(`${summary}: ${detail}`);
    this.code = code;
    this.effect = effect;
  }

  /** The copy is the same failure, in other words or with another effect. */
  withDetail(detail: string, effect = this.effect): ProviderError {
    return new ProviderError(this.summary, detail.trim(), this.path, { code: this.code, effect });
  }
}

/** This error has a code, and no attribute to point at. */
export function codedError(
  code: ErrorCode,
  summary: string,
  detail: string,
  effect: Effect = "none",
): ProviderError {
  return new ProviderError(summary, detail, undefined, { code, effect });
}

/** The engines pass on only text, so the last line of an error gives its kind. */
function kindLine({ code, effect }: ErrorKind): string {
  return code === "failed" && effect === "none" ? "" : `\n\n(code: ${code}, effect: ${effect})`;
}

/** An engine's diagnostic keeps the kind of an error only in its text. */
export function kindIn(detail: string): ErrorKind {
  const [, code = "failed", effect = "none"] =
    /\(code: ([a-z-]+), effect: ([a-z]+)\)$/.exec(detail) ?? [];
  return { code, effect } as ErrorKind;
}

/** The last line of a warning that a program must recognise gives its code. */
export const RESET_CODE = "(code: reset)";

export function toDiagnostic(error: unknown): ProviderDiagnostic {
  if (error instanceof ProviderError) {
    const { summary, detail, path } = error;
    return { severity: "error", summary, detail: detail + kindLine(error), ...(path && { path }) };
  }
  const cause = error instanceof Error ? (error.stack ?? error.message) : String(error);
  const kind = kindLine({ code: "failed", effect: "unknown" });
  return {
    severity: "error",
    summary: "Internal provider error",
    detail: `This is a bug in the provider. Please report it to its authors.\n\n${cause}${kind}`,
  };
}
