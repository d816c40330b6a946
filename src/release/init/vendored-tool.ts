import { existsSync, readFileSync, statSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { create } from "tar";

export const TOOL = "openapi-to-provider";

const TOOL_FOLDER = fileURLToPath(new URL("../../..", import.meta.url));

/** A repository keeps the tool in this file, unless it takes it from a git URL or a registry. */
export interface VendoredTool {
  /** The path is relative to the repository. */
  readonly path: string;
  readonly content: Buffer;
}

/** The result is the absolute path that a dependency names, if a clone would lack it. */
export function pathOutside(dir: string, dependency: unknown): string | undefined {
  if (typeof dependency !== "string" || !dependency.startsWith("file:")) return undefined;
  const path = resolve(dir, dependency.slice("file:".length));
  const way = relative(dir, path);
  return way.split(sep)[0] === ".." || isAbsolute(way) ? path : undefined;
}

/** An archive that was installed is copied, so that the checksum in npm's lock file still fits. */
export function vendorTool(installedFrom?: string): VendoredTool {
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
