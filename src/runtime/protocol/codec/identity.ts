import { identityOf } from "../../lifecycle/identity.js";
import { ProviderError, type Call } from "../../base/errors.js";
import type { ManagedResource } from "../../lifecycle/types.js";
import type { ObjectValue } from "../../values/value.js";
import type * as wire from "../wire/messages.js";
import { decodeObject } from "./decode-value.js";
import { encodeObject } from "./encode-value.js";
import { encodeType } from "./schema.js";

const MAX_PARTS = 99;

/**
 * The engine refuses a stored identity with a part that the schema lacks unless the version has
 * risen, and one of a later version than the schema's. So the version rises with the state's and
 * with each part that goes, and a resource that has no identity has a schema with no parts.
 */
export function encodeIdentitySchema(resource: ManagedResource): wire.IdentitySchema {
  const parts = Object.entries(identityOf(resource)?.attributes ?? {});
  const required = parts.filter(([, { mode }]) => mode === "required");
  return {
    version: (resource.schema.version ?? 0) * (MAX_PARTS + 1) + MAX_PARTS - required.length,
    attributes: parts.map(([name, { type, description, mode }]) => ({
      name,
      type: encodeType(type),
      requiredForImport: mode === "required",
      optionalForImport: mode === "optional",
      description: description ?? "",
    })),
  };
}

/** The result is undefined where the state gives no whole identity. */
export function encodeIdentity(
  resource: ManagedResource,
  state: ObjectValue | null | undefined,
  call: Call,
): wire.Identity | undefined {
  const identity = identityOf(resource);
  const value = state && identity?.of(state);
  if (!identity || !value) return undefined;
  return { data: { msgpack: encodeObject(value, identity.attributes, call) } };
}

export function importIdOf(resource: ManagedResource, packed: Uint8Array): string {
  const identity = identityOf(resource);
  if (!identity) throw new ProviderError("No identity", "Import this resource by its id.");
  return identity.importId(decodeObject(packed, identity.attributes) ?? {});
}
