import { extname, resolve } from "node:path";
import type { Plugin } from "esbuild";
import { type BuildOptions, bundleProvider } from "../build/build.js";
import { type Bundle, bundle, RUNTIME } from "../build/bundle.js";
import { rehearse, type Rehearsed } from "../build/rehearse.js";

const PROLOGUE = `"use strict";
const __fileUrl = require("node:url").pathToFileURL(process.execPath).href;`;

/** The program is the script that every target's executable runs, with its schemas ready. */
export async function providerProgram(
  options: Omit<BuildOptions, "out">,
): Promise<Bundle & { name: string }> {
  const { name, source, script, missing } = await bundleProvider(options);
  const program = await bundle(source, {
    // In an ES module, Bun's own modules would all load at the start.
    format: "cjs",
    banner: { js: PROLOGUE },
    define: { "import.meta.url": "__fileUrl" },
    plugins: [recordedReplies(rehearse(script).replies), staysMissing(missing)],
  });
  return { name, ...program };
}

/** The plugin replaces the runtime's search for a launcher, which Bun's compiler cannot follow. */
function recordedReplies(replies: Rehearsed["replies"]): Plugin {
  const launcher = resolve(RUNTIME, `../launcher${extname(RUNTIME)}`);
  const entries = Object.entries(replies).map(
    ([path, reply]) =>
      `${JSON.stringify(path)}: () => Bun.inflateSync(Buffer.from("${reply}", "base64"))`,
  );
  const contents = `export const findLauncher = () => ({ replies: { ${entries.join()} } });`;
  return {
    name: "replies",
    setup(build) {
      build.onLoad({ filter: /launcher\.[jt]s$/ }, ({ path }) =>
        path === launcher ? { contents } : undefined,
      );
    },
  };
}

/** The executable must not look for an optional package on its user's machine. */
function staysMissing(packages: readonly string[]): Plugin {
  const namespace = "missing";
  return {
    name: namespace,
    setup(build) {
      build.onResolve({ filter: /^[^.]/ }, ({ path }) =>
        packages.includes(path) ? { path, namespace } : undefined,
      );
      build.onLoad({ filter: /./, namespace }, ({ path }) => {
        const message = JSON.stringify(`Cannot find module '${path}'`);
        return {
          contents: `throw Object.assign(new Error(${message}), { code: "MODULE_NOT_FOUND" });`,
        };
      });
    },
  };
}
