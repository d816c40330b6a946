import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { MANIFEST_FILE } from "./manifest.js";
import type { FileChange } from "./plan-output.js";

/** A diff takes time in proportion to the square of its length, and nobody reads a longer one. */
const MAX_CHANGED_LINES = 1000;

/** A changed file gets a unified diff, and a new or removed file gets one line. */
export function renderDiff(changes: readonly FileChange[]): string {
  // The manifest's hashes only repeat that other files differ.
  const shown = changes.filter(({ path }) => path !== MANIFEST_FILE || changes.length === 1);
  return shown.map(renderChange).join("");
}

function renderChange({ path, before, after }: FileChange): string {
  if (before === undefined) return `Missing: ${path}\n`;
  if (after === undefined) return `No longer generated: ${path}\n`;
  const patch = createTwoFilesPatch(path, path, before, after, "on disk", "generated", {
    context: 3,
    maxEditLength: MAX_CHANGED_LINES,
    headerOptions: FILE_HEADERS_ONLY,
  });
  return patch ?? `Differs in more than ${String(MAX_CHANGED_LINES)} lines: ${path}\n`;
}
