import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { type Diagnostic, DiagnosticError } from "../../generator/diagnostics/diagnostic.js";
import { notGenerated } from "../../generator/diagnostics/output-codes.js";
import { MANIFEST_FILE, readManifest } from "../../generator/output/manifest.js";
import { inOutputFolder } from "../../generator/output/write-output.js";
import { checkProviderName } from "../../generator/provider-name.js";
import type { Bundle, Source } from "./bundle.js";
import { findHooks } from "../../generator/hooks/find-hooks.js";
import { withLauncher } from "./launcher.js";
import { rehearse } from "./rehearse.js";

const ENTRY = "main.ts";

export interface BuildOptions {
  /** `generate` wrote this folder. */
  readonly dir: string;
  /** The executable goes into this folder. */
  readonly out: string;
  /** A provider written by hand needs a name. A generated one has it in its manifest. */
  readonly name?: string;
}

export interface BuildResult {
  /** The path of `terraform-provider-NAME` is absolute. */
  readonly executable: string;
  readonly diagnostics: readonly Diagnostic[];
}

/** The hooks must pass their check before the script for Node is made. */
export async function bundleProvider(
  options: Omit<BuildOptions, "out">,
): Promise<Bundle & { name: string; source: Source }> {
  const { dir } = options;
  const missing = (file: string): DiagnosticError =>
    notGenerated.asError({ missing: file }, { location: { file: resolve(dir) } });
  if (!existsSync(resolve(dir, ENTRY))) throw missing(ENTRY);
  const name = options.name ?? readManifest(dir)?.name;
  if (name === undefined) throw missing(MANIFEST_FILE);
  checkProviderName(name);

  const { bundleForNode, RUNTIME } = await import("./bundle.js");
  const hooks = findHooks(dir);
  if (hooks !== undefined) {
    const { checkHooks } = await import("./check-hooks.js");
    const errors = checkHooks(dir, hooks, RUNTIME);
    if (errors.length > 0) throw new DiagnosticError(errors);
  }
  const source = { entry: resolve(dir, ENTRY), hooks };
  return { name, source, ...(await bundleForNode(source)) };
}

/** `build` bundles a provider into one executable script. Bad input throws a `DiagnosticError`. */
export async function build(options: BuildOptions): Promise<BuildResult> {
  const { out } = options;
  const { name, script, diagnostics } = await bundleProvider(options);
  const launcher = withLauncher(script, rehearse(script));
  const executable = resolve(out, `terraform-provider-${name}`);
  inOutputFolder(out, () => {
    mkdirSync(out, { recursive: true });
    // An engine that starts meanwhile sees the old executable or the new one, never a part.
    const staged = resolve(out, `.staging-${String(process.pid)}-${name}`);
    try {
      writeFileSync(staged, `#!/usr/bin/env node\n${launcher}`, { mode: 0o755 });
      renameSync(staged, executable);
    } finally {
      rmSync(staged, { force: true });
    }
  });
  return { executable, diagnostics };
}
