import { defineDiagnostic } from "./diagnostic.js";

export const badVersion = defineDiagnostic<{ version: string }>(
  "bad-provider-version",
  "error",
  ({ version }) => ({
    message: `${JSON.stringify(version)} is not a version that the registries take.`,
    remedy: "Write three numbers, such as 1.2.0 or 1.2.0-beta.1.",
  }),
);

export const unknownTarget = defineDiagnostic<{ target: string; valid: readonly string[] }>(
  "unknown-target",
  "error",
  ({ target, valid }) => ({
    message: `A provider cannot be packaged for ${JSON.stringify(target)}.`,
    remedy: `Give --target one of ${valid.join(", ")}.`,
  }),
);

export const keyNotRsa = defineDiagnostic<{ key: string }>(
  "gpg-key-not-rsa",
  "error",
  ({ key }) => ({
    message: `The key ${key} signs with an elliptic curve, which the Terraform Registry refuses.`,
    remedy: 'Make an RSA key with: gpg --quick-generate-key "NAME <ADDRESS>" rsa4096 sign',
  }),
);

export const noLicenceText = defineDiagnostic<{ name: string }>(
  "no-licence-text",
  "warning",
  ({ name }) => ({
    message: `The executable holds the npm package ${name}, which has no licence file to go with it.`,
    remedy: "Check that you may pass the package on, and publish its licence with the release.",
  }),
);

export const crashReporterKept = defineDiagnostic<object>("crash-reporter-kept", "warning", () => ({
  message:
    "A hook starts other programs, so the executable keeps Bun's crash reporter. On macOS and Windows it sends a trace of a crash to Bun's makers.",
  remedy: "Do without node:child_process, or tell your users to set DO_NOT_TRACK=1.",
}));

export const unusableZip = defineDiagnostic<{ problem: string; wanted: string }>(
  "unusable-zip",
  "error",
  ({ problem, wanted }) => ({
    message: `This release cannot be verified: ${problem}.`,
    remedy: `Give --packaged the file ${wanted} that package wrote.`,
  }),
);

export const programFailed = defineDiagnostic<{ task: string; reason: string; remedy: string }>(
  "packaging-failed",
  "error",
  ({ task, reason, remedy }) => ({ message: `Could not ${task}: ${reason}`, remedy }),
);

export const earlierZipListed = defineDiagnostic<{ file: string }>(
  "earlier-zip-listed",
  "info",
  ({ file }) => ({
    message: `${file} is from an earlier run, and is listed in the checksums too.`,
    remedy: "If it is not part of this release, delete it and package again.",
  }),
);
