import { z } from "zod";
import { pathOrNone, word } from "../schema/extensions.js";
import { taskOption } from "../waiting/options.js";

const longForm = z.strictObject({
  operation: z.string().optional(),
  parameters: z.record(z.string(), word).optional(),
  query: z.record(z.string(), word).optional(),
  headers: z.record(z.string(), word).optional(),
  fields: z.record(z.string(), z.json()).optional(),
  envelope: pathOrNone.optional(),
  returns: z.string().optional(),
  task: taskOption,
  retry: z.strictObject({ statuses: z.array(z.int().min(400).max(599)) }).optional(),
});
const liveForm = longForm.extend({ children: z.boolean().optional() });
export type LongForm = z.infer<typeof liveForm>;

const operation = z.union([z.string(), longForm]).optional();
const operationOrNone = z.union([z.string(), z.literal(false), longForm]).optional();

const statusWords = z.strictObject({ field: z.string(), values: z.array(word).min(1) });
const flag = z.union([z.string(), statusWords]).optional();

const environment = z.strictObject({
  activate: operation,
  deactivate: operationOrNone,
  fields: z.strictObject({ active: flag, pending: flag }).optional(),
});

const parentOptions = z.strictObject({
  name: z
    .string()
    .regex(/^[a-z][a-z0-9_]*$/, "use lower-case letters, digits and underscores")
    .optional(),
  layout: z.enum(["nested", "flat"]).optional(),
  version: z
    .union([z.string(), z.strictObject({ below: z.string(), in: z.array(z.string()).min(1) })])
    .optional(),
  list: operationOrNone,
  live: z.union([z.string(), liveForm]).optional(),
  update: operationOrNone,
  clone: operation,
  validate: operationOrNone,
  valid: z.record(z.string(), z.json()).optional(),
  seal: operation,
  activate: operation,
  deactivate: operationOrNone,
  discard: operationOrNone,
  fields: z
    .strictObject({
      number: z.string().optional(),
      active: flag,
      pending: flag,
      locked: z.union([z.string(), z.literal(false), statusWords]).optional(),
      marker: z.union([z.string(), z.literal(false)]).optional(),
    })
    .optional(),
  environments: z
    .union([z.array(z.string()).min(1), z.record(z.string(), environment.nullable())])
    .optional(),
  kinds: z.array(z.string()).min(1).optional(),
  order: z.array(z.string()).optional(),
  references: z.record(z.string(), z.string()).optional(),
});
export type ParentOptions = z.infer<typeof parentOptions>;

export const versionedParent = z.union([z.boolean(), z.string(), parentOptions]);
