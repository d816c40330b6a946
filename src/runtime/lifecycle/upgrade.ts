import { isScalarType, visibleAttributes } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, ListType, Type } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import { mapRecord, own } from "../../definition/records.js";
import { coerceScalar } from "../values/coerce.js";
import { withDigests } from "../values/digest.js";
import { showPath } from "../values/display.js";
import { type JsonObject, tryParseJson } from "../values/json.js";
import {
  entriesOf,
  isList,
  isObject,
  isScalar,
  member,
  type ObjectValue,
  type Value,
  valueAt,
} from "../values/value.js";
import { ProviderError } from "../base/errors.js";
import type { Schema } from "./types.js";
import { fromFlatText } from "../values/flat-text.js";

function countRenames(type: Type): number {
  if (isScalarType(type)) return 0;
  if (type.kind !== "object") return countRenames(type.element);
  return Object.values(type.attributes)
    .filter(({ digestOf, versionOf }) => (digestOf ?? versionOf) === undefined)
    .reduce((sum, one) => sum + (one.renamedFrom?.length ?? 0) + countRenames(one.type), 0);
}

/**
 * Unless the version has changed, the engines drop the attributes that the schema lacks before the
 * provider sees the state. So where none is stated, each rename raises it.
 */
export function withVersion(schema: Schema): Schema {
  const { attributes, version = countRenames({ kind: "object", attributes }) } = schema;
  const idle = Object.keys(schema.upgrades ?? {}).find((from) => Number(from) >= version);
  if (idle === undefined) return { ...schema, version };
  throw new ProviderError(
    "An upgrade hook can never run",
    `It reads version ${idle}, but its resource is at version ${String(version)}. Set the resource's schemaVersion to ${String(Number(idle) + 1)} in the provider's spec.`,
  );
}

/** The stored attributes may be of any version up to the schema's own. */
export function upgradeState(schema: Schema, stored: JsonObject, version: number): ObjectValue {
  const { attributes, version: current = 0, upgrades } = schema;
  if (version > current) {
    throw new ProviderError(
      "State from a newer provider",
      `This resource was stored with schema version ${String(version)}, and this build of the provider reads up to ${String(current)}. Upgrade the provider.`,
    );
  }
  const hook = version < current ? upgrades?.[version] : undefined;
  const given = hook ? hook(stored) : stored;
  return upgradeObject(
    attributes,
    version < current ? fromFormerForms(attributes, given, version) : given,
    [],
  );
}

/** An attribute may be stored under any of these names. Today's comes first. */
export function storedNames(name: string, { renamedFrom = [] }: Attribute): string[] {
  return [name, ...renamedFrom];
}

/** A new attribute is null until the next read, and one that is gone is dropped. */
function upgradeObject(attributes: Attributes, stored: Value, path: Path): ObjectValue {
  const entries = visibleAttributes(attributes).map(([name, attribute]): [string, Value] => {
    const found = storedNames(name, attribute).map((one) => member(stored, one) ?? null);
    const value = found.find((one) => one !== null) ?? null;
    // The old SDK stores a zero as the version of a secret that has no write-only form.
    if (attribute.versionOf && member(stored, attribute.versionOf)) return [name, null];
    return [name, upgradeAttribute(attribute, value, [...path, name])];
  });
  // Content that an older build stored gives way to its digest.
  const object = Object.fromEntries(entries);
  const hasDigests = Object.values(attributes).some(({ digestOf }) => digestOf !== undefined);
  const digested = hasDigests ? withDigests(attributes, object) : {};
  return mapRecord(object, (value, name) =>
    own(attributes, name)?.writeOnly ? null : (value ?? own(digested, name) ?? null),
  );
}

function upgradeAttribute(
  { type, mode, returned, wire }: Attribute,
  stored: Value,
  path: Path,
): Value {
  // Older builds took a parameter that is a list or an object as one text.
  const isJoined = wire === false && typeof stored === "string" && !isScalarType(type);
  try {
    // An object may be, or have been, shown as a collection of at most one.
    if (type.kind === "object" && isList(stored) && stored.length <= 1)
      return upgrade(type, stored[0] ?? null, path);
    return upgrade(type, (isJoined ? fromFlatText(type, stored) : undefined) ?? stored, path);
  } catch (error) {
    // The next read brings it back. A scalar may be the id that the read needs.
    const mayBeId = isScalarType(type) && isScalar(stored);
    if (mode === "computed" && returned !== false && !mayBeId) return null;
    throw error;
  }
}

function upgrade(type: Type, stored: Value, path: Path): Value {
  const value = stored === null ? null : convert(type, stored, path);
  if (value !== undefined) return value;
  throw new ProviderError(
    "The stored state does not fit this provider",
    `The state holds another type for ${showPath(path)} than this build of the provider expects. The provider needs a higher schemaVersion and an upgrade hook. Until it has them, use the build that wrote the state, or remove the resource from the state and import it.`,
  );
}

function convert(type: Type, stored: Value, path: Path): Value | undefined {
  if (isScalarType(type)) return isScalar(stored) ? coerceScalar(type, stored) : undefined;
  if (type.kind === "list") {
    return storedElements(type, stored)?.map((one, i) => upgrade(type.element, one, [...path, i]));
  }
  if (!isObject(stored)) return undefined;
  if (type.kind === "object") return upgradeObject(type.attributes, stored, path);
  return mapRecord(stored, (entry, key) => upgrade(type.element, entry, [...path, key]));
}

/** An ordered set may have been a list, a set or a map. */
function storedElements(type: ListType, stored: Value): readonly Value[] | undefined {
  if (isList(stored)) return stored;
  const [key, ...others] = type.identity?.keys ?? [];
  if (key === undefined || others.length > 0 || !isObject(stored)) return undefined;
  return entriesOf(stored).map(([name, one]) => ({ [key]: name, ...(isObject(one) && one) }));
}

/** Each value of a state of this version moves to where today's attributes have it. */
function fromFormerForms(attributes: Attributes, stored: Value, version: number): Value {
  if (!isObject(stored)) return stored;
  const today = mapRecord(attributes, ({ type, formerly }, name) => {
    const { path = [name], wrapped = false } =
      formerly && version < formerly.before ? formerly : {};
    // An upgrade hook may have moved it already.
    const isThere = member(stored, path[0] ?? name) !== undefined;
    const value = isThere ? (valueAt(stored, path) ?? null) : member(stored, name);
    return value === undefined ? undefined : within(type, value, version, wrapped);
  });
  return { ...stored, ...today };
}

function within(type: Type, stored: Value, version: number, isWrapped: boolean): Value {
  if (isScalarType(type)) return isWrapped ? unwrapped(stored) : stored;
  if (type.kind === "object") return fromFormerForms(type.attributes, stored, version);
  const inner = (one: Value): Value => within(type.element, one, version, isWrapped);
  if (isList(stored)) return stored.map(inner);
  return isObject(stored) ? mapRecord(stored, inner) : stored;
}

function unwrapped(stored: Value): Value {
  if (isObject(stored)) return entriesOf(stored).find(([, one]) => one !== null)?.[1] ?? null;
  const parsed = typeof stored === "string" ? tryParseJson(stored) : undefined;
  return isScalar(parsed) ? parsed : stored;
}
