import { own } from "../../definition/records.js";
import type { Surroundings } from "../data-sources/data-source.js";
import type { ProviderModule } from "../definitions.js";
import type { Parents } from "../versions/parents.js";
import type { Features, Offers } from "./types.js";

/** Nothing is loaded until the engine asks for it. */
export function featuresOf(
  provider: ProviderModule,
  around: Surroundings & { parents(): Promise<Parents> },
): Features {
  const offers = <Entry, Offer>(
    entries: Readonly<Record<string, Entry>> | undefined,
    load: (entry: Entry, name: string) => Promise<Offer>,
  ): Offers<Offer> =>
    Object.fromEntries(
      Object.entries(entries ?? {}).map(([name, entry]) => [
        `${provider.name}_${name}`,
        () => load(entry, name),
      ]),
    );

  return {
    ephemeralResources: offers(provider.ephemeralResources, async (entry) => {
      const { createEphemeralResource, unstored } = await import("./ephemeral-resource.js");
      if (typeof entry === "function") {
        return createEphemeralResource((await entry()).default, around.client);
      }
      const { createDataSource } = await import("../data-sources/data-source.js");
      return unstored(await createDataSource(entry, around));
    }),

    listResources: offers(provider.listResources, async (sourceName, name) => {
      const entry = own(provider.dataSources, sourceName);
      const source = typeof entry === "function" ? (await entry()).default : entry;
      if (!source || !("list" in source)) throw new TypeError(`${sourceName} is no list`);
      const { createListResource } = await import("./list-resource.js");
      return createListResource(name, source, around);
    }),

    actions: offers(provider.actions, async (entry) => {
      if (typeof entry === "function") {
        const { createAction } = await import("./action.js");
        return createAction((await entry()).default, around.client);
      }
      const { versioning } = await around.definition(entry.activates);
      if (!versioning) throw new TypeError(`${entry.activates} has no versions`);
      const { activateVersion } = await import("./activate-version.js");
      return activateVersion(versioning.versions, await around.parents());
    }),
  };
}
