import {
  type Diagnostic,
  DiagnosticError,
  UsageError,
} from "../generator/diagnostics/diagnostic.js";
import { printable, renderDiagnostics } from "../generator/diagnostics/render.js";
import { EXIT, type ExitStatus } from "./exit.js";

interface Stream {
  readonly isTTY?: boolean;
  write(text: string): unknown;
}

export interface Streams {
  readonly stdout: Stream;
  readonly stderr: Stream;
}

const CLEAR_LINE = "\r\x1b[K";

/** Results go to standard output. Diagnostics and progress go to standard error. */
export class Terminal {
  private showsProgress = false;

  constructor(private readonly streams: Streams) {}

  print(text: string): void {
    this.write(this.streams.stdout, text);
  }

  warn(text: string): void {
    this.write(this.streams.stderr, text);
  }

  report(diagnostics: readonly Diagnostic[]): void {
    this.warn(renderDiagnostics(diagnostics, { summarize: true }));
  }

  /** The next output replaces this line. Only a person at a terminal sees it. */
  progress(text: string): void {
    if (!this.streams.stderr.isTTY) return;
    this.streams.stderr.write(CLEAR_LINE + text);
    this.showsProgress = true;
  }

  fail(error: unknown): ExitStatus {
    if (error instanceof UsageError) {
      this.warn(`${error.message}\nSee openapi-to-provider --help.\n`);
      return EXIT.usage;
    }
    if (error instanceof DiagnosticError) {
      this.report(error.diagnostics);
    } else if (process.env.OPENAPI_TO_PROVIDER_DEBUG && error instanceof Error) {
      this.warn(`${error.stack ?? error.message}\n`);
    } else {
      this.warn(
        `${String(error)}\nThis is a bug in openapi-to-provider. ` +
          "Set OPENAPI_TO_PROVIDER_DEBUG=1 for a stack trace to report it with.\n",
      );
    }
    return EXIT.failed;
  }

  private write(stream: Stream, text: string): void {
    if (this.showsProgress) this.streams.stderr.write(CLEAR_LINE);
    this.showsProgress = false;
    if (text) stream.write(printable(text));
  }
}
