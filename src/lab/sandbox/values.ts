import { addressOf } from "../../definition/address.js";
import { attributeAt, isWritable, type NamedAttribute } from "../../definition/attribute-facts.js";
import type { Attributes, StringType, Type } from "../../definition/attribute.js";
import type { Literal, Path } from "../../definition/json.js";
import type { ResourceDefinition } from "../../definition/provider.js";
import { mapRecord, own } from "../../definition/records.js";
import { isHclObject } from "../../generator/samples/hcl.js";
import { type HclObject, sampleValue } from "../../generator/samples/index.js";
import type { SampleOptions } from "../../generator/samples/sample.js";
import {
  brokenConstraint,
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
import { withValue } from "./fields.js";

/** This function puts values as a configuration holds them in the shape of a state. */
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

/** Objects are merged, and anything else is replaced. A null removes, unless it is to stay. */
export function merge(base: HclObject, over: HclObject, keepsNulls = false): HclObject {
  return mapRecord({ ...base, ...over }, (value, name) => {
    const under = own(base, name);
    const isBoth = isHclObject(value) && isHclObject(under) && value !== under;
    return isBoth ? merge(under, value, keepsNulls) : keepsNulls ? value : (value ?? undefined);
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
  return withValue({}, path, unique);
}

export function without(object: ObjectValue, [name, ...rest]: Path): ObjectValue {
  return mapRecord(object, (part, key) => {
    if (key !== name) return part;
    return rest.length === 0 ? undefined : isObject(part) ? without(part, rest) : part;
  });
}

/** The sample has the shape that a state gives the attribute. */
export function sampleState([name, attribute]: NamedAttribute, options: SampleOptions): Value {
  const sample = sampleValue(attribute.type, name, options);
  return shaped(attribute.type, fromLiteral(sample as Literal));
}

export function fitsText(type: StringType, text: string): boolean {
  return brokenConstraint({ ...type, normalize: undefined }, text, undefined) === undefined;
}
