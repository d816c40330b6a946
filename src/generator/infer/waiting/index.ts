import type { Path } from "../../../definition/json.js";
import type { Operation, Operations, ParameterSource } from "../../../definition/operation.js";
import { DiagnosticError } from "../../diagnostics/diagnostic.js";
import { invalidExtension } from "../../diagnostics/schema-codes.js";
import type { InferredAttribute } from "../inferred-attribute.js";
import type { InferredResource } from "../inferred-provider.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import type { Context } from "../resources/context.js";
import { optionPlace } from "../resources/draft.js";
import { dotted } from "../resources/fields.js";
import { statedField } from "../resources/object-fields.js";
import type { Plan } from "../resources/plan.js";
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

  const withTask = (model: Operation, write: SpecOperation | undefined): Operation => {
    const found = write && taskOf(context, draft, write, object.read);
    if (!write || found === undefined) return model;
    if (found && found.poll) guesses.push(`${write.source} is awaited at ${found.poll.source}.`);
    const task = found && taskModel(context, found, pathSources(sources, write));
    return { ...model, task };
  };
  const { create, update, delete: deletion, writes } = resource.operations;
  const awaitedWrites = Object.entries(writes ?? {}).map(([name, write]) => {
    const spec = draft.writes.find(({ operation }) => operation.source === write.operation.source);
    return [name, { ...write, operation: withTask(write.operation, spec?.operation) }] as const;
  });
  const operations: Operations = {
    ...resource.operations,
    ...(create && { create: withTask(create, draft.create) }),
    ...(update && { update: withTask(update, draft.update) }),
    ...(deletion && { delete: withTask(deletion, draft.delete) }),
    ...(writes && { writes: Object.fromEntries(awaitedWrites) }),
    ...readinessOf(context, plan, resource, guesses),
  };
  const { timeouts } = draft.options;
  return { ...resource, ...(timeouts && { timeouts }), operations, guesses };
}

/** Each parameter of a write's path, as its request spells it. */
function pathSources(
  sources: ReadonlyMap<Slot, ParameterSource>,
  write: SpecOperation,
): Map<string, string> {
  const spelt = [...sources].flatMap(([{ parameter, uses }, source]): [string, string][] => {
    const name = uses.get(write);
    if (name === undefined || parameter.in !== "path") return [];
    return [[name, typeof source === "string" ? `{${source}}` : encodeURIComponent(source.value)]];
  });
  return new Map(spelt);
}

function readinessOf(
  context: Context,
  plan: Plan,
  { attributes, operations }: InferredResource,
  guesses: string[],
): Pick<Operations, "ready" | "gone"> {
  const { draft, object } = plan;
  const stated = draft.options.ready;
  if (stated === false) return {};
  if (stated) {
    const attributeFor = (key: string, text: string): string => {
      const name = nameAt(attributes, statedField(context, draft, object, text, ["ready", key]));
      if (name !== undefined) return name;
      const problem = `"${text}" is no attribute of the resource`;
      const place = optionPlace(context, draft, "ready", key);
      throw new DiagnosticError([invalidExtension({ key, problem }, place)]);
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
  guesses.push(
    `A write is awaited while "${dotted(path)}" is one of ${values.pending.join(", ")}.`,
  );
  const marksGone = deleted.length > 0 && !operations.gone?.when;
  if (marksGone) guesses.push(`It is gone once "${dotted(path)}" is ${deleted.join(" or ")}.`);
  return {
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
