import { z } from "zod";
import { HEADER_NAME } from "../access/options.js";
import { terraformName } from "../schema/extensions.js";

// These keys give a provider the names and forms that its users already know.

const typeText = z
  .string()
  .regex(
    /^(string|number|bool|(list|set|map)\((string|number|bool)\))$/,
    "write string, number or bool, or a list, set or map of one, such as list(string)",
  );

const addedValue = z.strictObject({
  type: typeText,
  description: z.string().optional(),
  required: z.boolean().optional(),
  sensitive: z.boolean().optional(),
  ignore: z.boolean().optional(),
  unsupported: z.boolean().optional(),
});

/** With `attributes` in place of `type`, it is a block. */
const addedAttribute = addedValue.partial().extend({
  attributes: z.record(terraformName, addedValue).optional(),
  as: z.enum(["list", "set"]).optional(),
});
export type AddedAttribute = z.infer<typeof addedAttribute>;

const texts = <Text extends z.ZodType>(text: Text): z.ZodUnion<[Text, z.ZodArray<Text>]> =>
  z.union([text, z.array(text).min(1)]);

const setting = addedAttribute.extend({
  name: terraformName.optional(),
  env: texts(z.string().regex(/^\w+$/, "write the name of an environment variable")).optional(),
  suffix: z.string().min(1).optional(),
  header: z.string().regex(HEADER_NAME, "write the name of a header").optional(),
});

export const settingEntries = z.record(terraformName, setting);

export const interfaceOptions = {
  name: texts(terraformName).optional(),
  id: z.string().optional(),
  importId: texts(z.string()).optional(),
  addedAttributes: z.record(z.string(), addedAttribute).optional(),
};
