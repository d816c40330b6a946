import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { sha256 } from "../values/digest.js";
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

/** The notes lie in the engine's data folder. Only the very state that has one finds it. */
export function notesInDataFolder(
  topic: string,
  typeName: string,
  { schema, address = [] }: Pick<ManagedResource, "schema" | "address">,
): Notes {
  function fileFor(state: ObjectValue): string {
    const values = fingerprint({ kind: "object", attributes: schema.attributes }, state, undefined);
    const name = sha256(JSON.stringify([typeName, formatImportId(address, state), values]));
    return join(process.env.TF_DATA_DIR ?? ".terraform", `${topic}-${name.slice(0, 32)}.json`);
  }
  // A folder that cannot be written must not stop a run.
  const ignore = (): undefined => undefined;
  return {
    read: (state) => readFile(fileFor(state)).catch(ignore),
    write(state, content) {
      const file = fileFor(state);
      return mkdir(dirname(file), { recursive: true })
        .then(() => writeFile(file, content, { mode: 0o600 }))
        .catch(ignore);
    },
    remove: (state) => rm(fileFor(state), { force: true }).catch(ignore),
  };
}
