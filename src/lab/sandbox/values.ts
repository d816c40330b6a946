import { addressOf } from "../../definition/address.js";
import { attributeAt, isWritable } from "../../definition/attribute-facts.js";
import type { Attributes, Type } from "../../definition/attribute.js";
import type { Literal } from "../../definition/json.js";
import type { ResourceDefinition } from "../../definition/provider.js";
import { mapRecord, own } from "../../definition/records.js";
import { isHclObject } from "../../generator/samples/hcl.js";
import { type HclObject, type HclValue, sampleValue } from "../../generator/samples/index.js";
import {
  coerceScalar,
  entriesOf,
  fromLiteral,
  isList,
  isObject,
  isScalar,
  type Json,
  type ObjectValue,
  stringifyJson,
  type Value,
} from "../../runtime/values/index.js";

/** It puts values as a configuration holds them in the shape of a state. */
export function asState(attributes: Attributes, written: object): ObjectValue {
  const state = shaped({ kind: "object", attributes }, fromLiteral(written as Literal));
  return isObject(state) ? state : {};
}

function shaped(type: Type, json: Json): Value {
  if (json === null) return null;
  if (type.kind === "json") return typeof json === "string" ? json : stringifyJson(json);
  if (type.kind === "list") {
    const key = type.identity?.keys[0] ?? "";
    const keyed = entriesOf(json).map(([name, rest]) => ({ ...(rest as object), [key]: name }));
    return (isList(json) ? json : keyed).map((one) => shaped(type.element, one));
  }
  if (type.kind !== "object" && type.kind !== "map") {
    return (isScalar(json) ? coerceScalar({ kind: type.kind }, json) : undefined) ?? json;
  }
  // A state may hold an object as a collection of at most one.
  if (type.kind === "object" && isList(json) && json.length <= 1)
    return shaped(type, json[0] ?? null);
  if (!isObject(json)) return json;
  return mapRecord(json, (part, name) => {
    const inner = type.kind === "map" ? type.element : own(type.attributes, name)?.type;
    return inner ? shaped(inner, part) : part;
  });
}

/** The result is the text itself, or a list or a map that holds only the text. */
export function holding({ kind }: Type, text: string): string | string[] | { key: string } {
  return kind === "list" ? [text] : kind === "map" ? { key: text } : text;
}

/** Objects are merged, anything else is replaced, and null removes. */
export function merge(base: HclObject, over: HclObject): HclObject {
  return mapRecord({ ...base, ...over }, (value, name) => {
    const under = own(base, name);
    if (isHclObject(value) && isHclObject(under) && value !== under) return merge(under, value);
    return value ?? undefined;
  });
}

/**
 * The last part of an object's address gets a value that holds the suffix, whatever its name and
 * its depth. The result is empty if the server makes the key, or if no such value fits.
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
