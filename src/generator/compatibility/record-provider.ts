import { addressOf } from "../../definition/address.js";
import { isWritable, visibleAttributes } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, Type } from "../../definition/attribute.js";
import { mapFormOf } from "../../definition/map-form.js";
import { type ProviderDefinition, settingName } from "../../definition/provider.js";
import { mapRecord, own } from "../../definition/records.js";
import { RELATIONS } from "../../definition/relations.js";
import { shownType } from "../../definition/shown-type.js";
import { schemasOf, settingsSchema, type BlockKind } from "../../runtime/schemas.js";
import { NO_LINEAGE } from "./lineage.js";
import {
  type AttributeRecord,
  type AttributeRecords,
  type BlockRecord,
  type Details,
  type Flag,
  FLAGS,
  LOWER_BOUNDS,
  type SchemaRecord,
  UPPER_BOUNDS,
} from "./record.js";

const LIMITS = new Set<string>(["enum", "pattern", ...LOWER_BOUNDS, ...UPPER_BOUNDS]);
const NONE: AttributeRecords = new Map();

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

/** The records are as the engines see them, and sorted by name so that a spec's order leaves no trace. */
export function recordAttributes(attributes: Attributes): AttributeRecords {
  const visible = visibleAttributes(attributes).sort(([left], [right]) => (left < right ? -1 : 1));
  const digests = new Map(visible.map(([, one]) => [one.digestOf, one]));
  return new Map(visible.map(([name, one]) => [name, recordAttribute(one, digests.get(name))]));
}

function recordAttribute(attribute: Attribute, digest?: Attribute): AttributeRecord {
  const { mode, forceNew, sensitive, writeOnly, variant, renamedFrom } = attribute;
  const isInput = isWritable(attribute);
  const has: Record<Flag, unknown> = {
    replaces: isInput && (forceNew ?? digest?.forceNew),
    sensitive,
    "write-only": writeOnly,
    variant: isInput && variant,
    fixed: isInput && variant?.fixed,
    block: attribute.block,
    unsupported: attribute.unsupported,
  };
  const { type, limits, attributes } = shapeOf(shownType(attribute));
  return {
    type,
    mode: mode === "carried" ? "computed" : mode,
    flags: FLAGS.filter((flag) => has[flag]),
    details: isInput
      ? { ...limits, ...stated(attribute, RELATIONS), renamedFrom }
      : { renamedFrom },
    attributes: attributes ? recordAttributes(attributes) : NONE,
  };
}

function shapeOf(type: Type): { type: string; limits: Details; attributes?: Attributes } {
  const limits = stated(
    type,
    Object.keys(type).filter((key) => LIMITS.has(key)),
  );
  if (type.kind === "object") return { type: "object", limits, attributes: type.attributes };
  if (!("element" in type)) {
    const name = type.kind === "number" && type.integer ? "integer" : type.kind;
    return { type: name, limits };
  }
  const isList = type.kind === "list";
  const inner = shapeOf((isList ? mapFormOf(type)?.element : undefined) ?? type.element);
  const form = isList ? (type.identity?.as ?? "list") : "map";
  return { ...inner, type: `${form}(${inner.type})`, limits: { ...inner.limits, ...limits } };
}

function stated(holder: object, keys: readonly string[]): Details {
  return Object.fromEntries(
    keys.flatMap((key) => (own(holder, key) === undefined ? [] : [[key, own(holder, key)]])),
  );
}
