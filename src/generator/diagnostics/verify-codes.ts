import { defineDiagnostic } from "./diagnostic.js";
import { someOf } from "./wording.js";

export const noEngine = defineDiagnostic<{ tried: readonly string[] }>(
  "no-engine",
  "error",
  ({ tried }) => ({
    message: `Could not run ${tried.join(" or ")}.`,
    remedy: "Put OpenTofu or Terraform, 1.11 or later, on PATH, or name it with --engine.",
  }),
);

export const providerUnusable = defineDiagnostic<{ reason: string }>(
  "provider-unusable",
  "error",
  ({ reason }) => ({
    message: `The provider does not start. ${reason}`,
    remedy: "Give its settings in its environment variables, or under provider in --values.",
  }),
);

const SAME_INPUT = "Run generate, or give the spec and overlays that the folder was made from.";

export const staleProvider = defineDiagnostic<{ paths: readonly string[] }>(
  "stale-provider",
  "warning",
  ({ paths }) => ({
    message: `The spec gives other code for ${someOf(paths, 3)}. The folder is tested as it is.`,
    remedy: SAME_INPUT,
  }),
);

export const unknownResources = defineDiagnostic<{ paths: readonly string[] }>(
  "unknown-resources",
  "error",
  ({ paths }) => ({ message: `The spec does not give ${someOf(paths, 3)}.`, remedy: SAME_INPUT }),
);
