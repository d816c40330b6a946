import { now } from "../base/clock.js";

const isLogging = Boolean(process.env.TF_LOG ?? process.env.TF_LOG_PROVIDER);

/** The engine reads the level from the line's prefix. Headers and bodies are never logged. */
export function logRequest(label: string, outcome: string, started: number): void {
  if (!isLogging) return;
  const elapsed = Math.round(now() - started);
  process.stderr.write(`[INFO] ${label}: ${outcome} (${String(elapsed)} ms)\n`);
}
