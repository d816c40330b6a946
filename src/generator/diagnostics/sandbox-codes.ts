import { defineDiagnostic } from "./diagnostic.js";

export const badValuesFile = defineDiagnostic<{ problem: string; remedy: string }>(
  "bad-values-file",
  "error",
  ({ problem, remedy }) => ({ message: problem, remedy }),
);
