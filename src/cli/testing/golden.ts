import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { sep } from "node:path";
import { DiagnosticError, isError } from "../../generator/diagnostics/diagnostic.js";
import { renderDiagnostics } from "../../generator/diagnostics/render.js";
import { GENERATED_NOTICE } from "../../generator/emit/emitted-file.js";
import { generate, type GenerateOptions } from "../../generator/generate.js";
import { readManifest, readOutput } from "../../generator/output/manifest.js";
import { renderDiff } from "../../generator/output/render-diff.js";

export interface GoldenOptions extends Omit<GenerateOptions, "check" | "renderAll"> {
  /** A failure ends with this advice. */
  readonly remedy?: string;
}

/**
 * The assertion fails with a diff unless `out` holds exactly what the spec gives. It writes nothing.
 * The options default to those in the working folder's configuration file.
 */
export async function assertGolden(options?: GoldenOptions): Promise<void> {
  const remedy = options?.remedy ?? "Run generate, and review the change.";
  let differences: string;
  try {
    differences = await differencesFrom(options ?? (await configured()));
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    assert.fail(renderDiagnostics(error.diagnostics, { summarize: true }));
  }
  if (differences) assert.fail(`The generated files are out of date. ${remedy}\n\n${differences}`);
}

async function configured(): Promise<GenerateOptions> {
  const { withConfig } = await import("../run-cli.js");
  const { generateCommand, generateOptions } = await import("../commands/generate.js");
  const values = await withConfig(generateCommand, {});
  return generateOptions(values as Parameters<typeof generateOptions>[0]);
}

async function differencesFrom(options: GenerateOptions): Promise<string> {
  const { changes, diagnostics } = await generate({ ...options, check: true, renderAll: true });
  const errors = diagnostics.filter(isError);
  const leftOver = leftOverFiles(options.out).map((path) => `Left over, to delete: ${path}\n`);
  return renderDiagnostics(errors, { summarize: true }) + renderDiff(changes) + leftOver.join("");
}

/** A left-over file says that it is generated, but the manifest does not list it. */
function leftOverFiles(out: string): string[] {
  if (!existsSync(out)) return [];
  const known = readManifest(out)?.files;
  const isGenerated = (path: string): boolean =>
    readOutput(out, path)?.slice(0, 500).includes(GENERATED_NOTICE) === true;
  return readdirSync(out, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => !known?.has(path) && !/(^|\/)(node_modules|\.[^/]*)\//.test(path))
    .filter(isGenerated)
    .sort();
}
