import { nestedAttributes } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import type { ResourceDefinition } from "../../definition/provider.js";
import { mapRecord, own } from "../../definition/records.js";
import { type Kind, kindsOf } from "../../definition/versioning.js";
import { parsePath, shapeOf } from "../../generator/infer/operations/path-template.js";
import {
  type HclObject,
  type HclValue,
  isHclList,
  isHclObject,
} from "../../generator/samples/hcl.js";

/** The provider keeps these attributes for itself, by the role of their resource. */
const PROVIDERS_OWN: Readonly<Record<string, readonly string[]>> = {
  nested: ["activate", "active_version", "draft_version"],
  child: ["revision"],
};

const OF_ENVIRONMENTS = ["environment", "active_versions"];

/** An import reads the default environment's version, so a parent must put its children live there. */
export function goingLive({ versioning }: ResourceDefinition): HclObject {
  if (versioning?.role !== "nested") return {};
  const environment = Object.keys(versioning.versions.environments ?? {}).at(-1);
  return { activate: true, ...(environment !== undefined && { environment }) };
}

/** Each child whose path lies below that of another kind is made to name a child that exists. */
export function withLinkedChildren(resource: ResourceDefinition, values: HclObject): HclObject {
  const kinds = Object.entries(kindsOf(resource.versioning));
  const linked = kinds.flatMap(([name, kind]) => {
    const children = own(values, name);
    const keys = kinds.flatMap(([aboveName, above]) =>
      above === kind ? [] : keysFrom(above, kind, own(values, aboveName)),
    );
    if (keys.length === 0 || !isHclList(children)) return [];
    const named = children.map((child, at) =>
      isHclObject(child) ? { ...child, ...keys[at % keys.length] } : child,
    );
    return [[name, named] as const];
  });
  return { ...values, ...Object.fromEntries(linked) };
}

/** A child of `below` names each of the `children` of `above` by these attributes. */
function keysFrom(above: Kind, below: Kind, children: HclValue | undefined): HclObject[] {
  const outer = parsePath(above.operations.read.path).segments;
  const inner = parsePath(below.operations.read.path).segments.slice(0, outer.length);
  const [from, to] = [outer, inner].map((segments) => segments.at(-1)?.parameters[0]);
  if (shapeOf(outer) !== shapeOf(inner) || from === undefined || to === undefined) return [];
  const keys = isHclList(children)
    ? children.map((child) => (isHclObject(child) ? own(child, from) : undefined))
    : Object.keys(isHclObject(children) ? children : {});
  return keys.flatMap((key) => (key === undefined ? [] : [{ [to]: key }]));
}

/** The server stores these attributes in a resource's object, or in one child of its `kind`. */
export function storedAttributes(
  { attributes, versioning }: ResourceDefinition,
  kind?: string,
): Attributes {
  if (kind !== undefined) return nestedAttributes(own(attributes, kind)?.type ?? { kind: "json" });
  const added = [
    ...(PROVIDERS_OWN[versioning?.role ?? ""] ?? []),
    ...(versioning?.role === "nested" && versioning.versions.environments ? OF_ENVIRONMENTS : []),
    ...Object.keys(kindsOf(versioning)),
  ];
  return mapRecord(attributes, (one, name) => (added.includes(name) ? undefined : one));
}
