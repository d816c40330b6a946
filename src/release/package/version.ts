import type { Diagnostic, DiagnosticLocation } from "../../generator/diagnostics/diagnostic.js";
import { badVersion } from "../../generator/diagnostics/release-codes.js";

/** A leading `v` is allowed, so that a tag can be passed as it is. */
const VERSION = /^v?(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}(-[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*)?$/;

export function versionProblem(
  version: string,
  place?: DiagnosticLocation,
): Diagnostic | undefined {
  return VERSION.test(version) ? undefined : badVersion({ version }, place);
}
