// The generator asks here for the schemas that the engines get, and imitates nothing.
import { argumentsOf, type DataSourceDefinition } from "../definition/data-source.js";
import { invocationAttributes } from "../definition/features.js";
import type { ProviderDefinition, ResourceDefinition } from "../definition/provider.js";
import { mapRecord, own } from "../definition/records.js";
import { listSchema, lookupSchema, objectSchema } from "./data-sources/schemas.js";
import { actionArguments } from "./features/action.js";
import { activationSchema } from "./features/activate-version.js";
import type { Schema } from "./lifecycle/types.js";
import { withVersion } from "./lifecycle/upgrade.js";
import { withAllTags } from "../definition/default-tags.js";

export { identityName, identityOf } from "./lifecycle/identity.js";
export { formatId } from "./lifecycle/id-format.js";
export { formatImportId } from "./lifecycle/import-id.js";
export type { Schema } from "./lifecycle/types.js";
export { timeoutsBlock, timeoutsName } from "./lifecycle/timeouts.js";
export { variableFor, variablesFor } from "./provider/setting-values.js";
export { ownSettings, settingsSchema } from "./provider/settings.js";

export type BlockKind =
  "resources" | "dataSources" | "ephemeralResources" | "listResources" | "actions";

/** A resource's schema comes without its `timeouts` block. */
export function schemasOf(provider: ProviderDefinition): Record<BlockKind, Record<string, Schema>> {
  const {
    resources,
    dataSources = {},
    ephemeralResources = {},
    listResources = {},
    actions = {},
  } = provider;
  const resource = (name: string): ResourceDefinition => {
    const found = own(resources, name);
    if (!found) throw new TypeError(`The definition has no resource ${name}`);
    return found;
  };
  const dataSource = (source: DataSourceDefinition): Schema => {
    if ("list" in source) return listSchema(source, own(resources, source.resource ?? ""));
    return "read" in source
      ? objectSchema(source)
      : lookupSchema(resource(source.resource), source.search);
  };
  return {
    resources: mapRecord(resources, (one) => ({
      ...withVersion(one),
      attributes: withAllTags(one.attributes, one.defaultTags),
    })),
    dataSources: mapRecord(dataSources, dataSource),
    ephemeralResources: mapRecord(ephemeralResources, (one) =>
      "open" in one ? { ...one, attributes: invocationAttributes(one) } : dataSource(one),
    ),
    listResources: mapRecord(listResources, (name) => {
      const source = own(dataSources, name);
      return source && "list" in source
        ? { ...source, attributes: argumentsOf(source) }
        : undefined;
    }),
    actions: mapRecord(actions, (one) =>
      "invoke" in one
        ? { ...one, attributes: actionArguments(invocationAttributes(one)) }
        : activationSchema(resource(one.activates).versioning?.versions.parameters ?? {}),
    ),
  };
}
