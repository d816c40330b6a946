import { z } from "zod";

export const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const headerName = z.string().regex(HEADER_NAME, "write the name of one header");

const placement = {
  header: headerName.optional(),
  query: z.string().min(1).optional(),
  cookie: z.string().min(1).optional(),
  prefix: z.string().optional(),
};
export type PlacementOptions = z.infer<z.ZodObject<typeof placement>>;

const places = ({ header, query, cookie }: PlacementOptions): number =>
  [header, query, cookie].filter(Boolean).length;

const auth = z
  .strictObject({
    ...placement,
    keys: z
      .record(
        z.string(),
        z
          .strictObject(placement)
          .refine((key) => places(key) === 1, "give one of header, query and cookie"),
      )
      .optional(),
    digest: z.boolean().optional(),
    oauth: z
      .strictObject({
        tokenUrl: z.string().min(1).optional(),
        scopes: z.array(z.string()).optional(),
        parameters: z.record(z.string(), z.string()).optional(),
      })
      .optional(),
  })
  .refine((token) => places(token) < 2, "give only one of header, query and cookie");
export type AuthOptions = z.infer<typeof auth>;

export const accessOptions = {
  auth: auth.optional(),
  idempotencyKey: headerName.optional(),
  requestsPerSecond: z.number().positive().optional(),
};
export type AccessOptions = z.infer<z.ZodObject<typeof accessOptions>>;

export const repeatOptions = {
  idempotent: z.boolean().optional(),
  idempotencyKey: z.union([headerName, z.literal(false)]).optional(),
  ifMatch: z.boolean().optional(),
};
export type RepeatOptions = z.infer<z.ZodObject<typeof repeatOptions>>;
