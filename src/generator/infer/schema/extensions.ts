import { z } from "zod";
import { PLAIN_RULES } from "../../../definition/rule.js";

export type LaterCheck = "attribute" | "identifyingKeys" | "normalize" | "property" | "write";

/** A marked value is checked where it is used. The JSON Schema checks it in place. */
export const checkedLater = z.registry<{ as: LaterCheck }>();

export function later<Schema extends z.ZodType>(as: LaterCheck, schema: Schema): Schema {
  checkedLater.add(schema, { as });
  return schema;
}

export function compiles(source: string, flags?: string): boolean {
  try {
    return Boolean(new RegExp(source, flags));
  } catch {
    return false;
  }
}

/** The value is a dotted path, or false for none. */
export const pathOrNone = z.union([z.string(), z.literal(false)]);

export const pattern = z
  .string()
  .min(1)
  .refine((source) => compiles(source), "write an ECMAScript regular expression");

export const terraformName = z
  .string()
  .regex(/^(?!__proto__$)[a-z_][a-z0-9_]*$/, "use lower-case letters, digits and underscores");

const fieldNames = z.array(z.string()).min(1);

export const propertySettings = z.strictObject({
  name: terraformName.optional(),
  renamedFrom: z.union([z.string(), z.array(z.string())]).optional(),
  description: z.string().optional(),
  ignore: z.boolean().optional(),
  sensitive: z.boolean().optional(),
  computed: z.boolean().optional(),
  required: z.boolean().optional(),
  forceNew: z.boolean().optional(),
  constant: z.union([z.string(), z.number(), z.boolean()]).optional(),
  volatile: z.boolean().optional(),
  returned: z.literal(false).optional(),
  withheld: z.boolean().optional(),
  masked: z.boolean().optional(),
  identifies: z.boolean().optional(),
  lock: z.boolean().optional(),
  follows: z.array(z.string()).optional(),
  conflictsWith: fieldNames.optional(),
  requiredWith: fieldNames.optional(),
  exactlyOneOf: fieldNames.optional(),
  atLeastOneOf: fieldNames.optional(),
  extra: z.enum(["drift", "ignore"]).optional(),
  serverKeys: pattern.optional(),
  readFrom: z
    .union([
      z.string(),
      z.strictObject({ field: z.string(), encoding: z.literal("base64").optional() }),
    ])
    .optional(),
  updateAs: z.string().min(1).optional(),
  block: z.boolean().optional(),
  as: z.enum(["list", "set"]).optional(),
  type: z.enum(["string", "number", "bool"]).optional(),
  default: z.json().optional(),
  defaultFrom: z.string().optional(),
  serverDefault: z.json().optional(),
});
export type PropertySettings = z.infer<typeof propertySettings>;

/** In an entry of a resource's `attributes`, the two extensions are checked where they are used. */
export const attributeOverride = propertySettings.extend({
  lift: z.boolean().optional(),
  "x-identifying-keys": later("identifyingKeys", z.unknown()).optional(),
  "x-normalize": later("normalize", z.unknown()).optional(),
  "x-terraform": later("property", z.unknown()).optional(),
});

const keyNames = z.array(z.string());

export const identifyingKeys = z.union([
  keyNames,
  z.strictObject({
    keys: keyNames.optional(),
    as: z.enum(["list", "set", "map"]).optional(),
    extra: z.enum(["drift", "ignore"]).optional(),
  }),
]);

/** YAML reads an unquoted `0` or `true` as no string, and rules compare text. */
export const word = z.union([z.string(), z.number(), z.boolean()]);
const ruleName = z.enum([...PLAIN_RULES, "sha256"]);

/** The rules under `then` are checked in their turn. */
export const normalizeRule = z.union([
  ruleName,
  z.strictObject({ aliases: z.record(z.string(), word) }),
  z.strictObject({ replace: z.strictObject({ pattern: z.string(), with: word }) }),
  z.strictObject({ unset: word }),
  z.strictObject({
    when: z.record(z.string(), z.union([word, z.array(word).min(1)])),
    then: later("normalize", z.union([z.string(), z.array(z.unknown()), z.looseObject({})])),
  }),
  z.strictObject({
    custom: z.string().regex(/^.+#[A-Za-z_$][\w$]*$/, 'write it as "./file.ts#exportName"'),
  }),
]);
