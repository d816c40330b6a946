import { attributesAlong } from "../../definition/attribute-facts.js";
import type { Attributes, Type } from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import {
  Expression,
  type HclObject,
  type HclValue,
  isHclList,
  isHclObject,
  NestedBlocks,
  mapElements,
} from "./hcl.js";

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

/** The reference leads through any collections of one on the way to the dotted attribute. */
export function referenceTo(address: string, attributes: Attributes, dotted: string): Expression {
  const chain = attributesAlong(attributes, dotted);
  const source = dotted.split(".").reduce((outer, name, at) => {
    return chain[at]?.wrappedIn ? `one(${outer}.${name})` : `${outer}.${name}`;
  }, address);
  return new Expression(source);
}

function inside(type: Type, value: HclValue): HclValue {
  if (type.kind === "object")
    return isHclObject(value) ? writtenForm(type.attributes, value) : value;
  return "element" in type ? mapElements(value, (one) => inside(type.element, one)) : value;
}
