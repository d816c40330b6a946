import { z } from "zod";
import { repeatOptions } from "../access/options.js";
import { constant, constants, parameters } from "../data-sources/options.js";
import { attributeOverride, pathOrNone } from "../schema/extensions.js";
import { duration, taskOption } from "../waiting/options.js";

const envelope = pathOrNone.optional();

const request = {
  operation: z.string().optional(),
  query: constants,
  headers: constants,
  fields: z.record(z.string(), z.json()).optional(),
  mediaType: z.string().optional(),
  idempotent: repeatOptions.idempotent,
  idempotencyKey: repeatOptions.idempotencyKey,
};

const invocationOptions = z.strictObject({
  ...request,
  description: z.string().optional(),
  requestEnvelope: envelope,
  parameters,
  attributes: z.record(z.string(), attributeOverride).optional(),
});
export type InvocationOptions = z.infer<typeof invocationOptions>;

const actionOptions = invocationOptions.extend({ task: taskOption, timeout: duration });
export type ActionOptions = z.infer<typeof actionOptions>;

const followUpOptions = z.strictObject({
  ...request,
  operation: z.string(),
  /** Each parameter or body field takes a field or parameter of the opening, or a constant. */
  parameters: z.record(z.string(), z.union([z.string(), constant])).optional(),
});
export type FollowUpOptions = z.infer<typeof followUpOptions>;
const followUp = z.union([z.string(), followUpOptions]).optional();

const ephemeralOptions = invocationOptions.extend({
  envelope,
  renew: followUp,
  renewEvery: duration,
  close: followUp,
});
export type EphemeralOptions = z.infer<typeof ephemeralOptions>;

/** An entry is false, an operation, the resource to make it from, or the long form. */
function entriesOf<Options>(options: z.ZodType<Options>): z.ZodType<StatedFeatures<Options>> {
  const ofResource = z.strictObject({ resource: z.string() });
  return z.record(z.string(), z.union([z.literal(false), z.string(), options, ofResource]));
}
export type StatedFeature<Options> = string | Options | { readonly resource: string };
export type StatedFeatures<Options> = Readonly<Record<string, StatedFeature<Options> | false>>;

export const featureOptions = {
  actions: entriesOf(actionOptions).optional(),
  ephemeralResources: entriesOf(ephemeralOptions).optional(),
  listResources: z.record(z.string(), z.union([z.literal(false), z.string()])).optional(),
};
export type FeatureOptions = z.infer<z.ZodObject<typeof featureOptions>>;
