import { nestedAttributes } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import type { ResourceDefinition } from "../../definition/provider.js";
import { mapRecord, own } from "../../definition/records.js";
import { kindsOf } from "../../definition/versioning.js";

/** The provider keeps these attributes for itself, by the role of their resource. */
const PROVIDERS_OWN: Readonly<Record<string, readonly string[]>> = {
  nested: ["activate", "active_version", "draft_version"],
  child: ["revision"],
};

const OF_ENVIRONMENTS = ["environment", "active_versions"];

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
