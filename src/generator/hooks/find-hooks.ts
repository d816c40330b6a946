import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { Plugin } from "esbuild";

export const HOOK_FILES = ["hooks.ts", "hooks/index.ts"];

/** The default export of the author's module is the provider with its hooks. */
export function findHooks(dir: string): string | undefined {
  return HOOK_FILES.map((file) => resolve(dir, file)).find((file) => existsSync(file));
}

/** The entry then serves the hooked provider, so that no generated file need know of hooks. */
export function serveHooks(entry: string, hooks: string): Plugin {
  const main = realpathSync(entry);
  return {
    name: "hooks",
    setup(build) {
      build.onResolve({ filter: /^\.\/provider\.js$/ }, ({ importer }) =>
        importer === main ? { path: realpathSync(hooks) } : undefined,
      );
    },
  };
}
