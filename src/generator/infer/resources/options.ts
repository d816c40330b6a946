import { z } from "zod";
import { accessOptions, repeatOptions } from "../access/options.js";
import { dataSourceEntries } from "../data-sources/options.js";
import { featureOptions } from "../features/options.js";
import { interfaceOptions, settingEntries } from "../interface/options.js";
import { pagingEntries } from "../paging/options.js";
import { attributeOverride, later, pattern, pathOrNone, word } from "../schema/extensions.js";
import { taskOption, waitingOptions } from "../waiting/options.js";

// A feature adds its keys of the root `x-terraform` here, and reads them from `ResourceCandidate.options`.

const constants = z.record(z.string(), z.json());

const operationOptions = z.strictObject({
  ...repeatOptions,
  operation: z.string().optional(),
  task: taskOption,
  envelope: pathOrNone.optional(),
  requestEnvelope: pathOrNone.optional(),
  mediaType: z.string().optional(),
  query: z.record(z.string(), word).optional(),
  headers: z.record(z.string(), word).optional(),
  fields: constants.optional(),
  existing: z.union([z.int().min(200).max(299), z.literal(false)]).optional(),
  updateMask: z.union([z.string(), z.literal(false)]).optional(),
  wait: z.boolean().optional(),
});
export type OperationOptions = z.infer<typeof operationOptions>;

const operation = z.union([z.string(), operationOptions]);
const optionalOperation = z.union([z.string(), z.literal(false), operationOptions]);

const writeCall = z.strictObject({
  operation: z.string(),
  field: pathOrNone.optional(),
  parameter: z.string().optional(),
  each: z.boolean().optional(),
  fields: constants.optional(),
});
export type WriteCallOptions = z.infer<typeof writeCall>;

export const writeOptions = writeCall.extend({
  opposite: z.union([z.string(), writeCall]).optional(),
  afterCreate: z.boolean().optional(),
  upsert: constants.optional(),
  remove: constants.optional(),
});
export type WriteOptions = z.infer<typeof writeOptions>;

export const attributeEntry = attributeOverride.extend({
  write: later("write", z.unknown()).optional(),
  slashes: z.boolean().optional(),
});

const goneOption = z.strictObject({
  statuses: z.array(z.int().min(200).max(599)).optional(),
  empty: z.boolean().optional(),
  message: pattern.optional(),
  when: z.strictObject({ field: z.string(), values: z.array(word).min(1).optional() }).optional(),
});

const failureOption = z.union([
  z.literal(false),
  z.strictObject({
    field: z.string(),
    values: z.array(word).min(1).optional(),
    message: z.string().optional(),
  }),
]);

const typeName = z.string().regex(/^[a-z0-9][a-z0-9_-]*$/, "write a resource's name, such as team");

const resourceOptions = z.strictObject({
  ...waitingOptions,
  ...interfaceOptions,
  create: optionalOperation.optional(),
  read: operation.optional(),
  update: optionalOperation.optional(),
  delete: optionalOperation.optional(),
  envelope: pathOrNone.optional(),
  requestEnvelope: pathOrNone.optional(),
  parameters: z
    .record(z.string(), z.union([z.string(), z.strictObject({ value: word })]))
    .optional(),
  returns: z.record(z.string(), z.string()).optional(),
  fields: constants.optional(),
  find: z.array(z.string()).min(1).optional(),
  unique: z.array(z.string()).min(1).optional(),
  lookup: z.string().optional(),
  gone: goneOption.optional(),
  failure: failureOption.optional(),
  retry: z.strictObject({ statuses: z.array(z.int().min(400).max(599)) }).optional(),
  lock: z.string().optional(),
  adopt: z.boolean().optional(),
  positional: z.boolean().optional(),
  clear: z.literal("omit").optional(),
  forceNew: z.array(z.string()).optional(),
  schemaVersion: z.int().min(0).optional(),
  renamedFrom: z.union([typeName, z.array(typeName)]).optional(),
  defaultTags: z.literal(false).optional(),
  send: z.enum(["all", "changed"]).optional(),
  /** Each entry is checked with the schemas that it applies to. */
  attributes: z.record(z.string(), later("attribute", z.looseObject({}))).optional(),
});
export type ResourceOptions = z.infer<typeof resourceOptions>;

/** What names one resource's operations or fields cannot hold for all. */
const defaultOperation = operationOptions.omit({ operation: true }).optional();
const defaultOptions = resourceOptions
  .omit({
    read: true,
    returns: true,
    find: true,
    unique: true,
    lookup: true,
    schemaVersion: true,
    forceNew: true,
  })
  .omit({ renamedFrom: true, defaultTags: true })
  .omit({ name: true, id: true, importId: true, addedAttributes: true })
  .extend({
    create: defaultOperation,
    read: defaultOperation,
    update: defaultOperation,
    delete: defaultOperation,
  });
export type DefaultOptions = z.infer<typeof defaultOptions>;

export const rootOptions = z.strictObject({
  defaults: defaultOptions.optional(),
  ...accessOptions,
  ...featureOptions,
  settings: settingEntries.optional(),
  globals: z.array(z.string()).optional(),
  task: taskOption,
  resources: z.record(z.string(), z.union([z.literal(false), resourceOptions])).optional(),
  defaultTags: z.union([z.string(), z.array(z.string())]).optional(),
  dataSources: dataSourceEntries.optional(),
  paging: pagingEntries.optional(),
  /** False keeps only the resources and data sources that have an entry. */
  infer: z.boolean().optional(),
});
export type RootOptions = z.infer<typeof rootOptions>;

export type OperationRole = "create" | "read" | "update" | "delete";

export function optionsFor(options: ResourceOptions, role: OperationRole): OperationOptions {
  const given = options[role];
  return typeof given === "string" ? { operation: given } : given || {};
}

const ROLES = ["create", "read", "update", "delete"] as const;

export function withDefaults(own: ResourceOptions, defaults: DefaultOptions): ResourceOptions {
  const operations = ROLES.flatMap((role) =>
    defaults[role] && own[role] !== false
      ? [[role, { ...defaults[role], ...optionsFor(own, role) }] as const]
      : [],
  );
  const parameters = defaults.parameters && {
    parameters: { ...defaults.parameters, ...own.parameters },
  };
  return { ...defaults, ...own, ...parameters, ...Object.fromEntries(operations) };
}
