import { z } from "zod";
import { attributeOverride } from "../schema/extensions.js";

const text = z.union([z.string(), z.number(), z.boolean()]);

const dataSourceOptions = z.strictObject({
  read: z
    .union([
      z.string(),
      z.strictObject({
        operation: z.string().optional(),
        query: z.record(z.string(), text).optional(),
        headers: z.record(z.string(), text).optional(),
      }),
    ])
    .optional(),
  list: z.boolean().optional(),
  envelope: z.union([z.string(), z.literal(false)]).optional(),
  /** A parameter's name as an argument, a constant for it, or false to leave a filter out. */
  parameters: z
    .record(z.string(), z.union([z.string(), z.literal(false), z.strictObject({ value: text })]))
    .optional(),
  attributes: z.record(z.string(), attributeOverride).optional(),
});
export type DataSourceOptions = z.infer<typeof dataSourceOptions>;

/** The root `x-terraform.dataSources`. */
export const dataSourceEntries = z.record(
  z.string(),
  z.union([z.literal(false), dataSourceOptions]),
);
export type DataSourceEntries = z.infer<typeof dataSourceEntries>;
