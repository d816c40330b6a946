import { z } from "zod";
import { DiagnosticError, type Diagnostic } from "../../diagnostics/diagnostic.js";
import { readSourceFile, type SourceFile } from "../../load/source-file.js";
import { checkExtension, rootRef } from "../schema/index.js";

/** In HashiCorp's `generator_config.yml`, an empty YAML value counts as absent. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type
function configSchema(object: typeof z.object) {
  const operation = object({ path: z.string(), method: z.string() });
  const ignores = z.array(z.string()).nullish();
  const schema = object({
    ignores,
    attributes: object({
      aliases: z.record(z.string(), z.string()).nullish(),
      overrides: z
        .record(z.string(), object({ description: z.string().nullish() }).nullish())
        .nullish(),
    }).nullish(),
  }).nullish();
  const resource = object({
    create: operation,
    read: operation,
    update: operation.nullish(),
    delete: operation.nullish(),
    schema,
  });
  return object({
    provider: object({ name: z.string(), schema_ref: z.string().nullish(), ignores }),
    resources: z.record(z.string(), resource).nullish(),
    data_sources: z.record(z.string(), object({ read: operation, schema })).nullish(),
  });
}

export type HashicorpConfig = z.infer<ReturnType<typeof configSchema>>;
export type ResourceConfig = NonNullable<HashicorpConfig["resources"]>[string];
export type SchemaConfig = ResourceConfig["schema"];

export interface ConfigFile {
  readonly config: HashicorpConfig;
  readonly source: SourceFile;
  readonly diagnostics: readonly Diagnostic[];
}

/** HashiCorp's generator passes over unknown keys, so they only warn. Other faults throw. */
export function readHashicorpConfig(path: string): ConfigFile {
  const source = readSourceFile(path);
  const root = rootRef(source.data);
  const { value, diagnostics: errors } = checkExtension(source, configSchema(z.object), root);
  const strict = configSchema(z.strictObject as typeof z.object);
  const { diagnostics } = checkExtension(source, strict, root);
  if (!value) throw new DiagnosticError(diagnostics.length > 0 ? diagnostics : errors);
  const warnings = diagnostics.map((each): Diagnostic => ({ ...each, severity: "warning" }));
  return { config: value, source, diagnostics: [...source.diagnostics, ...warnings] };
}
