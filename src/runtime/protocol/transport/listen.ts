import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import type { AddressInfo, Server } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export interface ListenAddress {
  readonly network: "unix" | "tcp";
  readonly address: string;
}

/** A socket's path has room for 103 bytes on macOS. Ours adds 23 to the temporary folder. */
const MAX_FOLDER_BYTES = 80;

export async function listen(server: Server, platform = process.platform): Promise<ListenAddress> {
  if (platform === "win32") {
    await once(server.listen(0, "127.0.0.1"), "listening");
    const { port } = server.address() as AddressInfo;
    return { network: "tcp", address: `127.0.0.1:${String(port)}` };
  }
  const address = join(createPrivateFolder(), "socket");
  await once(server.listen(address), "listening");
  return { network: "unix", address };
}

/** Only its owner can enter it, and it goes when the process exits. */
function createPrivateFolder(): string {
  const preferred = resolve(tmpdir());
  // The handshake line has no way to escape its separator.
  const usable = Buffer.byteLength(preferred) <= MAX_FOLDER_BYTES && !/[|\n]/.test(preferred);
  const folder = mkdtempSync(join(usable ? preferred : "/tmp", "provider-"));
  process.once("exit", () => {
    rmSync(folder, { recursive: true, force: true });
  });
  return folder;
}
