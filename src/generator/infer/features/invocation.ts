import type { Operation, ParameterSource } from "../../../definition/operation.js";
import { inferArguments } from "../data-sources/arguments.js";
import { enveloped } from "../data-sources/reply.js";
import type { InferredAttribute } from "../inferred-attribute.js";
import type { InferredInvocation } from "../inferred-provider.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { danglingWarnings } from "../resources/context.js";
import type { Unwrapped } from "../resources/envelope.js";
import { dotted } from "../resources/fields.js";
import { defaultRefusals } from "../resources/replies.js";
import { buildRequest } from "../resources/request.js";
import { child, entries, inferAttributes, type SchemaRef } from "../schema/index.js";
import type { FeatureContext, FeatureEntry } from "./context.js";
import type { InvocationOptions } from "./options.js";
import type { ChosenFeature } from "./select.js";

export type Invoked = ChosenFeature<InvocationOptions, SpecOperation>;

export interface BuiltInvocation {
  readonly block: InferredInvocation;
  readonly operation: Operation;
  /** The keys are the path's parameters, by their names in the spec. */
  readonly inPath: ReadonlyMap<string, ParameterSource>;
}

/** Each parameter and field of the request gets an argument. `reply` adds computed attributes. */
export function inferInvocation(
  scope: FeatureContext,
  choice: Invoked,
  reply?: Unwrapped,
): BuiltInvocation {
  const { name, origin, options = {}, ref } = choice;
  checkSendable(scope, choice, origin, options.mediaType);
  const { query, headers, fields, mediaType, idempotent, idempotencyKey } = options;
  const { reader } = scope.context;
  const body = enveloped(
    reader,
    origin.body?.schema,
    options.requestEnvelope,
    ref,
    "requestEnvelope",
  );
  const plain = buildRequest(origin, new Map(), {
    options: { query, headers, fields, mediaType, idempotent, idempotencyKey, ifMatch: false },
    requestEnvelope: body.path,
    envelope: reply?.path,
  });
  const { request, inPath, ...inputs } = inferArguments(
    scope.context,
    { name, read: origin, ref },
    {
      stated: options,
      resource: scope.ownerOf(origin)?.resource,
      idempotencyKey: plain.idempotencyKey,
    },
  );
  const taken = [...inputs.parameters, ...inputs.filters].map((each) => each.name);
  const description = options.description ?? origin.description;
  return {
    block: {
      kind: "request",
      name,
      ...(description !== undefined && { description }),
      ...(origin.deprecated && { deprecated: true }),
      ...inputs,
      attributes: attributesOf(scope, choice, body, reply?.schema, taken),
    },
    operation: { ...plain, ...request, ...defaultRefusals(scope.context, origin, reply?.path) },
    inPath,
  };
}

export function checkSendable(
  scope: FeatureContext,
  subject: FeatureEntry,
  { source, unwritableBody, dangling: [broken] }: SpecOperation,
  mediaType: string | undefined,
): void {
  if (broken) scope.refuse(subject, `$ref "${broken.target}" points at nothing`, "Correct it.");
  if (unwritableBody === undefined || mediaType !== undefined) return;
  const reason = `${source} takes ${unwritableBody}, not JSON or a form of text fields`;
  scope.refuse(subject, reason, "If the API takes JSON too, add that body with an overlay.");
}

function attributesOf(
  scope: FeatureContext,
  { name, ref, options }: Invoked,
  body: Unwrapped,
  read: SchemaRef | undefined,
  taken: readonly string[],
): readonly InferredAttribute[] {
  const { reader } = scope.context;
  const overrides = new Map(entries(child(ref, "attributes")));
  const prefix = dotted([...body.path, ""]);
  const omit = Object.keys(options?.fields ?? {})
    .filter((path) => path.startsWith(prefix))
    .map((path) => path.slice(prefix.length));
  if (!body.schema && !read && overrides.size === 0) return [];
  // As an update, since nothing here replaces anything.
  const found = inferAttributes(reader, { update: body.schema, read, overrides, taken, omit });
  scope.diagnostics.push(...found.diagnostics, ...danglingWarnings(reader, name, found.dangling));
  return found.attributes;
}
