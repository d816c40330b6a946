import { extname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type BuildFailure, type Message } from "esbuild";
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
/** In a single executable `argv[1]` is the command as it was typed. */
const EPILOGUE = `})(process.getBuiltinModule("node:path").resolve(process.argv[1] ?? process.execPath));`;

export interface Bundle {
  /** The script needs nothing but Node. A lazily imported module is still run lazily. */
  readonly script: string;
  readonly diagnostics: readonly Diagnostic[];
}

export async function bundle(entry: string, hooks?: string): Promise<Bundle> {
  const folder = resolve(entry, "..");
  const describe = (kind: DiagnosticKind<{ reason: string }>, message: Message): Diagnostic => {
    const at = message.location;
    const location = at && { file: resolve(folder, at.file), line: at.line, column: at.column + 1 };
    return kind({ reason: message.text }, location ? { location } : {});
  };
  try {
    const { outputFiles, warnings } = await build({
      entryPoints: [resolve(entry)],
      absWorkingDir: folder,
      alias: { [RUNTIME_MODULE]: RUNTIME },
      plugins: hooks === undefined ? [] : [serveHooks(entry, hooks)],
      bundle: true,
      platform: "node",
      target: "node20",
      format: "iife",
      // Code from a code cache cannot call import().
      supported: { "dynamic-import": false },
      banner: { js: PROLOGUE },
      footer: { js: EPILOGUE },
      define: { "import.meta.url": "__fileUrl" },
      // Each start has less to parse. Names stay, for stack traces.
      minifyWhitespace: true,
      lineLimit: 500,
      write: false,
      logLevel: "silent",
    });
    return {
      script: outputFiles.map(({ text }) => text).join(""),
      diagnostics: warnings.map((message) => describe(buildWarning, message)),
    };
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>;
    if (!errors) throw error;
    throw new DiagnosticError(errors.map((message) => describe(buildFailed, message)));
  }
}
