import { resolve } from "node:path";
import type { ProviderDefinition } from "../../definition/provider.js";
import { type Diagnostic, DiagnosticError } from "../../generator/diagnostics/diagnostic.js";
import { notGenerated } from "../../generator/diagnostics/output-codes.js";
import { staleProvider, unknownResources } from "../../generator/diagnostics/verify-codes.js";
import { modulePath } from "../../generator/emit/module-scope.js";
import { resourceFile } from "../../generator/emit/resource-file.js";
import { type InspectOptions, readProvider } from "../../generator/inspect.js";
import type { LoadedSpec } from "../../generator/load/loaded-spec.js";
import { MANIFEST_FILE, readManifest } from "../../generator/output/manifest.js";
import { planOutput } from "../../generator/output/plan-output.js";

/** A generated folder, and what the spec says of its resources. */
export interface Generated {
  readonly dir: string;
  readonly name: string;
  readonly spec: LoadedSpec;
  /** With only the resources that the folder has. */
  readonly provider: ProviderDefinition;
  readonly diagnostics: readonly Diagnostic[];
}

/** Throws a `DiagnosticError` if the folder has a resource that the spec does not give. */
export async function readGenerated(dir: string, options: InspectOptions): Promise<Generated> {
  const place = { location: { file: resolve(dir) } };
  const manifest = readManifest(dir);
  if (!manifest) throw new DiagnosticError([notGenerated({ missing: MANIFEST_FILE }, place)]);
  const { spec, provider, diagnostics } = await readProvider({ ...options, only: undefined });

  const fileOf = (name: string): string => `${modulePath("resources", name)}.ts`;
  const resources = provider.resources.filter(({ name }) => manifest.files.has(fileOf(name)));
  const known = new Set(resources.map(({ name }) => fileOf(name)));
  const unknown = [...manifest.files.keys()].filter(
    (path) => /^resources\/[^/]+\.ts$/.test(path) && !known.has(path),
  );
  if (unknown.length > 0) {
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    throw new DiagnosticError([...errors, unknownResources({ paths: unknown }, place)]);
  }

  const output = { name: manifest.name, out: dir };
  const files = resources.map((resource) => resourceFile(resource, output));
  const { changes } = await planOutput(files, output);
  const paths = changes.map(({ path }) => path).filter((path) => known.has(path));
  return {
    dir,
    name: manifest.name,
    spec,
    provider: { ...provider, resources },
    diagnostics: paths.length > 0 ? [staleProvider({ paths }, place)] : [],
  };
}
