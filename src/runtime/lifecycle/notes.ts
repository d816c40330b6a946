import { createCipheriv, createDecipheriv, hash, randomBytes } from "node:crypto";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fingerprint } from "../values/fingerprint.js";
import type { ObjectValue } from "../values/value.js";
import { formatImportId } from "./import-id.js";
import type { ManagedResource } from "./types.js";

/** One provider process leaves notes on an object for a later one. No method can fail. */
export interface Notes {
  read(state: ObjectValue): Promise<Uint8Array | undefined>;
  write(state: ObjectValue, content: Uint8Array): Promise<void>;
  remove(state: ObjectValue): Promise<void>;
}

/** All workspaces share the data folder, in which the engine names the selected one. */
async function workspaceIn(folder: string): Promise<string> {
  const selected = await readFile(join(folder, "environment"), "utf8").catch(() => "");
  return [process.env.TF_WORKSPACE, selected.trim()].find(Boolean) ?? "default";
}

const CIPHER = "aes-256-gcm";
const [IV_BYTES, TAG_BYTES] = [12, 16];

function encrypted(key: Buffer, content: Uint8Array): Buffer {
  const iv = randomBytes(IV_BYTES);
  const cipher = createCipheriv(CIPHER, key, iv);
  return Buffer.concat([iv, cipher.update(content), cipher.final(), cipher.getAuthTag()]);
}

function decrypted(key: Buffer, note: Buffer): Buffer {
  const cipher = createDecipheriv(CIPHER, key, note.subarray(0, IV_BYTES));
  cipher.setAuthTag(note.subarray(-TAG_BYTES));
  return Buffer.concat([cipher.update(note.subarray(IV_BYTES, -TAG_BYTES)), cipher.final()]);
}

/**
 * The notes lie in the engine's data folder. Only the very state and workspace find theirs, and can
 * read them: private state may hold secrets, which must not lie open beside a remote state.
 */
export function notesInDataFolder(
  topic: string,
  typeName: string,
  { schema, address = [] }: Pick<ManagedResource, "schema" | "address">,
): Notes {
  async function placeOf(state: ObjectValue): Promise<{ file: string; key: Buffer }> {
    const folder = process.env.TF_DATA_DIR ?? ".terraform";
    const values = fingerprint({ kind: "object", attributes: schema.attributes }, state, undefined);
    const parts = [await workspaceIn(folder), typeName, formatImportId(address, state), values];
    const key = hash("sha256", JSON.stringify(parts), "buffer");
    return { file: join(folder, `${topic}-${hash("sha256", key).slice(0, 32)}`), key };
  }
  // A folder that cannot be written must not stop a run.
  const ignore = (): undefined => undefined;
  return {
    async read(state) {
      const { file, key } = await placeOf(state);
      return readFile(file)
        .then((note) => decrypted(key, note))
        .catch(ignore);
    },
    async write(state, content) {
      const { file, key } = await placeOf(state);
      return mkdir(dirname(file), { recursive: true })
        .then(() => writeFile(file, encrypted(key, content), { mode: 0o600 }))
        .catch(ignore);
    },
    remove: async (state) => rm((await placeOf(state)).file, { force: true }).catch(ignore),
  };
}
