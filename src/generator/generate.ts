import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  checkCompatibility,
  type CompatibilityOptions,
} from "./compatibility/check-compatibility.js";
import type { SchemaChange } from "./compatibility/record.js";
import { type Diagnostic, DiagnosticError, isError } from "./diagnostics/diagnostic.js";
import { noResources, strictWarnings } from "./diagnostics/output-codes.js";
import { docsFiles, docsPathOf, type DocsOptions } from "./docs/docs-files.js";
import { emitProvider } from "./emit/emit-provider.js";
import type { EmittedFile } from "./emit/emitted-file.js";
import { startFormatter } from "./emit/format.js";
import { type InspectOptions, type InspectResult, readProvider } from "./inspect.js";
import { MANIFEST_FILE } from "./output/manifest.js";
import { type FileChange, type PlanOptions, planOutput } from "./output/plan-output.js";
import { writeOutput } from "./output/write-output.js";
import { checkProviderName } from "./provider-name.js";

export interface GenerateOptions
  extends
    Omit<InspectOptions, "generated">,
    DocsOptions,
    CompatibilityOptions,
    Omit<PlanOptions, "docsPath"> {
  /** Nothing is written, and the result says what would change. */
  readonly check?: boolean;
  /** A warning stops generation, as an error does. */
  readonly strict?: boolean;
}

export interface GenerateResult extends InspectResult {
  /** The files were changed, or with `check` would be. There are none if the folder was up to date. */
  readonly changes: readonly FileChange[];
  /** The new schema does this to those who use the recorded one. */
  readonly schemaChanges: readonly SchemaChange[];
}

/** Bad input throws a `DiagnosticError`, and nothing has then been changed. */
export async function generate(options: GenerateOptions): Promise<GenerateResult> {
  checkProviderName(options.name);
  // A first run renders every file, so the formatter loads while the spec is read.
  if (!existsSync(join(options.out, MANIFEST_FILE)) || options.renderAll) startFormatter();
  const { provider, explanations, ...read } = await readProvider({
    ...options,
    generated: options.out,
  });
  const diagnostics = [...read.diagnostics];
  stopIfFailed(diagnostics, options);

  const compatibility = await checkCompatibility(provider, options, read);
  // A check goes on, to show the diff beside what would be refused.
  if (!options.check) stopIfFailed([...diagnostics, ...compatibility.diagnostics], options);

  // The code comes first, so that Prettier's thread works on it while this one does the rest.
  function* files(): Generator<EmittedFile> {
    yield* emitProvider(provider, options, explanations);
    yield compatibility.file();
    const docs = docsFiles(provider, options);
    diagnostics.push(...docs.diagnostics);
    yield* docs.files;
  }
  const plan = await planOutput(files(), { ...options, docsPath: docsPathOf(options) });
  diagnostics.push(...plan.diagnostics);
  if (Object.keys(provider.resources).length === 0 && !provider.dataSources)
    diagnostics.push(noResources(options));
  stopIfFailed(diagnostics, options);

  if (!options.check) writeOutput(options.out, plan.changes);
  diagnostics.push(...compatibility.diagnostics);
  return {
    provider,
    explanations,
    diagnostics,
    schemaChanges: compatibility.changes,
    changes: plan.changes,
  };
}

function stopIfFailed(diagnostics: readonly Diagnostic[], options: GenerateOptions): void {
  if (diagnostics.some(isError)) throw new DiagnosticError(diagnostics);
  const count = diagnostics.filter(({ severity }) => severity === "warning").length;
  if (options.strict && count > 0)
    throw new DiagnosticError([...diagnostics, strictWarnings({ count })]);
}
