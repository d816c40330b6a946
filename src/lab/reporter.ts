import type { Diagnostic } from "../generator/diagnostics/diagnostic.js";

/** The lab tells the author what it does through these methods. */
export interface Reporter {
  print(text: string): void;
  warn(text: string): void;
  report(diagnostics: readonly Diagnostic[]): void;
  /** The next output replaces this line. */
  progress(text: string): void;
}
