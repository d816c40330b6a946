import { defineDiagnostic } from "./diagnostic.js";

export const unusablePort = defineDiagnostic<{ port: number; code: string | undefined }>(
  "unusable-port",
  "error",
  ({ port, code }) => ({
    message: `The mock cannot listen on port ${port}: ${code === "EADDRINUSE" ? "it is in use" : code === "EACCES" ? "it needs more rights" : "there is no such port"}.`,
    remedy: "Choose another from 1024 to 65535, or leave it out to get a free one.",
  }),
);

export const unloadableRule = defineDiagnostic<{
  file: string;
  exportName: string;
  problem: string;
}>("unloadable-rule", "error", ({ file, exportName, problem }) => ({
  message: `The custom rule ${exportName} cannot be loaded from ${file}: ${problem}.`,
  remedy: "Correct the file, or the x-normalize rule that names it.",
}));
