import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { inOutputFolder } from "../../generator/output/write-output.js";
import type { BuildOptions } from "../build/build.js";
import { type Diagnostic, DiagnosticError } from "../../generator/diagnostics/diagnostic.js";
import { crashReporterKept } from "../../generator/diagnostics/release-codes.js";
import { thirdPartyNotices } from "./notices.js";
import { type GpgOptions, tryGpgKey } from "./signing.js";
import { parseTargets, THIS_MACHINE, versionProblem } from "./targets.js";

export interface PackageOptions extends BuildOptions, GpgOptions {
  /** The release files go into this folder. */
  readonly out: string;
  /** The provider's version looks like `1.2.0`. */
  readonly version: string;
  /** Each is `OS_ARCH` or `all`. The default is this machine. */
  readonly targets?: readonly string[];
  /** The Linux executables are for musl, as on Alpine, and not for glibc. */
  readonly musl?: boolean;
  /** The callback runs before the work on each target. */
  readonly onTarget?: (target: string) => void;
}

export interface PackageResult {
  /** The paths are absolute. */
  readonly files: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

/** The files are those that a registry takes. After a `DiagnosticError`, no file has changed. */
export async function packageProvider(options: PackageOptions): Promise<PackageResult> {
  const { out, gpgKey } = options;
  const problem = versionProblem(options.version);
  if (problem) throw new DiagnosticError([problem]);
  const targets = parseTargets(options.targets?.length ? options.targets : [THIS_MACHINE]);
  const { bunPlatform } = await import("./bun.js");
  const { compileExecutable, PROGRAM_FILE, startsProcesses } = await import("./executable.js");
  const { providerProgram } = await import("./program.js");
  const { StagedRelease } = await import("./release.js");
  const { name, script, inputs, diagnostics: found } = await providerProgram(options);
  const notices = thirdPartyNotices(inputs);
  const diagnostics = [...found, ...notices.diagnostics];
  if (startsProcesses(script)) diagnostics.push(crashReporterKept({}));
  // The LGPL of Bun's engine asks for the program in a form that runs on a changed Bun.
  const beside = { "THIRD_PARTY_NOTICES.txt": notices.text, [PROGRAM_FILE]: script };

  const staging = inOutputFolder(out, () => {
    mkdirSync(out, { recursive: true });
    return mkdtempSync(resolve(out, ".staging-"));
  });
  // Below the repository, Bun would find packages that the notices do not list.
  const scratch = mkdtempSync(join(tmpdir(), "openapi-to-provider-package-"));
  try {
    if (gpgKey !== undefined) tryGpgKey(staging, gpgKey, options.gpgPassphrase);
    const release = new StagedRelease(name, options.version.replace(/^v/, ""), staging);
    for (const target of targets) {
      options.onTarget?.(target);
      const platform = bunPlatform(target, options.musl);
      const executable = readFileSync(compileExecutable(script, { platform, scratch }));
      inOutputFolder(out, () => {
        release.addZip(target, executable, beside);
      });
    }
    const finished = inOutputFolder(out, () => release.finish(out, options));
    return { files: finished.files, diagnostics: [...diagnostics, ...finished.diagnostics] };
  } finally {
    for (const folder of [staging, scratch]) rmSync(folder, { recursive: true, force: true });
  }
}
