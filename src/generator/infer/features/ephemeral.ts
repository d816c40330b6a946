import { enveloped } from "../data-sources/reply.js";
import type { InferredEphemeral } from "../inferred-provider.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import type { Unwrapped } from "../resources/envelope.js";
import { dotted, fieldsOf, isUndescribed, parseWirePath, schemaAt } from "../resources/fields.js";
import { child, nothingAt, type SchemaRef } from "../schema/index.js";
import type { FeatureContext } from "./context.js";
import { inferFollowUp } from "./follow-up.js";
import { replyObject } from "./guess.js";
import { inferInvocation } from "./invocation.js";
import type { EphemeralOptions } from "./options.js";
import type { ChosenFeature } from "./select.js";

type Opened = ChosenFeature<EphemeralOptions, SpecOperation>;

export function buildEphemeral(
  scope: FeatureContext,
  chosen: ChosenFeature<EphemeralOptions>,
): InferredEphemeral {
  const { name, origin } = chosen;
  if (typeof origin === "string") return { kind: "lookup", name, resource: origin };
  const choice = { ...chosen, origin };
  const { renew, renewEvery, close, envelope } = choice.options ?? {};
  if ((renew === undefined) !== (renewEvery === undefined)) {
    scope.refuse(choice, "renew and renewEvery go together", "Give both, or neither.");
  }
  const reply = resultOf(scope, choice);
  const opening = inferInvocation(scope, choice, reply);
  const { block, operation } = opening;
  const entry = (key: string): Opened => ({ ...choice, ref: child(choice.ref, key) });
  const text = `The object is at "${dotted(reply.path)}" in the reply.`;
  const isGuessed = envelope === undefined && reply.path.length > 0;
  return {
    ...block,
    open: operation,
    ...(renew && { renew: inferFollowUp(scope, entry("renew"), renew, opening), renewEvery }),
    ...(close && { close: inferFollowUp(scope, entry("close"), close, opening) }),
    guesses: [...block.guesses, ...(isGuessed ? [{ about: ["open"], text }] : [])],
  };
}

function resultOf(scope: FeatureContext, choice: Opened): Unwrapped {
  const { reader } = scope.context;
  const { origin, ref, options: { envelope } = {} } = choice;
  const { source, reply, body } = origin;
  const remedy = "Describe its JSON reply with an overlay.";
  if (!reply) scope.refuse(choice, `the spec gives ${source} no JSON reply`, remedy);
  const { path, schema } =
    envelope === undefined
      ? withDefaultEnvelope(scope, reply.schema, replyObject(scope, origin))
      : enveloped(reader, reply.schema, envelope, ref, "envelope");
  const hasFields = (each: SchemaRef | undefined): boolean => fieldsOf(reader, each).size > 0;
  if (body?.schema && !(hasFields(body.schema) && hasFields(schema))) {
    const part = hasFields(schema) ? "request" : "reply";
    const what = isUndescribed(reader, part === "reply" ? schema : body.schema)
      ? "is not described"
      : "is no object with named fields";
    scope.refuse(choice, `the ${part} of ${source} ${what}`, "Give its fields with an overlay.");
  }
  return { path, schema: schema ?? nothingAt(origin) };
}

/** Where the spec shows no envelope, it describes the object itself. */
function withDefaultEnvelope(
  { context }: FeatureContext,
  body: SchemaRef | undefined,
  guess: Unwrapped,
): Unwrapped {
  const { envelope } = context.defaults.options;
  if (!envelope) return guess;
  const path = parseWirePath(envelope);
  return { path, schema: schemaAt(context.reader, body, path) ?? body };
}
