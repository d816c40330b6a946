import { defineDiagnostic } from "./diagnostic.js";

export const foreignFile = defineDiagnostic<{ path: string }>(
  "foreign-file",
  "error",
  ({ path }) => ({
    message: `${path} is in the way: it exists, and the generator did not write it. Nothing was changed.`,
    remedy: /(^|\/)(docs|examples)\//.test(path)
      ? "Move or delete it, choose another --docs-root, or generate with --no-docs."
      : "Move or delete it, or choose another output folder.",
  }),
);

export const brokenManifest = defineDiagnostic<{ reason: string }>(
  "broken-manifest",
  "error",
  ({ reason }) => ({
    message: `The record of generated files cannot be used: ${reason}.`,
    remedy:
      "Restore it from version control (either side of a merge conflict will do), or delete it and the generated files, and generate again.",
  }),
);

export const laterManifest = defineDiagnostic<{ format: number; known: number }>(
  "later-manifest",
  "error",
  ({ format, known }) => ({
    message: `The record of generated files has format ${format}, and this release reads up to ${known}. Nothing was changed.`,
    remedy: "Upgrade openapi-to-provider.",
  }),
);

export const editsReplaced = defineDiagnostic<{ path: string }>(
  "edits-replaced",
  "info",
  ({ path }) => ({
    message: `${path} was edited after it was generated. Generation replaces the edits.`,
    remedy: "Make the change in the spec or an overlay.",
  }),
);

export const editedFileKept = defineDiagnostic<{ path: string }>(
  "edited-file-kept",
  "warning",
  ({ path }) => ({
    message: `${path} is no longer generated. It is kept, because it was edited.`,
    remedy: "Delete it if you do not need it.",
  }),
);

export const outputFailed = defineDiagnostic<{ reason: string }>(
  "output-failed",
  "error",
  ({ reason }) => ({
    message: `The output folder cannot be used: ${reason}. Nothing was changed.`,
    remedy:
      "Check that it is a folder, that you may read and write it, and that the disk has room.",
  }),
);

export const noResources = defineDiagnostic<{ spec: string }>(
  "no-resources",
  "warning",
  ({ spec }) => ({
    message: `${spec} gives no resource.`,
    remedy:
      "Run inspect to see why each operation is unused. An overlay can state a resource under x-terraform.resources.",
  }),
);

export const strictWarnings = defineDiagnostic<{ count: number }>(
  "strict",
  "error",
  ({ count }) => ({
    message: `Strict mode allows no warning, and found ${String(count)}. Nothing was written.`,
    remedy: "Follow the remedy of each warning, or leave out --strict.",
  }),
);

export const notGenerated = defineDiagnostic<{ missing: string }>(
  "not-generated",
  "error",
  ({ missing }) => ({
    message: `This is not a generated provider: there is no ${missing}.`,
    remedy: "Run generate first, and give build the folder that was its --out.",
  }),
);

export const buildFailed = defineDiagnostic<{ reason: string }>(
  "build-failed",
  "error",
  ({ reason }) => ({
    message: reason,
    remedy: "Correct the file if it is yours. If it is generated, run generate again.",
  }),
);

export const hookDoesNotCompile = defineDiagnostic<{ reason: string }>(
  "hook-does-not-compile",
  "error",
  ({ reason }) => ({
    message: reason,
    remedy:
      "Correct the hook. If the spec has changed, the generated model in resources/ shows what it holds now.",
  }),
);

export const buildWarning = defineDiagnostic<{ reason: string }>(
  "build-warning",
  "warning",
  ({ reason }) => ({
    message: reason,
    remedy: "Check the code: it may not do what it seems to.",
  }),
);
