import { isWritable } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import type { Operation } from "../../definition/operation.js";
import { mapRecord } from "../../definition/records.js";
import type { AttributesOf } from "../builders.js";
import type { ResourceModule } from "../modules.js";
import type { AnyHooks } from "./hooked-steps.js";
import type { OperationHooks, Upgrades, Validator } from "./types.js";

export interface CustomResource<Model>
  extends
    Pick<ResourceModule, "description" | "deprecated" | "timeouts" | "version">,
    Omit<OperationHooks<Model>, "update"> {
  readonly attributes: AttributesOf<Model>;
  /** `read` needs these attributes to find the object. They make the import id. */
  readonly address: readonly (keyof Model & string)[];
  /** Without it, every change replaces the resource. */
  readonly update?: OperationHooks<Model>["update"];
  /** `create` runs even where `read` finds an object at the address. */
  readonly adopt?: boolean;
  readonly validate?: Validator<Model>;
  readonly upgrades?: Upgrades<Model>;
}

/** All operations of such a definition are in its hooks. Only `withHooks` can run it. */
export interface CustomDefinition {
  readonly definition: ResourceModule;
  readonly hooks: AnyHooks;
}

/** Its operations are functions. It is planned and stored like a generated resource. */
export function defineCustomResource<Model>(resource: CustomResource<Model>): CustomDefinition {
  const { create, read, update, delete: remove, validate, upgrades, ...rest } = resource;
  const { address, adopt, ...schema } = rest;
  const keys: readonly string[] = address;
  const attributes = mapRecord(schema.attributes as Attributes, (attribute, name) => {
    if (!isWritable(attribute))
      return keys.includes(name) ? { stable: true, ...attribute } : attribute;
    return update ? attribute : { ...attribute, forceNew: true };
  });
  // The path is never sent. The operation only says which steps there are, and gives the address.
  const path = address.map((name) => `/{${name}}`).join("");
  const standIn: Operation = { method: "GET", path };
  const operations = {
    create: standIn,
    read: standIn,
    update: update && standIn,
    delete: standIn,
    singleton: adopt ?? address.length === 0,
  };
  return {
    definition: { ...schema, attributes, operations },
    hooks: { create, read, update, delete: remove, validate, upgrades } as unknown as AnyHooks,
  };
}
