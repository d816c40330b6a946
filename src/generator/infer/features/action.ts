import { sourceOf } from "../../../definition/operation.js";
import type { Task } from "../../../definition/waiting.js";
import type { InferredAttribute, InferredType } from "../inferred-attribute.js";
import type { InferredAction } from "../inferred-provider.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import type { Draft } from "../resources/draft.js";
import { taskModel, taskOf } from "../waiting/tasks.js";
import { hasVersions } from "./guess.js";
import { inferInvocation, type Invocation } from "./invocation.js";
import type { ActionOptions } from "./options.js";
import type { Scope } from "./scope.js";
import type { Choice } from "./select.js";

export function buildAction(scope: Scope, choice: Choice<ActionOptions>): InferredAction {
  const { name, origin } = choice;
  if (typeof origin !== "string") return requestAction(scope, { ...choice, origin });
  const resource = scope.resources.get(origin);
  if (resource && hasVersions(resource)) return { kind: "activation", name, resource: origin };
  const remedy = "Name a resource with x-versioned-parent, or give an operation.";
  return scope.refuse(choice, `"${origin}" has no versions to activate`, remedy);
}

function requestAction(scope: Scope, choice: Choice<ActionOptions, SpecOperation>): InferredAction {
  const { model, operation, inPath } = inferInvocation(scope, choice);
  const task = awaitedTask(scope, choice, inPath);
  const { timeout } = choice.options ?? {};
  return {
    ...model,
    attributes: configurable(model.attributes),
    invoke: { ...operation, ...(task !== undefined && { task }) },
    ...(timeout !== undefined && { timeout }),
    guesses: [
      ...model.guesses,
      ...(task && task.poll ? [`It is awaited at ${sourceOf(task.poll)}.`] : []),
    ],
  };
}

function awaitedTask(
  scope: Scope,
  { name, origin, options, ref }: Choice<ActionOptions, SpecOperation>,
  inPath: Invocation["inPath"],
): Task | false | undefined {
  const owner = scope.ownerOf(origin)?.plan;
  const draft: Draft = {
    name,
    item: origin.template,
    listed: false,
    read: owner?.draft.read ?? origin,
    writes: [],
    options: { task: options?.task },
    ref,
    guesses: [],
  };
  const found = taskOf(scope.context, draft, origin, owner?.object.read ?? new Map());
  const spelt = [...inPath].map(([parameter, source]): [string, string] => [
    parameter,
    typeof source === "string" ? `{${source}}` : encodeURIComponent(source.value),
  ]);
  return found && taskModel(scope.context, found, new Map(spelt));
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
  const keys = type.identity.keys.every((key) => has(element, key.split(".")))
    ? type.identity.keys
    : [];
  return { ...type, element, identity: { ...type.identity, keys } };
}

function has(type: InferredType, [name, ...rest]: readonly string[]): boolean {
  if (name === undefined) return true;
  const found = type.kind === "object" && type.attributes.find((each) => each.name === name);
  return found ? has(found.type, rest) : false;
}
