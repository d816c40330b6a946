import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { extract } from "tar";
import { runProgram } from "./run-program.js";
import { executableEnding, THIS_MACHINE } from "./targets.js";

/** The optional dependencies in package.json have the same version. */
export const BUN_VERSION = "1.5.0";

/** A platform is Bun's name for a build, such as `linux-aarch64-musl`. */
export function bunPlatform(target: string, musl = false): string {
  const name = target.replace("_amd64", "-x64").replace("_arm64", "-aarch64");
  return musl && target.startsWith("linux") ? `${name}-musl` : name;
}

/** This build of Bun runs on this machine. */
export function ownPlatform(): string {
  const { header } = process.report.getReport() as { header: { glibcVersionRuntime?: string } };
  return bunPlatform(THIS_MACHINE, header.glibcVersionRuntime === undefined);
}

/**
 * The result is the path of Bun's executable. npm installs this machine's with the tool. Another
 * is fetched into `scratch` by npm, with its registry, proxy, checksum and cache.
 */
export function findBun(platform: string, scratch: string): string {
  const name = `@oven/bun-${platform}`;
  const file = `bin/bun${executableEnding(platform)}`;
  const require = createRequire(import.meta.url);
  const installed = require.resolve
    .paths(name)
    ?.map((folder) => join(folder, name))
    .find((folder) => existsSync(join(folder, file)));
  const versionOf = (folder: string): unknown =>
    (require(join(folder, "package.json")) as { version: string }).version;
  if (installed && versionOf(installed) === BUN_VERSION) return join(installed, file);

  const folder = join(scratch, `bun-${platform}`);
  if (!existsSync(folder)) fetchPackage(`${name}@${BUN_VERSION}`, folder);
  return join(folder, file);
}

function fetchPackage(wanted: string, folder: string): void {
  mkdirSync(folder);
  // npm runs in the author's folder, whose .npmrc may name a registry.
  runProgram("npm", ["pack", wanted, "--prefer-offline", "--loglevel=error"], {
    task: `fetch ${wanted}`,
    remedy: "Check that npm is on PATH and can reach its registry.",
    cwd: process.cwd(),
    env: { ...process.env, npm_config_pack_destination: folder },
    // On Windows npm is a batch file.
    shell: process.platform === "win32",
  });
  for (const archive of readdirSync(folder)) {
    extract({ file: join(folder, archive), cwd: folder, strip: 1, sync: true });
  }
}
