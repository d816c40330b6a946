import { sourceOf } from "../../../definition/operation.js";
import type { Task } from "../../../definition/waiting.js";
import { attributeAt } from "../attribute-edits.js";
import type { InferredAttribute, InferredType } from "../inferred-attribute.js";
import type { InferredAction } from "../inferred-provider.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { finishTask, taskOf } from "../waiting/tasks.js";
import type { FeatureContext } from "./context.js";
import { hasVersions } from "./guess.js";
import { inferInvocation, type BuiltInvocation } from "./invocation.js";
import type { ActionOptions } from "./options.js";
import type { ChosenFeature } from "./select.js";

export function buildAction(
  scope: FeatureContext,
  choice: ChosenFeature<ActionOptions>,
): InferredAction {
  const { name, origin } = choice;
  if (typeof origin !== "string") return requestAction(scope, { ...choice, origin });
  const resource = scope.resources.get(origin);
  if (resource && hasVersions(resource)) return { kind: "activation", name, resource: origin };
  const remedy = "Name a resource with x-versioned-parent, or give an operation.";
  return scope.refuse(choice, `"${origin}" has no versions to activate`, remedy);
}

function requestAction(
  scope: FeatureContext,
  choice: ChosenFeature<ActionOptions, SpecOperation>,
): InferredAction {
  const { block, operation, inPath } = inferInvocation(scope, choice);
  const task = awaitedTask(scope, choice, inPath);
  const poll = task && task.poll;
  const guesses = poll ? [{ about: ["invoke"], text: `It is awaited at ${sourceOf(poll)}.` }] : [];
  const { timeout } = choice.options ?? {};
  return {
    ...block,
    attributes: configurable(block.attributes),
    invoke: { ...operation, ...(task !== undefined && { task }) },
    ...(timeout !== undefined && { timeout }),
    guesses: [...block.guesses, ...guesses],
  };
}

function awaitedTask(
  scope: FeatureContext,
  { origin, options, ref }: ChosenFeature<ActionOptions, SpecOperation>,
  inPath: BuiltInvocation["inPath"],
): Task | false | undefined {
  const owner = scope.ownerOf(origin)?.mapping;
  const subject = {
    item: origin.template,
    read: owner?.candidate.read,
    options: { task: options?.task },
    ref,
  };
  const found = taskOf(scope.context, subject, origin, owner?.object.read ?? new Map());
  return found && finishTask(scope.context, found, inPath);
}

/** An action has no result, so nothing in it is computed. */
function configurable(attributes: readonly InferredAttribute[]): InferredAttribute[] {
  return attributes
    .filter(({ mode }) => mode !== "computed")
    .map((attribute) => ({ ...attribute, type: configurableType(attribute.type) }));
}

function configurableType(type: InferredType): InferredType {
  if (type.kind === "object") return { ...type, attributes: configurable(type.attributes) };
  if (!("element" in type)) return type;
  const element = configurableType(type.element);
  if (type.kind === "map" || !type.identity) return { ...type, element };
  const { keys: stated } = type.identity;
  const fields = element.kind === "object" ? element.attributes : [];
  const keys = stated.every((key) => attributeAt(fields, key)) ? stated : [];
  return { ...type, element, identity: { ...type.identity, keys } };
}
