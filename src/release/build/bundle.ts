import { isBuiltin } from "node:module";
import { extname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type BuildFailure, type BuildOptions, type Message } from "esbuild";
import type { Diagnostic, DiagnosticKind } from "../../generator/diagnostics/diagnostic.js";
import { DiagnosticError } from "../../generator/diagnostics/diagnostic.js";
import { buildFailed, buildWarning } from "../../generator/diagnostics/output-codes.js";
import { RUNTIME_MODULE } from "../../generator/emit/emitted-file.js";
import { serveHooks } from "../../generator/hooks/find-hooks.js";

/** Like this file, the runtime is TypeScript in a checkout and JavaScript once installed. */
export const RUNTIME = fileURLToPath(
  new URL(`../../runtime/index${extname(import.meta.url)}`, import.meta.url),
);

/**
 * Node runs a file with no ending as an ES module or as CommonJS, as the nearest package.json
 * says. So the script uses the syntax and the globals of neither, and makes its own.
 */
const PROLOGUE = `(function (__filename) {
"use strict";
const require = process.getBuiltinModule("node:module").createRequire(__filename);
const __dirname = require("node:path").dirname(__filename);
const __fileUrl = require("node:url").pathToFileURL(__filename).href;`;
/** A rehearsal has no `argv[1]`. */
const EPILOGUE = `})(process.getBuiltinModule("node:path").resolve(process.argv[1] ?? process.execPath));`;

export interface Source {
  readonly entry: string;
  readonly hooks?: string | undefined;
}

export interface Bundle {
  /** The script needs no other file. A lazily imported module is still run lazily. */
  readonly script: string;
  /** The files that went into the script have absolute paths. */
  readonly inputs: readonly string[];
  /** These packages are optional to their importers, and are not installed. */
  readonly missing: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

export function bundleForNode(source: Source): Promise<Bundle> {
  return bundle(source, {
    format: "iife",
    banner: { js: PROLOGUE },
    footer: { js: EPILOGUE },
    define: { "import.meta.url": "__fileUrl" },
  });
}

export async function bundle({ entry, hooks }: Source, options: BuildOptions): Promise<Bundle> {
  const folder = resolve(entry, "..");
  const describe = (kind: DiagnosticKind<{ reason: string }>, message: Message): Diagnostic => {
    const at = message.location;
    const location = at && { file: resolve(folder, at.file), line: at.line, column: at.column + 1 };
    return kind({ reason: message.text }, location ? { location } : {});
  };
  try {
    const { outputFiles, metafile, warnings } = await build({
      ...options,
      entryPoints: [resolve(entry)],
      absWorkingDir: folder,
      alias: { [RUNTIME_MODULE]: RUNTIME },
      plugins: [...(options.plugins ?? []), ...(hooks ? [serveHooks(entry, hooks)] : [])],
      bundle: true,
      platform: "node",
      target: "node20",
      // Code from a code cache cannot call import().
      supported: { "dynamic-import": false },
      // Each start has less to parse. Names stay, for stack traces.
      minifyWhitespace: true,
      lineLimit: 500,
      write: false,
      metafile: true,
      logLevel: "silent",
    });
    return {
      script: outputFiles.map(({ text }) => text).join(""),
      inputs: Object.keys(metafile.inputs).map((file) => resolve(folder, file)),
      missing: Object.values(metafile.outputs)
        .flatMap(({ imports }) => imports.map(({ path }) => path))
        .filter((path) => !isBuiltin(path)),
      diagnostics: warnings.map((message) => describe(buildWarning, message)),
    };
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>;
    if (!errors) throw error;
    throw new DiagnosticError(errors.map((message) => describe(buildFailed, message)));
  }
}
