import { addressOf } from "../../definition/address.js";
import type { Attributes } from "../../definition/attribute.js";
import { type ProviderDefinition, settingName } from "../../definition/provider.js";
import { mapRecord, own } from "../../definition/records.js";
import { schemasOf, settingsSchema, type BlockKind } from "../../runtime/schemas.js";
import { NO_LINEAGE } from "./lineage.js";
import { recordAttributes } from "./record-attributes.js";
import type { BlockRecord, SchemaRecord } from "./record.js";

export function recordProvider(
  provider: ProviderDefinition,
  name: string,
  { edition, upgrades } = NO_LINEAGE,
): SchemaRecord {
  const schemas = schemasOf(provider);
  const records = (
    kind: BlockRecord["kind"],
    key: BlockKind,
    factsOf: (type: string) => BlockRecord["facts"],
    shown = (attributes: Attributes): Attributes => attributes,
  ): BlockRecord[] =>
    Object.entries(schemas[key]).map(([type, { attributes }]) => ({
      kind,
      name: `${name}_${type}`,
      facts: factsOf(type),
      attributes: recordAttributes(shown(attributes)),
    }));
  const madeFrom = (block: object | undefined): BlockRecord["facts"] => ({
    of: block && "resource" in block ? `${name}_${String(block.resource)}` : undefined,
  });
  const resourceFacts = (type: string): BlockRecord["facts"] => {
    const resource = own(provider.resources, type);
    const address = resource && addressOf(resource.attributes, resource.operations.read);
    return {
      version: own(schemas.resources, type)?.version,
      renamedFrom: resource?.renamedFrom,
      import: address?.join("/") || undefined,
      upgrade: upgrades.get(type),
      ids: resource?.importIds,
      id: resource?.attributes.id?.idFormat,
    };
  };
  // Nothing of an action is stored, so a write-only argument is like any other.
  const unmarked = (all: Attributes): Attributes =>
    mapRecord(all, ({ writeOnly, ...rest }) => rest);
  return {
    blocks: [
      { ...settingsRecord(provider, name), facts: { edition } },
      ...records("resource", "resources", resourceFacts),
      ...records("data", "dataSources", (type) => madeFrom(own(provider.dataSources, type))),
      ...records("ephemeral", "ephemeralResources", (type) =>
        madeFrom(own(provider.ephemeralResources, type)),
      ),
      ...records("list", "listResources", (resource) => madeFrom({ resource })),
      ...records("action", "actions", () => madeFrom(undefined), unmarked),
    ],
  };
}

function settingsRecord(provider: ProviderDefinition, name: string): BlockRecord {
  const { endpoint, server, globals, oauth } = provider;
  const schema = settingsSchema({ ...provider, name });
  const defaults = {
    ...globals,
    ...server?.variables,
    endpoint: { default: endpoint },
    token_url: { default: oauth?.tokenUrl },
  };
  const attributes = new Map(recordAttributes(schema));
  for (const [setting, { default: value }] of Object.entries(defaults)) {
    const attribute = attributes.get(settingName(provider, setting));
    if (!attribute) continue;
    // The environment may give a global, but every request needs one.
    const mode = value === undefined && globals?.[setting] ? "required" : attribute.mode;
    attributes.set(settingName(provider, setting), {
      ...attribute,
      mode,
      details: { default: value },
    });
  }
  return { kind: "provider", name, facts: {}, attributes };
}
