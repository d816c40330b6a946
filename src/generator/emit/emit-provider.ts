import type { ProviderModel } from "../../model/provider.js";
import { block, type Code } from "./code.js";
import { dataSourceEntries, dataSourceFiles } from "./data-source-file.js";
import { definitionData } from "./definition-data.js";
import type { EmitOptions, EmittedFile } from "./emitted-file.js";
import { featureEntries, featureFiles } from "./feature-files.js";
import { lazyModule } from "./query-file.js";
import { resourceFile } from "./resource-file.js";
import { templateFile } from "./template-file.js";
import { versioningFiles } from "./versioning.js";

/** Every file of a provider. Nothing is rendered yet. */
export function emitProvider(provider: ProviderModel, options: EmitOptions): EmittedFile[] {
  const {
    resources,
    dataSources = [],
    ephemeralResources,
    listResources,
    actions,
    ...settings
  } = provider;
  const definition = block({
    name: options.name,
    ...definitionData(settings),
    resources: lazyModules("resources", resources),
    dataSources: dataSourceEntries(dataSources),
    ...featureEntries({ ephemeralResources, listResources, actions }),
  });
  return [
    templateFile("main.ts", "main.ts"),
    templateFile("provider.ts", "provider.ts", { definition: definition.text }),
    ...resources.map((resource) => resourceFile(resource, options)),
    ...dataSourceFiles(dataSources, options),
    ...featureFiles(provider, options),
    ...versioningFiles(resources, options),
  ];
}

function lazyModules(folder: string, models: readonly { readonly name: string }[]): Code {
  const entries = models.map(({ name }) => [name, lazyModule(folder, name)] as const);
  return block(Object.fromEntries(entries));
}
