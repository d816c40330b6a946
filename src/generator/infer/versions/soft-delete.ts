import type { InferredResource } from "../inferred-provider.js";
import { operationGuess } from "../resources/candidate.js";
import type { SpecContext } from "../resources/context.js";
import type { ResourceMapping } from "../resources/mapping.js";
import { attributeName } from "../schema/index.js";

/** An API that keeps every version tends to keep a deleted parent too, and to date its deletion. */
export function withSoftDelete(
  { reader }: SpecContext,
  { object }: ResourceMapping,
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
