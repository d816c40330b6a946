import type { Explanations } from "../definition/explanations.js";
import { sourceOf } from "../definition/operation.js";
import type { ProviderDefinition } from "../definition/provider.js";
import { blocksOf, operationsIn } from "../definition/visit.js";
import type { Edition, EditionOptions } from "./compatibility/editions.js";
import type { Diagnostic } from "./diagnostics/diagnostic.js";
import type { LoadedSpec, LoadOptions } from "./load/loaded-spec.js";

export interface InspectOptions extends LoadOptions {
  /** These globs choose the resources to keep, without the provider's prefix. The default is all. */
  readonly only?: readonly string[];
  /** This `generator_config.yml` of HashiCorp's generator names all that is generated. */
  readonly hashicorpConfig?: string;
  /** Invalid OpenAPI is noted in the parts of the spec that the provider is made from. */
  readonly validate?: boolean;
  /** The provider keeps the names and shapes that `generate` recorded in this folder. */
  readonly generated?: string;
}

export interface InspectResult {
  readonly provider: ProviderDefinition;
  readonly explanations: Explanations;
  /** After an error, the provider is what could be inferred in spite of it. */
  readonly diagnostics: readonly Diagnostic[];
}

/** Nothing is written. A spec that cannot be read at all throws a `DiagnosticError`. */
export async function inspect(options: InspectOptions): Promise<InspectResult> {
  const { spec, lineage, compared, ...result } = await readProvider(options);
  return result;
}

/** The result is that of `inspect`, with the spec that the provider was inferred from. */
export async function readProvider(
  options: InspectOptions & EditionOptions,
): Promise<InspectResult & Pick<Edition, "lineage" | "compared"> & { readonly spec: LoadedSpec }> {
  const [{ loadSpec }, { inferProvider }, { checkOwnServers }, { chooseEdition, recordedIn }] =
    await Promise.all([
      import("./load/load-spec.js"),
      import("./infer/infer-provider.js"),
      import("./load/used-parts.js"),
      import("./compatibility/editions.js"),
    ]);
  let spec = await loadSpec(options);
  if (options.hashicorpConfig !== undefined) {
    const { withHashicorpConfig } = await import("./infer/hashicorp/index.js");
    spec = withHashicorpConfig(spec, options.hashicorpConfig);
  }
  const notesFor = options.validate && (await import("./load/validate.js")).startValidation(spec);
  const { provider, explanations, diagnostics, lineage, compared } = chooseEdition(
    (edition, record) =>
      inferProvider(spec, { only: options.only, edition, ...recordedIn(record) }),
    options,
  );
  const users = operationUsers(provider);
  const servers = checkOwnServers(spec, users);
  const invalid = notesFor ? await notesFor(users) : [];
  const found = [...spec.diagnostics, ...diagnostics, ...servers, ...invalid];
  return { spec, provider, explanations, lineage, compared, diagnostics: [...new Set(found)] };
}

/** By `METHOD path`, the names of the blocks that call an operation. */
function operationUsers(provider: ProviderDefinition): Map<string, Set<string>> {
  const users = new Map<string, Set<string>>();
  for (const [name, block] of blocksOf(provider)) {
    for (const source of operationsIn(block).map(sourceOf)) {
      users.set(source, (users.get(source) ?? new Set<string>()).add(name));
    }
  }
  return users;
}
