import { placeholdersIn } from "../../definition/address.js";
import {
  isScalarType,
  nestedAttributes,
  visibleAttributes,
} from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, Type } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import { type Operation, sourceOf } from "../../definition/operation.js";
import type { ResourceDefinition } from "../../definition/provider.js";
import { own } from "../../definition/records.js";
import type { RecordedUpgrade } from "./record.js";

interface Located {
  /** The name is dotted. */
  readonly name: string;
  readonly attribute: Attribute;
  /** The place says where replies hold the attribute, and what it is to that field. */
  readonly place: string;
}

/** The moves say where the states of an old resource hold what the new one has at its top. */
export function movesBetween(
  old: ResourceDefinition,
  now: ResourceDefinition,
): Pick<RecordedUpgrade, "moved" | "unwrapped"> {
  const [before = [], after = []] = [old, now].map(({ attributes, operations }) =>
    located(attributes, operations.read.envelope ?? [], ""),
  );
  const inUrls = parameterMoves(old, now);
  const moved: [string, string][] = [];
  const unwrapped: string[] = [];
  for (const { name, attribute, place } of after) {
    if (name.includes(".")) continue;
    const rivals = before.filter((one) => one.place === place);
    const former =
      rivals.find((one) => one.name === name) ??
      rivals.find((one) => one.attribute.type.kind === attribute.type.kind) ??
      rivals[0];
    const source = inUrls.get(name) ?? former?.name ?? name;
    if (source !== name) moved.push([name, source]);
    if (former) unwrapped.push(...unwrappedIn(former.attribute.type, attribute.type, name));
  }
  return {
    ...(moved.length > 0 && { moved: Object.fromEntries(moved) }),
    ...(unwrapped.length > 0 && { unwrapped }),
  };
}

function located(attributes: Attributes, outer: Path, prefix: string): Located[] {
  return visibleAttributes(attributes).flatMap(([name, attribute]) => {
    const { insteadOf, versionOf, digestOf, type } = attribute;
    const subject = insteadOf ?? versionOf ?? digestOf ?? name;
    const { wire, wirePath, inline, variant, importId } = own(attributes, subject) ?? attribute;
    const path = [...outer, ...((inline ?? variant) ? [] : (wirePath ?? [wire || subject]))];
    const isOutsideBodies = wire === false || importId === true || variant !== undefined;
    const role = [insteadOf, versionOf, digestOf].findIndex((one) => one !== undefined);
    const place = JSON.stringify(isOutsideBodies ? prefix + name : [path, role]);
    const isPlainObject = type.kind === "object" && !variant;
    const below = isPlainObject ? located(type.attributes, path, `${prefix}${name}.`) : [];
    return [{ name: prefix + name, attribute, place }, ...below];
  });
}

/** Whatever filled a parameter before holds the value that the object is found by. */
function parameterMoves(old: ResourceDefinition, now: ResourceDefinition): Map<string, string> {
  const pairs = (from: Operation | undefined, to: Operation | undefined): [string, string][] => {
    if (!from || !to || sourceOf(from) !== sourceOf(to)) return [];
    const segments = from.path.split("/").map(placeholdersIn);
    return to.path.split("/").flatMap((segment, at) =>
      placeholdersIn(segment).flatMap((name, index): [string, string][] => {
        const former = segments[at]?.[index];
        const isStored = former !== undefined && own(old.attributes, former.replace(/\..*/, ""));
        return isStored ? [[name, former]] : [];
      }),
    );
  };
  const roles = ["create", "read"] as const;
  return new Map(roles.flatMap((role) => pairs(old.operations[role], now.operations[role])));
}

/** An unwrapped scalar was JSON text, or a union's variants. Its name is dotted. */
function unwrappedIn(old: Type, now: Type, name: string): string[] {
  if ("element" in old && "element" in now) return unwrappedIn(old.element, now.element, name);
  if (isScalarType(now)) {
    const wasUnion = Object.values(nestedAttributes(old)).some(({ variant }) => variant);
    return now.kind !== "json" && (old.kind === "json" || wasUnion) ? [name] : [];
  }
  return Object.entries(nestedAttributes(now)).flatMap(([member, { type }]) => {
    const former = own(nestedAttributes(old), member);
    return former ? unwrappedIn(former.type, type, `${name}.${member}`) : [];
  });
}
