import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { keyNotRsa } from "../../generator/diagnostics/release-codes.js";
import { runProgram } from "./run-program.js";

export interface GpgOptions {
  /** The key is the id, fingerprint or address of a secret key in gpg's keyring. */
  readonly gpgKey?: string;
  /** Without it, gpg's agent asks for the passphrase if the key has one. */
  readonly gpgPassphrase?: string;
}

/** RSA and DSA, by OpenPGP's numbers, are the only kinds that the Terraform Registry takes. */
const REGISTRY_ALGORITHMS = ["1", "3", "17"];

/**
 * The signature, `FILE.sig`, is detached and binary, as the registries want it. The result is the
 * number of its key's algorithm.
 */
export function signWithGpg(file: string, key: string, passphrase?: string): string {
  const unlock = passphrase ? ["--pinentry-mode", "loopback", "--passphrase-fd", "0"] : [];
  const output = ["--status-fd", "1", "--no-armor", "--output", `${file}.sig`];
  const args = ["--batch", ...unlock, `--local-user=${key}`, ...output, "-b", file];
  const status = runProgram("gpg", args, {
    task: "sign the checksums",
    remedy:
      "Install GnuPG, see that `gpg --list-secret-keys` shows the key, and put its passphrase in GPG_PASSPHRASE.",
    cwd: process.cwd(),
    input: passphrase,
  });
  return /SIG_CREATED D (\d+)/.exec(status)?.[1] ?? "";
}

/** A trial signature finds a wrong key or passphrase before the slow work. */
export function tryGpgKey(scratch: string, key: string, passphrase?: string): void {
  const file = join(scratch, "trial");
  writeFileSync(file, "");
  const algorithm = signWithGpg(file, key, passphrase);
  if (!REGISTRY_ALGORITHMS.includes(algorithm)) throw keyNotRsa.asError({ key });
}
