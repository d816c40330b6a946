import { createHash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { InspectOptions } from "../generator/inspect.js";

// What a folder was last generated from. It is kept in the user's cache, because the output must
// not depend on where a spec lies. Without it the spec has to be named again, so errors do not count.

function fileFor(dir: string): string {
  const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache");
  const name = createHash("sha256").update(resolve(dir)).digest("hex").slice(0, 32);
  return join(cache, "openapi-to-provider", "inputs", `${name}.json`);
}

export async function rememberInput(dir: string, input: InspectOptions): Promise<void> {
  const absolute: InspectOptions = {
    spec: resolve(input.spec),
    overlays: input.overlays?.map((file) => resolve(file)),
    hashicorpConfig: input.hashicorpConfig && resolve(input.hashicorpConfig),
    allowExternalRefs: input.allowExternalRefs,
  };
  const file = fileFor(dir);
  await mkdir(dirname(file), { recursive: true })
    .then(() => writeFile(file, JSON.stringify(absolute)))
    .catch(() => undefined);
}

export function lastInput(dir: string): Promise<InspectOptions | undefined> {
  return readFile(fileFor(dir), "utf8")
    .then((text) => JSON.parse(text) as InspectOptions)
    .catch(() => undefined);
}
