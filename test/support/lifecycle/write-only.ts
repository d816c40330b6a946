// Gives the secrets of a random schema their write-only form, and configurations that use it.
import type { Attribute, Attributes, Type } from "../../../src/definition/attribute.js";
import { Decimal } from "../../../src/runtime/values/decimal.js";
import * as v from "../../../src/runtime/values/value.js";
import { UNKNOWN, type Value } from "../../../src/runtime/values/value.js";
import { memberType } from "../engine-rules.js";
import { SCALARS } from "./schemas.js";

export function withSecretForms(attributes: Attributes): Attributes {
  const entries = Object.entries(attributes).flatMap(([name, field]): [string, Attribute][] => {
    if (!field.sensitive) return [[name, { ...field, type: below(field.type) }]];
    const { type, forceNew = false } = field;
    const common = { mode: "optional", wire: false, returned: false } as const;
    return [
      [name, field],
      [`${name}_wo`, { ...common, type, writeOnly: true, insteadOf: name }],
      [`${name}_wo_version`, { ...common, type: SCALARS.count, versionOf: name, forceNew }],
    ];
  });
  return Object.fromEntries(entries);
}

function below(type: Type): Type {
  if (type.kind === "object") return { ...type, attributes: withSecretForms(type.attributes) };
  if (type.kind === "list" && type.identity?.as === "set") return type;
  return "element" in type ? { ...type, element: below(type.element) } : type;
}

/** With `writeOnly`, each secret moves to its other form, under a version of its own. */
export function inSecretForm(type: Type, value: Value, writeOnly: boolean): Value {
  if (type.kind === "list" && v.isList(value)) {
    return value.map((one) => inSecretForm(type.element, one, writeOnly));
  }
  if (!v.isObject(value)) return value;
  const entries = Object.entries(value).flatMap(([key, one]): [string, Value][] => {
    const hasForm = type.kind === "object" && `${key}_wo` in type.attributes;
    if (!hasForm) return [[key, inSecretForm(memberType(type, key), one, writeOnly)]];
    const secret = writeOnly ? one : null;
    const version = typeof secret === "string" ? versionFor(secret) : secret && UNKNOWN;
    return [
      [key, writeOnly ? null : one],
      [`${key}_wo`, secret],
      [`${key}_wo_version`, version],
    ];
  });
  return Object.fromEntries(entries);
}

const versionFor = (secret: string) => Decimal.from(Buffer.from(secret).readUIntBE(0, 3));
