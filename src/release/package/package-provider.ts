import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { type BuildOptions, bundleProvider } from "../build/build.js";
import { type Diagnostic, DiagnosticError } from "../../generator/diagnostics/diagnostic.js";
import { noNodeLicence } from "../../generator/diagnostics/package-codes.js";
import { inOutputFolder } from "../../generator/output/file-errors.js";
import { singleExecutable } from "./executable.js";
import type { NodeOptions } from "./node-sources.js";
import { type GpgOptions, tryGpgKey } from "./signing.js";
import { versionProblem } from "./version.js";

export interface PackageOptions extends BuildOptions, NodeOptions, GpgOptions {
  /** The release files go into this folder. */
  readonly out: string;
  /** This is the provider's version, such as `1.2.0`. */
  readonly version: string;
  /** This is called before the work on each target. */
  readonly onTarget?: (target: string) => void;
}

export interface PackageResult {
  /** The paths are absolute. */
  readonly files: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

/** This writes the files that a registry takes. After a `DiagnosticError`, no file has changed. */
export async function packageProvider(options: PackageOptions): Promise<PackageResult> {
  const { out, gpgKey } = options;
  const problem = versionProblem(options.version);
  if (problem) throw new DiagnosticError([problem]);
  const { nodeSources } = await import("./node-sources.js");
  const { Release } = await import("./release.js");
  const sources = nodeSources(options);
  const { name, script, diagnostics: found } = await bundleProvider(options);
  const diagnostics = [...found];

  const staging = inOutputFolder(out, () => {
    mkdirSync(out, { recursive: true });
    return mkdtempSync(resolve(out, ".staging-"));
  });
  try {
    if (gpgKey !== undefined) tryGpgKey(staging, gpgKey, options.gpgPassphrase);
    const release = new Release(name, options.version.replace(/^v/, ""), staging);
    for (const [target, obtainNode] of sources) {
      options.onTarget?.(target);
      const node = await obtainNode();
      if (!node.licence) diagnostics.push(noNodeLicence({ target }));
      inOutputFolder(out, () => {
        release.addZip(target, singleExecutable(script, node, staging), node.licence);
      });
    }
    const finished = inOutputFolder(out, () => release.finish(out, options));
    return { files: finished.files, diagnostics: [...diagnostics, ...finished.diagnostics] };
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
