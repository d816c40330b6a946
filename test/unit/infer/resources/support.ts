import { inferProvider } from "../../../../src/generator/infer/infer-provider.js";
import { crud, object, smallSpec, string, type Sketch } from "../../../support/small-spec.js";

export * from "../../../support/small-spec.js";

export const input = object({ name: string, color: string }, { required: ["name"] });
export const thing = object({ id: string, name: string, color: string });
export const things = crud("/things/{id}", input, thing);

export function without(operations: Record<string, Sketch>, ...lines: string[]) {
  return Object.fromEntries(Object.entries(operations).filter(([line]) => !lines.includes(line)));
}

export function infer(operations: Record<string, Sketch>, more?: object, edition?: 1) {
  const document = smallSpec(operations, more);
  const spec = { document, locate: () => ({ file: "api.yaml" }), files: [], diagnostics: [] };
  const { provider, explanations, diagnostics } = inferProvider(spec, edition && { edition });
  const names = Object.keys(provider.resources);
  const first = provider.resources[names[0]];
  const roles = (["create", "read", "update", "delete"] as const).flatMap((role) => {
    const request = first?.operations[role];
    if (!request) return [];
    const { source, method, path, ...rest } = request;
    return [[role, { line: `${method} ${path}`, ...rest }]];
  });
  return {
    provider,
    diagnostics,
    explanations,
    names,
    unused: Object.fromEntries(
      explanations.unusedOperations.map((it) => [it.operation, it.reason]),
    ),
    /** These four are of the first resource. */
    operations: first?.operations,
    requests: Object.fromEntries(roles),
    guesses: explanations.resources[names[0]]?.guesses,
    attributes: Object.fromEntries(
      Object.entries(first?.attributes ?? {}).map(([name, { mode, type, ...options }]) => [
        name,
        { mode, kind: type.kind, ...options },
      ]),
    ),
  };
}
