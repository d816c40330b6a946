import type { ListType, ObjectType } from "./attribute.js";
import { own } from "./records.js";

/** With `as: map`, the engine sees an ordered set in this form. */
export interface MapForm {
  /** This attribute's value is the map's key. */
  readonly key: string;
  /** The element lacks the key's attribute. */
  readonly element: ObjectType;
}

/** A list that the engine sees as a list or a set has no map form. */
export function mapFormOf({ identity, element }: ListType): MapForm | undefined {
  if (identity?.as !== "map") return undefined;
  const [key = "", ...otherKeys] = identity.keys;
  const attributes = element.kind === "object" ? element.attributes : {};
  if (otherKeys.length > 0 || own(attributes, key)?.type.kind !== "string") {
    const keys = JSON.stringify(identity.keys);
    throw new TypeError(`A list shown as a map needs one string attribute as its key, not ${keys}`);
  }
  const others = Object.entries(attributes).filter(([name]) => name !== key);
  return { key, element: { kind: "object", attributes: Object.fromEntries(others) } };
}
