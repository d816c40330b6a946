import type { Attributes, Type } from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import { type HclObject, type HclValue, isHclList, isHclObject, NestedBlocks } from "./hcl.js";

/** Values take the form in which a configuration writes them: as blocks, or in a list of one. */
export function writtenForm(attributes: Attributes, object: HclObject): HclObject {
  return mapRecord(object, (value, name): HclValue => {
    const attribute = own(attributes, name);
    if (!attribute) return value;
    const inner = inside(attribute.type, value);
    if (attribute.block) {
      return new NestedBlocks((isHclList(inner) ? inner : [inner]).filter(isHclObject));
    }
    return attribute.wrappedIn && isHclObject(inner) ? [inner] : inner;
  });
}

function inside(type: Type, value: HclValue): HclValue {
  if (type.kind === "object")
    return isHclObject(value) ? writtenForm(type.attributes, value) : value;
  if (!("element" in type)) return value;
  const each = (one: HclValue): HclValue => inside(type.element, one);
  if (isHclList(value)) return value.map(each);
  return isHclObject(value) ? mapRecord(value, each) : value;
}
