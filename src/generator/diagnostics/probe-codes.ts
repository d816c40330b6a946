import { defineDiagnostic } from "./diagnostic.js";

export const probeFailed = defineDiagnostic<{ reason: string }>(
  "probe-failed",
  "error",
  ({ reason }) => ({
    message: reason,
    remedy:
      "No overlay was written. The provider's settings come from its environment variables, or from provider in --values.",
  }),
);

export const notProbeOutput = defineDiagnostic<object>("not-probe-output", "error", () => ({
  message: "This file was not written by probe, and would be lost.",
  remedy: "Give another file to --out. To have this one applied first, give it to --overlay.",
}));
