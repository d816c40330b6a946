import type { Guess } from "../../../definition/explanations.js";
import type { Path } from "../../../definition/json.js";
import type { Operation, Operations, ParameterSource } from "../../../definition/operation.js";
import type { InferredAttribute } from "../inferred-attribute.js";
import type { InferredResource } from "../inferred-provider.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import type { Context } from "../resources/context.js";
import { invalidOption, operationGuess } from "../resources/draft.js";
import { dotted } from "../resources/fields.js";
import { statedField } from "../resources/object-fields.js";
import type { Plan } from "../resources/plan.js";
import { sourcesIn } from "../resources/request.js";
import type { Slot } from "../resources/slots.js";
import { guessReadiness } from "./readiness.js";
import { taskModel, taskOf } from "./tasks.js";

/** Adds to a resource how to wait for its writes. */
export function withWaiting(
  context: Context,
  plan: Plan,
  sources: ReadonlyMap<Slot, ParameterSource>,
  resource: InferredResource,
): InferredResource {
  const { draft, object } = plan;
  const guesses = [...resource.guesses];

  const withTask = (
    model: Operation,
    write: SpecOperation | undefined,
    ...at: string[]
  ): Operation => {
    const found = write && taskOf(context, draft, write, object.read);
    if (!write || found === undefined) return model;
    if (found && found.poll) {
      const text = `${write.source} is awaited at ${found.poll.source}.`;
      guesses.push({ about: ["operations", ...at], text });
    }
    const task = found && taskModel(context, found, new Map(sourcesIn(sources, write, "path")));
    return { ...model, task };
  };
  const { create, update, delete: deletion, writes } = resource.operations;
  const awaitedWrites = Object.entries(writes ?? {}).map(([name, write]) => {
    const spec = draft.writes.find(({ operation }) => operation.source === write.operation.source);
    return [
      name,
      { ...write, operation: withTask(write.operation, spec?.operation, "writes", name) },
    ] as const;
  });
  const { guesses: ofStatus = [], ...readiness } = readinessOf(context, plan, resource);
  const operations: Operations = {
    ...resource.operations,
    ...(create && { create: withTask(create, draft.create, "create") }),
    ...(update && { update: withTask(update, draft.update, "update") }),
    ...(deletion && { delete: withTask(deletion, draft.delete, "delete") }),
    ...(writes && { writes: Object.fromEntries(awaitedWrites) }),
    ...readiness,
  };
  const { timeouts } = draft.options;
  return {
    ...resource,
    ...(timeouts && { timeouts }),
    operations,
    guesses: [...guesses, ...ofStatus],
  };
}

function readinessOf(
  context: Context,
  plan: Plan,
  { attributes, operations }: InferredResource,
): Pick<Operations, "ready" | "gone"> & { guesses?: Guess[] } {
  const { draft, object } = plan;
  const stated = draft.options.ready;
  if (stated === false) return {};
  if (stated) {
    const attributeFor = (key: string, text: string): string => {
      const name = nameAt(attributes, statedField(context, draft, object, text, ["ready", key]));
      if (name !== undefined) return name;
      const problem = `"${text}" is no attribute of the resource`;
      throw invalidOption(context, draft, problem, "ready", key);
    };
    const status = attributeFor("status", stated.status);
    const { message } = stated;
    return {
      ready: { ...stated, status, ...(message && { message: attributeFor("message", message) }) },
    };
  }
  const guess = guessReadiness(context, plan);
  const status = guess && nameAt(attributes, guess.path);
  if (!guess || status === undefined) return {};
  const { path, deleted, ...values } = guess;
  const awaited = `A write is awaited while "${dotted(path)}" is one of ${values.pending.join(", ")}.`;
  const gone = `It is gone once "${dotted(path)}" is ${deleted.join(" or ")}.`;
  const marksGone = deleted.length > 0 && !operations.gone?.when;
  return {
    guesses: [
      operationGuess("ready", awaited),
      ...(marksGone ? [operationGuess("gone", gone)] : []),
    ],
    ready: { status, ...values },
    ...(marksGone && { gone: { ...operations.gone, when: { path, values: deleted } } }),
  };
}

/** The dotted name of the attribute that a reply fills from a wire path. */
export function nameAt(attributes: readonly InferredAttribute[], path: Path): string | undefined {
  for (const { name, type, options } of attributes) {
    const wire = options.readFrom ?? options.wirePath ?? [options.wire ?? name];
    if (!wire.every((step, at) => step === path[at])) continue;
    if (wire.length === path.length) return name;
    const inner =
      type.kind === "object" ? nameAt(type.attributes, path.slice(wire.length)) : undefined;
    if (inner !== undefined) return `${name}.${inner}`;
  }
  return undefined;
}
