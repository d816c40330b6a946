import { DiagnosticError, type SourceLocation } from "../diagnostics/diagnostic.js";
import { inputLimit } from "../diagnostics/load-codes.js";

export const MAX_FILE_BYTES = 64 * 1024 * 1024;
export const MAX_DEPTH = 200;
/** Aliases, `$ref`s to other files or overlays may add this many values to what is written. */
export const MAX_COPIED_VALUES = 1_000_000;
export const MAX_FILES = 20_000;

const LIMITS = {
  size: {
    excess: `The file is larger than ${MAX_FILE_BYTES / 1024 / 1024} MiB`,
    remedy: "Split it into files joined by $ref, or leave out what the provider does not need.",
  },
  depth: {
    excess: `Values are nested more than ${MAX_DEPTH} levels deep`,
    remedy: "Move inner parts out and refer to them with $ref. A YAML alias cannot contain itself.",
  },
  aliases: {
    excess: `YAML aliases add more than ${MAX_COPIED_VALUES.toLocaleString("en")} values or ${MAX_FILE_BYTES / 1024 / 1024} MiB of text`,
    remedy: "Use $ref in place of aliases that hold other aliases.",
  },
  copies: {
    excess: `Overlays and $refs to other files add more than ${MAX_COPIED_VALUES.toLocaleString("en")} values`,
    remedy: "Narrow the overlay's targets, or bundle the spec into one file.",
  },
  files: {
    excess: `The spec refers to more than ${MAX_FILES.toLocaleString("en")} files`,
    remedy: "Bundle it into fewer files.",
  },
};

export function pastLimit(limit: keyof typeof LIMITS, location: SourceLocation): DiagnosticError {
  return inputLimit.asError(LIMITS[limit], { location });
}
