import { hash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { InspectOptions } from "../generator/inspect.js";

// The user's cache records what a folder was last generated from, because the output must
// not depend on where a spec lies. Errors are ignored: the user can name the spec again.

function fileFor(dir: string): string {
  const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache");
  const name = hash("sha256", resolve(dir)).slice(0, 32);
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
