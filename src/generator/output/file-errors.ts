import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { outputFailed } from "../diagnostics/output-codes.js";

/** An error of the file system in `action` becomes a diagnostic about `folder`. */
export function inOutputFolder<T>(folder: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    const location = { file: resolve(folder) };
    throw outputFailed.asError({ reason: error.message }, { location });
  }
}

/** The file's folder is made if it is missing. */
export function writeOutputFile(file: string, text: string): void {
  inOutputFolder(dirname(file), () => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  });
}
