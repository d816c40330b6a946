import { mapFormOf } from "../../definition/map-form.js";
import { isWritable, visibleAttributes } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, Type } from "../../definition/attribute.js";
import { own } from "../../definition/records.js";
import { shownType } from "../../definition/shown-type.js";
import type { AttributeRecord, AttributeRecords, Details, Flag } from "./record.js";
import { FLAGS, LOWER_BOUNDS, UPPER_BOUNDS } from "./record.js";
import { RELATIONS, type Relations } from "../../definition/relations.js";

const LIMITS = new Set<string>(["enum", "pattern", ...LOWER_BOUNDS, ...UPPER_BOUNDS]);
const NONE: AttributeRecords = new Map();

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
    details: isInput ? { ...limits, ...relationsOf(attribute), renamedFrom } : { renamedFrom },
    attributes: attributes ? recordAttributes(attributes) : NONE,
  };
}

function relationsOf(attribute: Attribute): Relations {
  const stated = RELATIONS.filter((key) => attribute[key]);
  return Object.fromEntries(stated.map((key) => [key, attribute[key]]));
}

function shapeOf(type: Type): { type: string; limits: Details; attributes?: Attributes } {
  const stated = Object.keys(type).filter((key) => LIMITS.has(key));
  const limits = Object.fromEntries(stated.map((key) => [key, own(type, key)]));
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
