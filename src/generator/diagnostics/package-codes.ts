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

export const unusableNode = defineDiagnostic<{ problem: string; wanted: string }>(
  "unusable-node",
  "error",
  ({ problem, wanted }) => ({
    message: `This Node build cannot be used: ${problem}.`,
    remedy: `Give an official build of the Node version that runs this command, such as ${wanted}.`,
  }),
);

export const nodeNotWanted = defineDiagnostic<{ target: string; isRepeated: boolean }>(
  "node-not-wanted",
  "error",
  ({ target, isRepeated }) => ({
    message: `This Node build is for ${target}, which ${isRepeated ? "has a build already" : "is not among the targets"}.`,
    remedy: isRepeated ? "Give one for each target." : `Leave it out, or add --target ${target}.`,
  }),
);

export const downloadFailed = defineDiagnostic<{ file: string; reason: string; archive: string }>(
  "node-download-failed",
  "error",
  ({ file, reason, archive }) => ({
    message: `Node's ${file} could not be downloaded: ${reason}.`,
    remedy: `Check the network and --node-mirror, or fetch ${archive} yourself and give it with --node.`,
  }),
);

export const checksumDiffers = defineDiagnostic<{ archive: string }>(
  "node-checksum-differs",
  "error",
  ({ archive }) => ({
    message: `The downloaded ${archive} does not have the checksum in SHASUMS256.txt. Nothing was written.`,
    remedy: "Try again. If it stays so, do not trust this mirror.",
  }),
);

export const noNodeLicence = defineDiagnostic<{ target: string }>(
  "no-node-licence",
  "warning",
  ({ target }) => ({
    message: `The zip for ${target} holds Node, but not Node's licence, which must go with it.`,
    remedy: "Give Node's official archive with --node, or put its LICENSE beside the executable.",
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
