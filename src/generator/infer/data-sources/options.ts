import { z } from "zod";
import { attributeOverride, word, pathOrNone } from "../schema/extensions.js";

export const constant = z.strictObject({ value: word });
export const constants = z.record(z.string(), word).optional();
/** A value is the argument's name, a constant, or false to leave the parameter out. */
export const parameters = z
  .record(z.string(), z.union([z.string(), z.literal(false), constant]))
  .optional();

const dataSourceOptions = z.strictObject({
  read: z
    .union([
      z.string(),
      z.strictObject({ operation: z.string().optional(), query: constants, headers: constants }),
    ])
    .optional(),
  list: z.boolean().optional(),
  findBy: z.union([z.array(z.string()).min(1), z.literal(false)]).optional(),
  envelope: pathOrNone.optional(),
  parameters,
  attributes: z.record(z.string(), attributeOverride).optional(),
});
export type DataSourceOptions = z.infer<typeof dataSourceOptions>;

export const dataSourceEntries = z.record(
  z.string(),
  z.union([z.literal(false), dataSourceOptions]),
);
export type DataSourceEntries = z.infer<typeof dataSourceEntries>;
