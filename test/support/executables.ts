import { realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { createCertificate } from "../../src/runtime/protocol/transport/certificate.js";
import { scratchDir } from "./paths.js";
import { findProgram, start } from "./programs.js";

const qemu = findProgram("qemu-aarch64-static");

/** The target is read from the ELF, Mach-O or PE header. */
export function targetOf(executable: Buffer) {
  const has = (offset: number, hex: string) =>
    executable.toString("hex", offset, offset + hex.length / 2) === hex;
  if (has(0, "7f454c46"))
    return { "3e": "linux_amd64", b7: "linux_arm64" }[executable.toString("hex", 18, 19)];
  if (has(0, "cffaedfe07000001")) return "darwin_amd64";
  if (has(0, "cffaedfe0c000001")) return "darwin_arm64";
  const header = executable.readUInt32LE(60);
  if (has(header, "504500006486")) return "windows_amd64";
  return has(header, "5045000064aa") ? "windows_arm64" : undefined;
}

/** Without qemu, this checks nothing. */
export async function expectToStartUnderQemu(executable: Buffer) {
  if (!qemu) return;
  const file = join(scratchDir("arm64"), "provider");
  writeFileSync(file, executable, { mode: 0o755 });
  const libraries = join(realpathSync(qemu), "../../aarch64-linux-gnu");
  const env = {
    TF_PLUGIN_MAGIC_COOKIE: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
    PLUGIN_CLIENT_CERT: createCertificate().cert,
  };
  const { child, finished } = start(qemu, ["-L", libraries, file], { env });
  child.stdout!.once("data", () => child.kill());
  expect((await finished).output).toMatch(/^1\|6\|unix\|/);
}
