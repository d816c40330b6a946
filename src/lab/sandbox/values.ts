import { addressOf } from "../../definition/address.js";
import { attributeAt, isWritable } from "../../definition/attribute-facts.js";
import type { ResourceDefinition } from "../../definition/provider.js";
import { mapRecord, own } from "../../definition/records.js";
import { isHclObject } from "../../generator/samples/hcl.js";
import { type HclObject, type HclValue, sampleValue } from "../../generator/samples/index.js";

/** Objects are merged, anything else is replaced, and null removes. */
export function merge(base: HclObject, over: HclObject): HclObject {
  return mapRecord({ ...base, ...over }, (value, name) => {
    const under = own(base, name);
    if (isHclObject(value) && isHclObject(under) && value !== under) return merge(under, value);
    return value ?? undefined;
  });
}

/**
 * This gives the last part of an object's address a value that holds the suffix, whatever its name
 * and its depth. The result is empty if the server makes the key, or if no such value fits.
 */
export function uniqueKey(
  { attributes, operations }: Pick<ResourceDefinition, "attributes" | "operations">,
  suffix: string,
): HclObject {
  const dotted = addressOf(attributes, operations.read).at(-1) ?? "";
  const [key, path] = [attributeAt(attributes, dotted), dotted.split(".")];
  if (key?.type.kind !== "string" || !isWritable(key)) return {};
  const candidates = [path.at(-1) ?? "", "name"].map((name) =>
    sampleValue(key.type, name, { suffix }),
  );
  const unique = candidates.find((one) => JSON.stringify(one).includes(suffix));
  if (unique === undefined) return {};
  return path.reduceRight<HclValue>((inner, name) => ({ [name]: inner }), unique) as HclObject;
}
