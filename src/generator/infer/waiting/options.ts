import { z } from "zod";
import { durationMs } from "../../../runtime/values/index.js";
import { word } from "../schema/extensions.js";

const values = z.array(word).min(1).optional();
const field = z.string().min(1).optional();

const task = z.strictObject({
  poll: z.string().optional(),
  id: field,
  header: field,
  link: field,
  status: field,
  done: values,
  failed: values,
  message: field,
  result: field,
});
export type TaskOptions = z.infer<typeof task>;

export const taskOption = z.union([z.literal(false), task]).optional();

const ready = z
  .strictObject({
    status: z.string(),
    where: z.record(z.string(), z.string()).optional(),
    done: values,
    pending: values,
    failed: values,
    message: field,
  })
  .refine(({ done, pending }) => done ?? pending, "give the values that mean done, or pending");

export const duration = z
  .string()
  .refine((text) => durationMs(text) !== undefined, "write a duration such as 30s or 1h30m")
  .optional();

export const waitingOptions = {
  task: taskOption,
  ready: z.union([z.literal(false), ready]).optional(),
  timeouts: z
    .strictObject({ create: duration, read: duration, update: duration, delete: duration })
    .optional(),
};
