import { spawnSync, type SpawnSyncOptions } from "node:child_process";
import { programFailed } from "../../generator/diagnostics/release-codes.js";

export interface ProgramOptions extends Pick<SpawnSyncOptions, "cwd" | "input" | "env" | "shell"> {
  /** The task completes the sentence "Could not …". */
  readonly task: string;
  readonly remedy: string;
}

/** The result is the program's output. A failure throws a `DiagnosticError` that shows it. */
export function runProgram(program: string, args: readonly string[], job: ProgramOptions): string {
  const { task, remedy, ...options } = job;
  const { status, signal, error, stdout, stderr } = spawnSync(program, args, options);
  if (status === 0) return stdout.toString();
  const hasStarted = status !== null || signal !== null;
  const reason = hasStarted
    ? `${program} ended with ${String(status ?? signal)}.\n${stdout.toString()}${stderr.toString()}`
    : `${program} did not start (${String(error?.message)}).`;
  throw programFailed.asError({ task, reason: reason.trim(), remedy });
}
