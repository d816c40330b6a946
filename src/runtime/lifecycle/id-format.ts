import { PLACEHOLDER, placeholdersIn, templatePattern } from "../../definition/address.js";
import { attributeAt, isScalarType } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import { coerceScalar } from "../values/coerce.js";
import { isScalar, type ObjectValue, valueAt, withValueAt } from "../values/value.js";

// A format such as `auth/{mount}/role/{name}` spells an id as another provider did, with no escapes.

/** The result is undefined while a part is null or unknown. */
export function formatId(format: string, state: ObjectValue): string | undefined {
  const idPart = (name: string): string | undefined => {
    const part = valueAt(state, name);
    return isScalar(part) ? String(part) : undefined;
  };
  if (placeholdersIn(format).some((name) => idPart(name) === undefined)) return undefined;
  return format.replace(PLACEHOLDER, (_, name: string) => idPart(name) ?? "");
}

/** Each part ends at the first separator that lets the rest fit. Undefined is for another format. */
export function parseId(
  attributes: Attributes,
  format: string,
  id: string,
): ObjectValue | undefined {
  const texts = new RegExp(`^${templatePattern(format, "(.+?)")}$`, "s").exec(id)?.slice(1);
  let object: ObjectValue = {};
  for (const [index, name] of placeholdersIn(format).entries()) {
    const [type, text] = [attributeAt(attributes, name)?.type, texts?.[index]];
    if (!type || !isScalarType(type) || text === undefined) return undefined;
    const value = coerceScalar(type, text.replace(/%2F/gi, "/"));
    if (value === undefined) return undefined;
    object = withValueAt(object, name, value);
  }
  return texts && object;
}
