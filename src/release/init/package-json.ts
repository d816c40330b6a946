import { relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { own } from "../../definition/records.js";
import type { Diagnostic } from "../../generator/diagnostics/diagnostic.js";
import { scriptsMissing, toolIsLocal } from "../../generator/diagnostics/init-codes.js";
import { isObject } from "../../generator/load/pointer.js";

const TOOL = "openapi-to-provider";

const SCRIPTS = {
  generate: `${TOOL} generate`,
  check: `${TOOL} generate --check`,
  build: `${TOOL} build`,
  test: `node --test && ${TOOL} verify`,
  package: `${TOOL} package`,
};

export interface PackageJsonPlan {
  /** There is no text where the file stays as it is. */
  readonly text?: string;
  readonly diagnostics: readonly Diagnostic[];
}

/** `existing` is what the folder's package.json holds, if it has one. */
export function planPackageJson(name: string, dir: string, existing?: unknown): PackageJsonPlan {
  const withScripts = (dependencies: object): string => {
    const head = { name: `terraform-provider-${name}`, private: true, type: "module" };
    return `${JSON.stringify({ ...head, scripts: SCRIPTS, ...dependencies }, null, 2)}\n`;
  };
  if (existing === undefined) {
    // A version range would take whatever a registry has under this name.
    const tool = fileURLToPath(new URL("../../..", import.meta.url));
    const dependency = `file:${relative(dir, tool).replaceAll(sep, "/")}`;
    const text = withScripts({ devDependencies: { [TOOL]: dependency } });
    return { text, diagnostics: [toolIsLocal({ dependency })] };
  }
  if (isInstallStub(existing)) return { text: withScripts(existing), diagnostics: [] };

  const scripts = Object.entries(SCRIPTS).filter(([script]) => {
    const command = own(own(existing, "scripts"), script);
    return typeof command !== "string" || !command.includes(TOOL);
  });
  return { diagnostics: scripts.length > 0 ? [scriptsMissing({ scripts })] : [] };
}

/** npm writes such a stub when it installs this tool into an empty folder. */
function isInstallStub(data: unknown): data is object {
  const [section, ...others] = isObject(data) ? Object.keys(data) : [];
  if (others.length > 0 || (section !== "dependencies" && section !== "devDependencies")) {
    return false;
  }
  return Object.keys(own(data, section) ?? {}).join() === TOOL;
}
