import { inferProvider } from "../../../../src/generator/infer/infer-provider.js";
import { crud, object, smallSpec, string, type Sketch } from "../../../support/small-spec.js";

export * from "../../../support/small-spec.js";

export const input = object({ name: string, color: string }, { required: ["name"] });
export const thing = object({ id: string, name: string, color: string });
export const things = crud("/things/{id}", input, thing);

export function without(operations: Record<string, Sketch>, ...lines: string[]) {
  return Object.fromEntries(Object.entries(operations).filter(([line]) => !lines.includes(line)));
}

export function infer(operations: Record<string, Sketch>, more?: object) {
  const document = smallSpec(operations, more);
  const spec = { document, locate: () => ({ file: "api.yaml" }), files: [], diagnostics: [] };
  const { provider, diagnostics } = inferProvider(spec);
  const [first] = provider.resources;
  const roles = (["create", "read", "update", "delete"] as const).flatMap((role) => {
    const request = first?.operations[role]?.request;
    if (!request) return [];
    const { method, path, ...rest } = request;
    return [[role, { line: `${method} ${path}`, ...rest }]];
  });
  return {
    provider,
    diagnostics,
    names: provider.resources.map(({ name }) => name),
    unused: Object.fromEntries(provider.unusedOperations.map((it) => [it.operation, it.reason])),
    /** These three are of the first resource. */
    requests: Object.fromEntries(roles),
    guesses: first?.guesses,
    attributes: Object.fromEntries(
      (first?.attributes ?? []).map(({ name, mode, type, options }) => [
        name,
        { mode, kind: type.kind, ...options },
      ]),
    ),
  };
}
