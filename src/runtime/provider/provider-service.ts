import { setMaxListeners } from "node:events";
import { settingName } from "../../definition/provider.js";
import { own } from "../../definition/records.js";
import type { ProviderModule, ResourceModule } from "../modules.js";
import { featuresOf } from "../features/loaders.js";
import type { ApiClient } from "../http/types.js";
import { HttpRemote } from "../remote/http-remote.js";
import { interruption } from "../base/deadline.js";
import { withJournal } from "../lifecycle/journal.js";
import { withLearntHistory } from "../lifecycle/learnt-history.js";
import { manageResource } from "../lifecycle/managed-resource.js";
import { notesInDataFolder } from "../lifecycle/notes.js";
import { withPriorValues } from "../lifecycle/prior-values.js";
import { type ProviderService, unknownType } from "../features/service.js";
import type { ManagedResource } from "../lifecycle/types.js";
import { withTimeouts } from "../lifecycle/timeouts.js";
import { hasUnknown, type ObjectValue } from "../values/value.js";
import type { Parents } from "../versions/parents.js";
import { connect } from "./connect.js";
import { connectionFor, settingsSchema } from "./settings.js";
import { plannedOffline } from "../lifecycle/unknown-settings.js";
import { withDefaultTags } from "../lifecycle/default-tags.js";
import type { DataSourceDefinition } from "../../definition/data-source.js";

/** The service is the one place where definitions meet the lifecycle and the API. */
export function createService(provider: ProviderModule): ProviderService {
  const prefix = `${provider.name}_`;
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const resources = new Map<string, Promise<ManagedResource>>();
  let settings: ObjectValue = {};
  let connected: ApiClient | undefined;
  const client = (): ApiClient => (connected ??= connect(provider, settings, stopping.signal));

  function server(): string {
    const connection = hasUnknown(settings) ? undefined : connectionFor(provider, settings);
    return JSON.stringify([connection?.endpoint, connection?.globals]);
  }

  let knownParents: Parents | undefined;

  async function loadParents(): Promise<Parents> {
    const { Parents } = await import("../versions/index.js");
    return (knownParents ??= new Parents(client, server));
  }

  async function definition(name: string): Promise<ResourceModule> {
    const load = own(provider.resources, name);
    if (!load) throw unknownType(prefix + name);
    return (await load()).default;
  }

  async function loadResource(typeName: string, isLookup = false): Promise<ManagedResource> {
    const name = typeName.slice(prefix.length);
    const resource = await definition(name);
    // A lookup shows every tag that the object has.
    const tagged = (isLookup ? [] : (resource.defaultTags ?? [])).reduce(
      (inner, tags) =>
        withDefaultTags(
          inner,
          tags,
          () => own(settings, settingName(provider, tags.setting)) ?? null,
        ),
      await lifecycleOf(name, resource),
    );
    const learning = withLearntHistory(tagged, notesInDataFolder("configured", typeName, tagged));
    const lifecycle = withJournal(typeName, learning);
    const managed: ManagedResource = {
      ...lifecycle,
      validate(config, engine, call) {
        lifecycle.validate(config, engine, call);
        resource.validate?.(config, call);
      },
    };
    const offline = plannedOffline(managed, () => hasUnknown(settings));
    const timed = withTimeouts(offline, resource.timeouts);
    return withPriorValues(timed, notesInDataFolder("planned", typeName, managed));
  }

  async function lifecycleOf(name: string, resource: ResourceModule): Promise<ManagedResource> {
    const { attributes, operations, versioning } = resource;
    if (!versioning)
      return manageResource(
        resource,
        new HttpRemote(attributes, operations, client, prefix + name, resource.importIds?.[0]),
      );
    const { versionedResource } = await import("../versions/index.js");
    const parents = await loadParents();
    return versionedResource(name, resource, versioning, { client, parents, definition, prefix });
  }

  // A lookup has its own lifecycle, so that it does not count as the resource's refresh.
  const managed = (name: string): Promise<ManagedResource> => loadResource(prefix + name, true);

  async function dataSource(name: string): Promise<DataSourceDefinition> {
    const entry = own(provider.dataSources, name);
    if (!entry) throw unknownType(prefix + name);
    return typeof entry === "function" ? (await entry()).default : entry;
  }

  return {
    ...featuresOf(provider, { client, definition, managed, dataSource, parents: loadParents }),
    schema: { description: provider.description, attributes: settingsSchema(provider) },
    resourceTypes: Object.keys(provider.resources).map((name) => prefix + name),
    resource(typeName) {
      const resource = resources.get(typeName) ?? loadResource(typeName);
      resources.set(typeName, resource);
      return resource;
    },
    validate: () => undefined,
    configure(config) {
      settings = config;
      connected = undefined;
      knownParents?.clear();
      if (!hasUnknown(config)) client();
    },
    stop: () => {
      stopping.abort(interruption());
    },
  };
}
