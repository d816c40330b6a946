import { writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { runProgram } from "./run-program.js";

export interface GpgOptions {
  /** The key is the id, fingerprint or address of a secret key in gpg's keyring. */
  readonly gpgKey?: string;
  /** Without it, gpg's agent asks for the passphrase if the key has one. */
  readonly gpgPassphrase?: string;
}

/** The signature, `FILE.sig`, is detached and binary, as the registries want it. */
export function signWithGpg(file: string, key: string, passphrase?: string): void {
  const unlock = passphrase ? ["--pinentry-mode", "loopback", "--passphrase-fd", "0"] : [];
  const output = ["--no-armor", "--output", `${file}.sig`];
  runProgram("gpg", ["--batch", ...unlock, `--local-user=${key}`, ...output, "-b", file], {
    task: "sign the checksums",
    remedy:
      "Install GnuPG, see that `gpg --list-secret-keys` shows the key, and put its passphrase in GPG_PASSPHRASE.",
    cwd: process.cwd(),
    input: passphrase,
  });
}

/** A trial signature finds a wrong key or passphrase before the slow work. */
export function tryGpgKey(scratch: string, key: string, passphrase?: string): void {
  const file = join(scratch, "trial");
  writeFileSync(file, "");
  signWithGpg(file, key, passphrase);
}

/** The payload voids Node's own signature, and macOS kills what has none. An ad hoc one will do. */
export function signForMacOs(file: string): void {
  const [program, ...args] =
    process.platform === "darwin"
      ? (["codesign", "--force", "--sign", "-"] as const)
      : (["rcodesign", "sign"] as const);
  runProgram(program, [...args, basename(file)], {
    task: "sign the executable for macOS",
    remedy: "Package this target on a Mac, or put rcodesign (from apple-codesign) on PATH.",
    cwd: dirname(file),
  });
}

/** Node's Authenticode signature would be void, and would stop the author from adding one. */
export function withoutWindowsSignature(executable: Buffer): Buffer {
  // A 64-bit header has the certificate table's entry here. The table itself ends the file.
  const entry = executable.readUInt32LE(60) + 168;
  const table = executable.readUInt32LE(entry);
  if (table === 0) return executable;
  return Buffer.from(executable.subarray(0, table)).fill(0, entry, entry + 8);
}
