import { existsSync, readFileSync, statSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { create } from "tar";
import { own } from "../../definition/records.js";
import type { Diagnostic } from "../../generator/diagnostics/diagnostic.js";
import { scriptsMissing, toolIsLocal } from "../../generator/diagnostics/release-codes.js";
import { isObject } from "../../generator/load/pointer.js";

const TOOL = "openapi-to-provider";

const SCRIPTS = {
  probe: `${TOOL} probe`,
  generate: `${TOOL} generate`,
  check: `${TOOL} generate --check`,
  build: `${TOOL} build`,
  test: `node --test && ${TOOL} verify`,
  package: `${TOOL} package`,
};

export interface PackageJsonPlan {
  /** There is no text where the file stays as it is. */
  readonly text?: string;
  readonly vendored?: VendoredTool;
  /** The lock is the new text of package-lock.json. */
  readonly lock?: string;
  readonly diagnostics: readonly Diagnostic[];
}

const TOOL_FOLDER = fileURLToPath(new URL("../../..", import.meta.url));

/** A repository keeps the tool in this file, unless it takes it from a git URL or a registry. */
interface VendoredTool {
  /** The path is relative to the repository. */
  readonly path: string;
  readonly content: Buffer;
}

/** `existing` is what the folder's package.json holds, if it has one. */
export function planPackageJson(name: string, dir: string, existing?: unknown): PackageJsonPlan {
  const withScripts = (dependencies: object): string => {
    const head = { name: `terraform-provider-${name}`, private: true, type: "module" };
    return `${JSON.stringify({ ...head, scripts: SCRIPTS, ...dependencies }, null, 2)}\n`;
  };
  const section = own(own(existing, "dependencies"), TOOL) ? "dependencies" : "devDependencies";
  const dependency = own(own(existing, section), TOOL);
  const outside = pathOutside(dir, dependency);
  if (existing === undefined || (isInstallStub(existing) && outside)) {
    // A version range would take whatever a registry has under this name.
    const vendored = vendorTool(outside);
    const inside = `file:${vendored.path}`;
    const text = withScripts({ [section]: { [TOOL]: inside } });
    return { text, vendored, lock: relocked(dir, dependency, inside), diagnostics: [] };
  }
  if (isInstallStub(existing)) return { text: withScripts(existing), diagnostics: [] };

  const scripts = Object.entries(SCRIPTS).filter(([script]) => {
    const command = own(own(existing, "scripts"), script);
    return typeof command !== "string" || !command.includes(TOOL);
  });
  const diagnostics = [
    ...(scripts.length > 0 ? [scriptsMissing({ scripts })] : []),
    ...(outside ? [toolIsLocal({ dependency: String(dependency) })] : []),
  ];
  return { diagnostics };
}

/** npm's lock file names an installed archive just as package.json does. */
function relocked(dir: string, before: unknown, after: string): string | undefined {
  const file = resolve(dir, "package-lock.json");
  if (typeof before !== "string" || !before.endsWith(".tgz") || !existsSync(file)) return undefined;
  return readFileSync(file, "utf8").replaceAll(JSON.stringify(before), JSON.stringify(after));
}

/** npm writes such a stub when it installs this tool into an empty folder. */
function isInstallStub(data: unknown): data is object {
  const [section, ...others] = isObject(data) ? Object.keys(data) : [];
  if (others.length > 0 || (section !== "dependencies" && section !== "devDependencies")) {
    return false;
  }
  return Object.keys(own(data, section) ?? {}).join() === TOOL;
}

/** The result is the absolute path that a dependency names, if a clone would lack it. */
function pathOutside(dir: string, dependency: unknown): string | undefined {
  if (typeof dependency !== "string" || !dependency.startsWith("file:")) return undefined;
  const path = resolve(dir, dependency.slice("file:".length));
  const way = relative(dir, path);
  return way.split(sep)[0] === ".." || isAbsolute(way) ? path : undefined;
}

/** An archive that was installed is copied, so that the checksum in npm's lock file still fits. */
function vendorTool(installedFrom?: string): VendoredTool {
  const manifest = readFileSync(join(TOOL_FOLDER, "package.json"), "utf8");
  const { version, files } = JSON.parse(manifest) as { version: string; files: string[] };
  const path = `vendor/${TOOL}-${version}.tgz`;
  if (installedFrom && statSync(installedFrom, { throwIfNoEntry: false })?.isFile()) {
    return { path, content: readFileSync(installedFrom) };
  }
  const packed = ["package.json", "LICENSE", "README.md", ...files].filter((file) =>
    existsSync(join(TOOL_FOLDER, file)),
  );
  const options = { cwd: TOOL_FOLDER, prefix: "package", gzip: true, portable: true };
  return { path, content: create({ ...options, sync: true }, packed).read() as Buffer };
}
