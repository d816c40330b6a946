import { renameSync } from "node:fs";
import { basename, join } from "node:path";
import type { CompileMode } from "../../src/release/package/executable.js";
import { inRepository, scratchDir } from "./paths.js";

export interface Provider {
  name: string;
  executable: string;
}

// Loaded on demand: the generator's libraries are slow to import.
const library = () => import("../../src/index.js");

/** The provider that a built `terraform-provider-NAME` is. */
export function providerAt(executable: string): Provider {
  return { name: basename(executable).replace("terraform-provider-", ""), executable };
}

/** With this set, every engine test runs what `package` makes, and not what `build` does. */
export const PACKAGED = process.env.PACKAGED as CompileMode | undefined;
if (![undefined, "machine-code", "bytecode"].includes(PACKAGED)) {
  throw new Error("PACKAGED must be machine-code or bytecode.");
}

/** The executable of a release for this machine, without the slow zip around it. */
export async function packagedProvider(source: { dir: string; name?: string }, mode?: CompileMode) {
  const [{ ownPlatform }, { compileExecutable }, { providerProgram }] = await Promise.all([
    import("../../src/release/package/bun.js"),
    import("../../src/release/package/executable.js"),
    import("../../src/release/package/program.js"),
  ]);
  const { name, script } = await providerProgram(source);
  const scratch = scratchDir("bin");
  const executable = join(scratch, `terraform-provider-${name}`);
  renameSync(compileExecutable(script, { platform: ownPlatform(), mode, scratch }), executable);
  return providerAt(executable);
}

export async function buildProvider(dir: string, name?: string) {
  if (PACKAGED) return packagedProvider({ dir, name }, PACKAGED);
  const { build } = await library();
  const { executable } = await build({ dir, name, out: scratchDir("bin") });
  return providerAt(executable);
}

const examples = new Map<string, Promise<Provider>>();

/** Builds generated/NAME, the committed output for specs/NAME.yaml, once in a process. */
export function exampleProvider(name: string) {
  const provider = examples.get(name) ?? buildProvider(inRepository("generated", name));
  examples.set(name, provider);
  return provider;
}

/** Generates and builds a provider from any spec. */
export async function providerFromSpec(options: {
  spec: string;
  name: string;
  overlays?: string[];
  only?: string[];
}) {
  const { generate } = await library();
  const out = scratchDir("source");
  await generate({ ...options, out });
  return buildProvider(out);
}
