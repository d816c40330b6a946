import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { unusedLongInteger } from "../diagnostics/load-codes.js";
import { isLongInteger, isObject, type JsonObject } from "./pointer.js";
import { child, children, locationOf, put, removeKeys, type Site, textOf } from "./site.js";

/** Rewrites one schema's older keywords as 3.1 has them. Specs mix dialects, so any spec gets this. */
export function upgradeSchema(site: Site): void {
  const schema = site.value as JsonObject;
  if (schema.type === "file") Object.assign(schema, { type: "string", format: "binary" });
  if (typeof schema.discriminator === "string") {
    schema.discriminator = { propertyName: schema.discriminator };
  }
  upgradeBound(site, "exclusiveMinimum", "minimum");
  upgradeBound(site, "exclusiveMaximum", "maximum");
  // In YAML, an unquoted `null` in a list of types is not a string.
  if (Array.isArray(schema.type)) schema.type = schema.type.map((type: unknown) => type ?? "null");
  if (schema.nullable !== undefined || schema["x-nullable"] !== undefined) upgradeNullable(site);
  if (schema.enum !== undefined || schema.default !== undefined || schema.const !== undefined) {
    restoreText(site);
  }
}

/** Of a number's keywords, only the bounds take an integer that a double cannot hold. */
export function unusedLongIntegers(site: Site): Diagnostic[] {
  const schema = site.value as JsonObject;
  if ((schema.default ?? schema.enum ?? schema.const) === undefined) return [];
  if (![schema.type].flat().some((type) => type === "integer" || type === "number")) return [];
  return ["default", "enum", "const"]
    .filter((keyword) => [schema[keyword]].flat().some(isLongInteger))
    .map((keyword) =>
      unusedLongInteger({ keyword }, { location: locationOf(child(site, keyword)) }),
    );
}

function upgradeBound(site: Site, exclusive: string, inclusive: string): void {
  const schema = site.value as JsonObject;
  if (typeof schema[exclusive] !== "boolean") return;
  if (schema[exclusive] && schema[inclusive] !== undefined) {
    put(site, exclusive, child(site, inclusive));
    removeKeys(site, [inclusive]);
  } else {
    removeKeys(site, [exclusive]);
  }
}

function upgradeNullable(site: Site): void {
  const schema = site.value as JsonObject;
  const flag = child(site, schema.nullable === undefined ? "x-nullable" : "nullable");
  removeKeys(site, ["nullable"]);
  if (flag.value !== true) return;
  if (schema.type === undefined) put(site, "nullable", flag);
  else schema.type = [...new Set([schema.type, "null"].flat())];
}

/** Where only a string will do, an unquoted `1.10` or `true` is meant as that text. */
function restoreText(site: Site): void {
  const types = [(site.value as JsonObject).type].flat().filter((type) => type !== "null");
  if (types.length !== 1 || types[0] !== "string") return;
  const choices = child(site, "enum");
  const scalars = isObject(choices.value) ? [] : children(choices);
  for (const scalar of [child(site, "default"), child(site, "const"), ...scalars]) asText(scalar);
}

export function asText(site: Site): void {
  if (site.parent && (typeof site.value === "number" || typeof site.value === "boolean")) {
    (site.parent.value as JsonObject)[site.key] = textOf(site);
  }
}
