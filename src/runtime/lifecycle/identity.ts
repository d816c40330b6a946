import { attributeAt, isScalarType, isSecretPart } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import { own } from "../../definition/records.js";
import { ProviderError } from "../base/errors.js";
import { isScalar, type ObjectValue, UNKNOWN, valueAt, withValueAt } from "../values/value.js";
import { scopedImportId } from "./import-id.js";
import type { ManagedResource } from "./types.js";

/** An identity names the parts of the import id. It is made from the state, and never read back. */
export interface ResourceIdentity {
  readonly attributes: Attributes;
  /** The result is undefined while a part is null or unknown. */
  of(state: ObjectValue): ObjectValue | undefined;
  importId(identity: ObjectValue): string;
}

/** An identity is flat. */
export function identityName(dotted: string): string {
  return dotted.replaceAll(".", "_");
}

/** The engine shows an identity openly, so a secret address has none. Nor has a singleton. */
export function identityOf({
  schema,
  address = [],
  scope = [],
}: Pick<ManagedResource, "schema" | "address" | "scope">): ResourceIdentity | undefined {
  const parts = [...address, ...scope].flatMap((dotted) => {
    const [name, path] = [identityName(dotted), dotted.split(".")];
    const { type, description } = attributeAt(schema.attributes, dotted) ?? {};
    if (!type || !isScalarType(type) || isSecretPart(schema.attributes, dotted)) return [];
    const mode = address.includes(dotted) ? "required" : "optional";
    return [{ name, path, attribute: { type, description, mode } as const }];
  });
  const required = parts.filter(({ attribute }) => attribute.mode === "required");
  if (required.length === 0 || required.length < address.length) return undefined;
  return {
    attributes: Object.fromEntries(parts.map(({ name, attribute }) => [name, attribute])),
    of(state) {
      const values = parts.map(({ name, path }) => [name, valueAt(state, path) ?? null] as const);
      const isKnown = values.every(([, value]) => value !== UNKNOWN);
      const isWhole = required.every(({ path }) => isScalar(valueAt(state, path)));
      return isKnown && isWhole ? Object.fromEntries(values) : undefined;
    },
    importId(identity) {
      const state = parts.reduce<ObjectValue>((object, { name, path, attribute }) => {
        const value = own(identity, name);
        if (isScalar(value) && value !== "") return withValueAt(object, path, value);
        if (attribute.mode === "optional") return object;
        throw new ProviderError("Invalid identity", `${name} cannot be empty.`);
      }, {});
      return scopedImportId(address, scope, state) ?? "";
    },
  };
}
