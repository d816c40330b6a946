import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { unusedLongInteger } from "../diagnostics/load-codes.js";
import { isLongInteger, isObject, type RawObject } from "./pointer.js";
import type { SpecNode } from "./spec-node.js";

/** Older keywords are rewritten as 3.1 has them. Specs mix dialects, so every spec gets this. */
export function upgradeSchema(node: SpecNode): void {
  const schema = node.value as RawObject;
  if (schema.type === "file") Object.assign(schema, { type: "string", format: "binary" });
  if (typeof schema.discriminator === "string") {
    schema.discriminator = { propertyName: schema.discriminator };
  }
  upgradeBound(node, "exclusiveMinimum", "minimum");
  upgradeBound(node, "exclusiveMaximum", "maximum");
  // In YAML, an unquoted `null` in a list of types is not a string.
  if (Array.isArray(schema.type)) schema.type = schema.type.map((type: unknown) => type ?? "null");
  if (schema.nullable !== undefined || schema["x-nullable"] !== undefined) upgradeNullable(node);
  if (schema.enum !== undefined || schema.default !== undefined || schema.const !== undefined) {
    restoreText(node);
  }
}

/** Of a number's keywords, only the bounds take an integer that a double cannot hold. */
export function unusedLongIntegers(node: SpecNode): Diagnostic[] {
  const schema = node.value as RawObject;
  if ((schema.default ?? schema.enum ?? schema.const) === undefined) return [];
  if (![schema.type].flat().some((type) => type === "integer" || type === "number")) return [];
  return ["default", "enum", "const"]
    .filter((keyword) => [schema[keyword]].flat().some(isLongInteger))
    .map((keyword) => unusedLongInteger({ keyword }, { location: node.child(keyword).location() }));
}

function upgradeBound(node: SpecNode, exclusive: string, inclusive: string): void {
  const schema = node.value as RawObject;
  if (typeof schema[exclusive] !== "boolean") return;
  if (schema[exclusive] && schema[inclusive] !== undefined) {
    node.put(exclusive, node.child(inclusive));
    node.removeKeys([inclusive]);
  } else {
    node.removeKeys([exclusive]);
  }
}

function upgradeNullable(node: SpecNode): void {
  const schema = node.value as RawObject;
  const flag = node.child(schema.nullable === undefined ? "x-nullable" : "nullable");
  node.removeKeys(["nullable"]);
  if (flag.value !== true) return;
  if (schema.type === undefined) node.put("nullable", flag);
  else schema.type = [...new Set([schema.type, "null"].flat())];
}

/** Where only a string will do, an unquoted `1.10` or `true` is meant as that text. */
function restoreText(node: SpecNode): void {
  const types = [(node.value as RawObject).type].flat().filter((type) => type !== "null");
  if (types.length !== 1 || types[0] !== "string") return;
  const choices = node.child("enum");
  const scalars = isObject(choices.value) ? [] : choices.children();
  for (const scalar of [node.child("default"), node.child("const"), ...scalars]) asText(scalar);
}

export function asText(node: SpecNode): void {
  if (node.parent && (typeof node.value === "number" || typeof node.value === "boolean")) {
    (node.parent.value as RawObject)[node.key] = node.text();
  }
}
