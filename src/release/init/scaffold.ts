import { posix, resolve } from "node:path";
import { stringify } from "yaml";
import { CONFIG_FILE } from "./config-name.js";
import type { EmittedFile } from "../../generator/emit/emitted-file.js";
import { templateFile } from "../../generator/emit/template-file.js";
import { findHooks } from "../../generator/hooks/find-hooks.js";

export const STARTER_OVERLAY = "overlay.yaml";
export const PROBED_OVERLAY = "probed.yaml";

/** The workflows use this release of Node, which gets security fixes until April 2028. */
const WORKFLOW_NODE = 24;

/** Settings are the top level of the configuration file. Paths are relative to the repository. */
export interface Settings {
  readonly name: string;
  readonly out: string;
  readonly [key: string]: unknown;
}

/** The result has every file of a new repository but package.json. */
export function scaffold(dir: string, settings: Settings, source: string): EmittedFile[] {
  const { name, out } = settings;
  const isProbed = [settings.overlay].flat().includes(PROBED_OVERLAY);
  const data = {
    isProbed,
    name,
    source,
    settings: stringify(settings, { lineWidth: 0, compat: "yaml-1.1" }).trimEnd(),
    outLiteral: JSON.stringify(out),
    binLiteral: JSON.stringify(resolve(dir, "bin")),
    nodeMajor: WORKFLOW_NODE,
  };
  // A new hooks.ts would hide hooks/index.ts.
  const hasHooks = findHooks(resolve(dir, out))?.endsWith("index.ts");
  return [
    CONFIG_FILE,
    STARTER_OVERLAY,
    ...(isProbed ? [PROBED_OVERLAY, "values.yaml"] : []),
    ...(hasHooks ? [] : [posix.join(out, "hooks.ts")]),
    "test/golden.test.mjs",
    "tsconfig.json",
    "dev.tfrc",
    "README.md",
    ".gitignore",
    ".github/workflows/ci.yml",
    ".github/workflows/release.yml",
  ].map((path) => templateFile(path, `init/${posix.basename(path).replace(/^\./, "")}`, data));
}
