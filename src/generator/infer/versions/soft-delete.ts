import type { InferredResource } from "../inferred-provider.js";
import type { Context } from "../resources/context.js";
import { operationGuess } from "../resources/draft.js";
import type { Plan } from "../resources/plan.js";
import { attributeName } from "../schema/index.js";

/** An API that keeps every version tends to keep a deleted parent too, and to date its deletion. */
export function withSoftDelete(
  { reader }: Context,
  { object }: Plan,
  resource: InferredResource,
): InferredResource {
  const [field] =
    [...object.read].find(
      ([wire, schema]) =>
        /^deleted_(at|on)$/.test(attributeName(wire)) &&
        !object.written.has(wire) &&
        reader.flatten(schema).nullable,
    ) ?? [];
  if (field === undefined || resource.operations.gone) return resource;
  return {
    ...resource,
    operations: { ...resource.operations, gone: { when: { path: [field] } } },
    guesses: [
      ...resource.guesses,
      operationGuess("gone", `It is gone once "${field}" is not null.`),
    ],
  };
}
