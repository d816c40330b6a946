import { spawnSync } from "node:child_process";
import { DiagnosticError } from "../../generator/diagnostics/diagnostic.js";
import { programFailed } from "../../generator/diagnostics/package-codes.js";

export interface Job {
  /** The task completes the sentence "Could not …". */
  readonly task: string;
  readonly remedy: string;
  readonly cwd: string;
  readonly input?: string;
}

/** The program's output is shown only if it fails, in a `DiagnosticError`. */
export function runProgram(program: string, args: readonly string[], job: Job): void {
  const { task, remedy, cwd, input } = job;
  const { status, signal, error, stdout, stderr } = spawnSync(program, args, { cwd, input });
  if (status === 0) return;
  const hasStarted = status !== null || signal !== null;
  const reason = hasStarted
    ? `${program} ended with ${String(status ?? signal)}.\n${stdout.toString()}${stderr.toString()}`
    : `${program} did not start (${String(error?.message)}).`;
  throw new DiagnosticError([programFailed({ task, reason: reason.trim(), remedy })]);
}
