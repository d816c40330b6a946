import type { AttributeOptions } from "../../../definition/attribute.js";
import type { Literal } from "../../../definition/json.js";
import { MODIFICATION_TIME } from "../../../definition/words.js";
import { isObject } from "../../load/pointer.js";
import type { PropertySettings } from "./extensions.js";
import type { FlatSchema } from "./flat-schema.js";
import { attributeName, soundsVolatile } from "./names.js";
import type { SchemaReader } from "./schema-reader.js";
import { isSecret } from "./secrets.js";
import {
  ANYTHING,
  defined,
  hasInput,
  leadOf,
  schemasOf,
  typeKindOf,
  type BodySchemas,
  keywordText,
} from "./value-schemas.js";

export function describeValue(
  reader: SchemaReader,
  sides: BodySchemas,
  name: string,
  settings: PropertySettings,
): AttributeOptions {
  const lead = leadOf(sides);
  const writable = hasInput(sides);
  // An update is what clears a value.
  const clearing = sides.update && sides.update !== ANYTHING ? sides.update : lead;
  const secret = (): boolean => schemasOf(sides).some((schema) => isSecret(reader, name, schema));
  // A spec that marks nothing `readOnly` lets a modification time be written.
  const volatile = (): boolean =>
    writable
      ? MODIFICATION_TIME.test(name) && (reader.edition >= 2 || name !== "update_at")
      : typeKindOf(reader, lead) !== "bool" && soundsVolatile(name);
  return defined({
    description: settings.description ?? keywordText(sides, "description")?.trim(),
    renamedFrom: settings.renamedFrom ? [settings.renamedFrom].flat().map(formerName) : undefined,
    deprecated: lead.deprecated || undefined,
    sensitive: (settings.sensitive ?? secret()) || undefined,
    withheld: settings.withheld || undefined,
    default: writable
      ? (settings.serverDefault ?? defaultOf(lead, [clearing, ...schemasOf(sides)]))
      : undefined,
    nullable: (writable && clearing.nullable) || undefined,
    volatile: (settings.volatile ?? volatile()) || undefined,
  });
}

/** An attribute's name stays as it is, and a field's becomes the name that it had. */
function formerName(name: string): string {
  return /^[a-z_][a-z0-9_]*$/.test(name) ? name : attributeName(name);
}

/** A default that the attribute could not hold is a slip in the spec, and is not used. */
function defaultOf(lead: FlatSchema, schemas: readonly FlatSchema[]): Literal | undefined {
  return schemas
    .map(({ keywords }) => keywords.get("default"))
    .find((value): value is Literal => value !== undefined && value !== null && fits(lead, value));
}

function fits({ type, enum: listed }: FlatSchema, value: unknown): boolean {
  if (type === "array") return Array.isArray(value);
  if (type === "object") return isObject(value);
  if (listed && !listed.includes(value)) return false;
  if (type === "integer") return Number.isSafeInteger(value);
  return type === "number" ? Number.isFinite(value) : type === undefined || typeof value === type;
}
