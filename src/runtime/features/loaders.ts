import type { ProviderContext } from "../data-sources/data-source.js";
import type { ProviderModule } from "../modules.js";
import type { Parents } from "../versions/parents.js";
import type { Features, Loaders } from "./service.js";

/** Nothing is loaded until the engine asks for it. */
export function featuresOf(
  provider: ProviderModule,
  context: ProviderContext & { parents(): Promise<Parents> },
): Features {
  const loaders = <Entry, Feature>(
    entries: Readonly<Record<string, Entry>> | undefined,
    load: (entry: Entry, name: string) => Promise<Feature>,
  ): Loaders<Feature> =>
    Object.fromEntries(
      Object.entries(entries ?? {}).map(([name, entry]) => [
        `${provider.name}_${name}`,
        () => load(entry, name),
      ]),
    );

  return {
    dataSources: loaders(provider.dataSources, async (_, name) => {
      const { createDataSource } = await import("../data-sources/data-source.js");
      return createDataSource(await context.dataSource(name), context);
    }),
    ephemeralResources: loaders(provider.ephemeralResources, async (entry) => {
      const { createEphemeralResource, unstored } = await import("./ephemeral-resource.js");
      if (typeof entry === "function") {
        return createEphemeralResource((await entry()).default, context.client);
      }
      const { createDataSource } = await import("../data-sources/data-source.js");
      return unstored(await createDataSource(entry, context));
    }),

    listResources: loaders(provider.listResources, async (sourceName, name) => {
      const source = await context.dataSource(sourceName);
      if (!("list" in source)) throw new TypeError(`${sourceName} is no list`);
      const { createListResource } = await import("./list-resource.js");
      return createListResource(name, source, context);
    }),

    actions: loaders(provider.actions, async (entry) => {
      if (typeof entry === "function") {
        const { createAction } = await import("./action.js");
        return createAction((await entry()).default, context.client);
      }
      const { versioning } = await context.definition(entry.activates);
      if (!versioning) throw new TypeError(`${entry.activates} has no versions`);
      const { activateVersion } = await import("./activate-version.js");
      return activateVersion(versioning.versions, await context.parents());
    }),
  };
}
