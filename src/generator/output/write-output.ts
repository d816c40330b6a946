import { mkdirSync, mkdtempSync, renameSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { outputFailed } from "../diagnostics/output-codes.js";
import type { FileChange } from "./plan-output.js";

/** Either all of the changes are made, or none is. */
export function writeOutput(out: string, changes: readonly FileChange[]): void {
  if (changes.length === 0) return;
  inOutputFolder(out, () => {
    mkdirSync(out, { recursive: true });
    // Files are staged inside the folder, since a rename cannot cross file systems.
    const staging = mkdtempSync(join(out, ".staging-"));
    try {
      swapIn(resolve(out), staging, changes);
    } finally {
      rmSync(staging, { recursive: true, force: true });
    }
  });
  for (const { path, after } of changes) {
    if (after === undefined) removeEmptyFolders(out, dirname(path));
  }
}

function swapIn(out: string, staging: string, changes: readonly FileChange[]): void {
  const staged = (index: number, side: string): string => join(staging, `${String(index)}.${side}`);
  for (const [index, { after }] of changes.entries()) {
    if (after !== undefined) writeFileSync(staged(index, "new"), after);
  }

  const moves: [from: string, to: string][] = [];
  const move = (from: string, to: string): void => {
    mkdirSync(dirname(to), { recursive: true });
    renameSync(from, to);
    moves.push([from, to]);
  };
  try {
    for (const [index, { path, before, after }] of changes.entries()) {
      if (before !== undefined) move(join(out, path), staged(index, "old"));
      if (after !== undefined) move(staged(index, "new"), join(out, path));
    }
  } catch (error) {
    for (const [from, to] of moves.reverse()) renameSync(to, from);
    throw error;
  }
}

function removeEmptyFolders(out: string, innermost: string): void {
  try {
    for (let folder = innermost; folder !== "."; folder = dirname(folder)) {
      rmdirSync(join(out, folder));
    }
  } catch {
    // The first folder that still holds something stays, and so do those around it.
  }
}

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
