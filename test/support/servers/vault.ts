import { writeFiles } from "../files.js";
import { scratchDir } from "../paths.js";
import { findProgram } from "../programs.js";
import { freePort, launch, newSecret } from "./server.js";

export const vaultProgram = findProgram("vault");

/** Vault in memory, with AppRole, userpass and PKI mounted, so that its spec has them. */
export async function startVault() {
  const [address, token] = [`127.0.0.1:${await freePort()}`, newSecret()];
  const settings = "disable_clustering = true\nreporting { license { enabled = false } }\n";
  const cwd = writeFiles(scratchDir("vault"), { "vault.hcl": settings });
  const vault = await launch({
    program: vaultProgram!,
    args: [
      ...["server", "-dev", "-dev-no-store-token", "-config=vault.hcl", "-log-level=warn"],
      ...[`-dev-root-token-id=${token}`, `-dev-listen-address=${address}`],
    ],
    options: { cwd, env: { HOME: cwd, CHECKPOINT_DISABLE: "1", OPTOUT_LICENSE_REPORTING: "true" } },
    endpoint: `http://${address}/v1`,
    token,
    headers: { "x-vault-token": token },
    readyPath: "/secret/config",
  });
  await vault.call("POST", "/sys/auth/approle", { type: "approle" });
  await vault.call("POST", "/sys/auth/userpass", { type: "userpass" });
  await vault.call("POST", "/sys/mounts/pki", { type: "pki" });
  return vault;
}
