import { basename } from "node:path";
import type { LoadedSpec } from "../load/loaded-spec.js";

/** HashiCorp's configuration adds entries to a spec's `x-terraform`, which nobody wrote there. */
export interface ConfiguredSpec extends LoadedSpec {
  readonly isConfigured?: (pointer: string) => boolean;
}

export type Locator = Pick<ConfiguredSpec, "locate" | "isConfigured">;

/** The result is the configuration's file and line, or undefined for what the spec itself has. */
export function configuredAt(spec: Locator, pointer: string): string | undefined {
  if (!spec.isConfigured?.(pointer)) return undefined;
  const { file, line } = spec.locate(pointer);
  return [basename(file), line ?? []].flat().join(":");
}

/** A reason names where a key of `x-terraform` was really written. */
export function saysSo(spec: Locator, pointer: string): string {
  return `${configuredAt(spec, pointer) ?? "x-terraform"} says so`;
}

/** The reason is for what only `infer: false` leaves out, which the configuration implies. */
export function whyNotInferred(spec: Locator): string {
  const origin = configuredAt(spec, "#/x-terraform/infer");
  return origin === undefined ? "infer is false" : `${origin} does not name it`;
}
