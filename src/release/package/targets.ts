import {
  type Diagnostic,
  DiagnosticError,
  type Place,
} from "../../generator/diagnostics/diagnostic.js";
import { unknownTarget } from "../../generator/diagnostics/package-codes.js";

/** The table maps the engines' name for a platform to the ending of Node's archive for it. */
const NODE_ARCHIVES = {
  linux_amd64: "linux-x64.tar.gz",
  linux_arm64: "linux-arm64.tar.gz",
  darwin_amd64: "darwin-x64.tar.gz",
  darwin_arm64: "darwin-arm64.tar.gz",
  windows_amd64: "win-x64.zip",
  windows_arm64: "win-arm64.zip",
} as const;

export type Target = keyof typeof NODE_ARCHIVES;

export const TARGETS = Object.keys(NODE_ARCHIVES) as readonly Target[];

/** This machine's platform may not be one of the targets. */
export const THIS_MACHINE = `${process.platform}_${process.arch}`
  .replace("win32", "windows")
  .replace("x64", "amd64");

export function targetProblem(target: string, place?: Place): Diagnostic | undefined {
  const valid = [...TARGETS, "all"];
  return valid.includes(target) ? undefined : unknownTarget({ target, valid }, place);
}

export function parseTargets(names: readonly string[]): Target[] {
  const problems = names.flatMap((name) => targetProblem(name) ?? []);
  if (problems.length > 0) throw new DiagnosticError(problems);
  return TARGETS.filter((target) => names.includes(target) || names.includes("all"));
}

/** The archive is of this Node version, since a version reads only the payloads that it made. */
export function nodeArchiveName(target: Target): string {
  return `node-${process.version}-${NODE_ARCHIVES[target]}`;
}

export function executableEnding(target: Target): string {
  return target.startsWith("windows") ? ".exe" : "";
}

/** The target is read from the executable's ELF, Mach-O or PE header. */
export function targetOf(executable: Buffer): Target | undefined {
  const has = (offset: number, hex: string): boolean =>
    executable.toString("hex", offset, offset + hex.length / 2) === hex;
  if (has(0, "7f454c46") && has(18, "3e00")) return "linux_amd64";
  if (has(0, "7f454c46") && has(18, "b700")) return "linux_arm64";
  if (has(0, "cffaedfe07000001")) return "darwin_amd64";
  if (has(0, "cffaedfe0c000001")) return "darwin_arm64";
  if (!has(0, "4d5a") || executable.length < 64) return undefined;
  const header = executable.readUInt32LE(60);
  if (has(header, "504500006486")) return "windows_amd64";
  return has(header, "5045000064aa") ? "windows_arm64" : undefined;
}
