import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { noEngine } from "../../generator/diagnostics/lab-codes.js";

export interface Engine {
  readonly program: string;
  /** An example is `OpenTofu v1.11.5`. */
  readonly version: string;
}

export interface EngineDiagnostic {
  readonly severity: "error" | "warning";
  readonly summary: string;
  readonly detail: string;
  readonly address?: string;
  readonly range?: { readonly filename: string };
}

/** An event is a line of the engine's machine-readable output. */
export interface EngineEvent {
  readonly type: string;
  readonly diagnostic?: EngineDiagnostic;
  readonly hook?: { readonly resource: { readonly addr: string }; readonly action?: string };
  readonly change?: { readonly resource: { readonly addr: string }; readonly action: string };
}

export interface EngineRunOptions {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  /** This signal asks the engine to stop, which it does after storing what it has done. */
  readonly signal: AbortSignal;
  /** This signal ends the engine at once. */
  readonly kill: AbortSignal;
  readonly onLine: (line: string) => void;
}

/** The default is OpenTofu, or else Terraform. It throws a `DiagnosticError`. */
export function findEngine(wanted: string | undefined): Engine {
  const tried = wanted === undefined ? ["tofu", "terraform"] : [wanted];
  for (const name of tried) {
    const program = /[\\/]/.test(name) ? resolve(name) : name;
    const env = { ...process.env, CHECKPOINT_DISABLE: "1" };
    const { status, stdout } = spawnSync(program, ["version"], { env, encoding: "utf8" });
    if (status === 0) return { program, version: stdout.split("\n")[0] ?? name };
  }
  throw noEngine.asError({ tried });
}

export async function runEngine(
  { program }: Engine,
  args: readonly string[],
  { cwd, env, signal, kill, onLine }: EngineRunOptions,
): Promise<{ succeeded: boolean; stderr: string }> {
  // The engine gets a process group of its own, or a Ctrl-C at the terminal would reach it twice.
  const child = spawn(program, args, { cwd, env, detached: true, stdio: "pipe" });
  child.stdin.end();
  const stop = (): boolean => child.kill("SIGINT");
  const end = (): boolean => child.kill("SIGKILL");
  signal.addEventListener("abort", stop);
  kill.addEventListener("abort", end);
  createInterface({ input: child.stdout }).on("line", onLine);
  try {
    const [stderr] = await Promise.all([text(child.stderr), once(child, "close")]);
    return { succeeded: child.exitCode === 0, stderr };
  } finally {
    signal.removeEventListener("abort", stop);
    kill.removeEventListener("abort", end);
  }
}
