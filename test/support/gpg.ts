import { mkdtempSync, rmSync } from "node:fs";
import { findProgram, run } from "./programs.js";

export const gpgProgram = findProgram("gpg");

/** A keyring of its own with one key, or with none. `env` points gpg at it. */
export async function newKeyring(key?: string, passphrase = "", algorithm = "rsa2048") {
  // Short, since the agent's socket is in it.
  const home = mkdtempSync("/tmp/gpg-");
  const env = { ...process.env, GNUPGHOME: home };
  const unlock = ["--batch", "--pinentry-mode", "loopback", "--passphrase", passphrase];
  if (key) await run("gpg", [...unlock, "--quick-generate-key", key, algorithm, "sign"], { env });
  const remove = async () => {
    await run("gpgconf", ["--kill", "gpg-agent"], { env });
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  };
  return { home, env, remove };
}
