import { resolve } from "node:path";
import type { ProviderDefinition } from "../../definition/provider.js";
import { type Diagnostic, DiagnosticError } from "../../generator/diagnostics/diagnostic.js";
import { notGenerated } from "../../generator/diagnostics/output-codes.js";
import { staleProvider, unknownResources } from "../../generator/diagnostics/lab-codes.js";
import { modulePath } from "../../generator/emit/module-scope.js";
import { emitProvider, FOLDERS } from "../../generator/emit/emit-provider.js";
import { mapRecord } from "../../definition/records.js";
import { type InspectOptions, readProvider } from "../../generator/inspect.js";
import type { LoadedSpec } from "../../generator/load/loaded-spec.js";
import { MANIFEST_FILE, readManifest } from "../../generator/output/manifest.js";
import { planOutput } from "../../generator/output/plan-output.js";

/** A generated folder comes with what the spec says of its resources. */
export interface Generated {
  readonly dir: string;
  readonly name: string;
  readonly spec: LoadedSpec;
  /** The definition has only the resources and data sources that the folder has. */
  readonly provider: ProviderDefinition;
  readonly diagnostics: readonly Diagnostic[];
}

/** A resource of the folder that the spec does not give is a `DiagnosticError`. */
export async function readGenerated(dir: string, options: InspectOptions): Promise<Generated> {
  const place = { location: { file: resolve(dir) } };
  const manifest = readManifest(dir);
  if (!manifest) throw notGenerated.asError({ missing: MANIFEST_FILE }, place);
  const { spec, provider, explanations, diagnostics } = await readProvider({
    ...options,
    only: undefined,
    generated: dir,
  });

  const fileOf = (key: keyof typeof FOLDERS, name: string): string =>
    `${modulePath(FOLDERS[key], name)}.ts`;
  const written = <Block>(
    key: keyof typeof FOLDERS,
    blocks: Readonly<Record<string, Block>> = {},
  ): Record<string, Block> =>
    mapRecord(blocks, (block, name) => (manifest.files.has(fileOf(key, name)) ? block : undefined));
  const resources = written("resources", provider.resources);
  const known = new Set(Object.keys(resources).map((name) => fileOf("resources", name)));
  const unknown = [...manifest.files.keys()].filter(
    (path) => /^resources\/[^/]+\.ts$/.test(path) && !known.has(path),
  );
  if (unknown.length > 0) {
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    throw new DiagnosticError([...errors, unknownResources({ paths: unknown }, place)]);
  }

  const output = { name: manifest.name, out: dir };
  // The choice of shared schemas depends on all the blocks that the folder has.
  const blocks = {
    resources,
    dataSources: written("dataSources", provider.dataSources),
    ephemeralResources: written("ephemeralResources", provider.ephemeralResources),
    actions: written("actions", provider.actions),
  };
  const files = [...emitProvider(blocks, output, explanations)].filter(
    ({ path }) => known.has(path) || path.startsWith("schemas/"),
  );
  const { changes } = await planOutput(files, output);
  const paths = changes
    .map(({ path }) => path)
    .filter((path) => files.some((one) => one.path === path));
  // A resource's own data source has no file.
  const lookups = mapRecord(provider.dataSources ?? {}, (source) =>
    "list" in source || "read" in source ? undefined : source,
  );
  return {
    dir,
    name: manifest.name,
    spec,
    provider: { ...provider, resources, dataSources: { ...lookups, ...blocks.dataSources } },
    diagnostics: paths.length > 0 ? [staleProvider({ paths }, place)] : [],
  };
}
