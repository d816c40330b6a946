import { error, warning } from "./diagnostic.js";
import { asStated, someOf } from "./wording.js";

export const noEngine = error("no-engine", ({ tried }: { tried: readonly string[] }) => ({
  message: `Could not run ${tried.join(" or ")}.`,
  remedy: "Put OpenTofu or Terraform, 1.11 or later, on PATH, or name it with --engine.",
}));

export const providerUnusable = error("provider-unusable", ({ reason }: { reason: string }) => ({
  message: `The provider does not start. ${reason}`,
  remedy: "Give its settings in its environment variables, or under provider in --values.",
}));

const SAME_INPUT = "Run generate, or give the spec and overlays that the folder was made from.";

export const staleProvider = warning("stale-provider", (args: { paths: readonly string[] }) => ({
  message: `The spec gives other code for ${someOf(args.paths, 3)}. The folder is tested as it is.`,
  remedy: SAME_INPUT,
}));

export const unknownResources = error(
  "unknown-resources",
  (args: { paths: readonly string[] }) => ({
    message: `The spec does not give ${someOf(args.paths, 3)}.`,
    remedy: SAME_INPUT,
  }),
);

export const badValuesFile = error("bad-values-file", asStated);

export const unusablePort = error(
  "unusable-port",
  (args: { port: number; code: string | undefined }) => ({
    message: `The mock cannot listen on port ${args.port}: ${args.code === "EADDRINUSE" ? "it is in use" : args.code === "EACCES" ? "it needs more rights" : "there is no such port"}.`,
    remedy: "Choose another from 1024 to 65535, or leave it out to get a free one.",
  }),
);

export const unloadableRule = error(
  "unloadable-rule",
  (args: { file: string; exportName: string; problem: string }) => ({
    message: `The custom rule ${args.exportName} cannot be loaded from ${args.file}: ${args.problem}.`,
    remedy: "Correct the file, or the x-normalize rule that names it.",
  }),
);

export const probeFailed = error("probe-failed", ({ reason }: { reason: string }) => ({
  message: reason,
  remedy:
    "No overlay was written. The provider's settings come from its environment variables, or from provider in --values.",
}));

export const notProbeOutput = error("not-probe-output", () => ({
  message: "This file was not written by probe, and would be lost.",
  remedy: "Give another file to --out. To have this one applied first, give it to --overlay.",
}));
