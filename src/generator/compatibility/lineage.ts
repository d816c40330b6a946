import type { Attributes, Type } from "../../definition/attribute.js";
import type { ProviderDefinition, ResourceDefinition } from "../../definition/provider.js";
import { mapRecord, own } from "../../definition/records.js";
import { schemasOf } from "../../runtime/schemas.js";
import { EDITION } from "../infer/edition.js";
import type { SchemaRecord, RecordedUpgrade } from "./record.js";

/** No spec says this of a provider, so each schema record passes it on to the next. */
export interface SchemaLineage {
  readonly edition: number;
  /** The keys are the resources' names, without the provider's prefix. */
  readonly upgrades: ReadonlyMap<string, RecordedUpgrade>;
}

export const NO_LINEAGE: SchemaLineage = { edition: EDITION, upgrades: new Map() };

export function lineageIn(record: SchemaRecord | undefined): SchemaLineage {
  const provider = record?.blocks.find(({ kind }) => kind === "provider");
  if (!record || !provider) return NO_LINEAGE;
  const upgrades = record.blocks.flatMap(({ name, facts: { upgrade } }) =>
    upgrade ? [[name.slice(provider.name.length + 1), upgrade] as const] : [],
  );
  return { edition: provider.facts.edition ?? 1, upgrades: new Map(upgrades) };
}

/** The provider's resources then read the states of their earlier forms. */
export function withLineage(
  provider: ProviderDefinition,
  { upgrades }: SchemaLineage,
): ProviderDefinition {
  if (upgrades.size === 0) return provider;
  const schemas = schemasOf(provider).resources;
  const resources = mapRecord(provider.resources, (resource, name): ResourceDefinition => {
    const upgrade = upgrades.get(name);
    if (!upgrade) return resource;
    // A rename must still raise a version that the author leaves to the tool.
    const counted = resource.version ?? (own(schemas, name)?.version ?? 0) + 1;
    return {
      ...resource,
      ...(upgrade.formerName !== undefined && {
        renamedFrom: [...(resource.renamedFrom ?? []), upgrade.formerName],
      }),
      version: Math.max(counted, upgrade.version),
      attributes: withFormerForms(resource.attributes, upgrade, ""),
    };
  });
  return { ...provider, resources };
}

function withFormerForms(all: Attributes, upgrade: RecordedUpgrade, prefix: string): Attributes {
  const { version: before, moved, unwrapped = [] } = upgrade;
  const within = (type: Type, path: string): Type => {
    if (!unwrapped.some((one) => one.startsWith(path))) return type;
    if (type.kind === "object")
      return { ...type, attributes: withFormerForms(type.attributes, upgrade, path) };
    return "element" in type ? { ...type, element: within(type.element, path) } : type;
  };
  return mapRecord(all, (attribute, name) => {
    const path = own(moved, prefix + name)?.split(".");
    const wrapped = unwrapped.includes(prefix + name);
    const formerly = { before, ...(path && { path }), ...(wrapped && { wrapped }) };
    const type = within(attribute.type, `${prefix}${name}.`);
    return { ...attribute, type, ...((path ?? wrapped) && { formerly }) };
  });
}
