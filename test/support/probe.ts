import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { runCli } from "../../src/cli/run-cli.js";
import type { Json } from "./engine-output.js";
import { scratchDir } from "./paths.js";

const EXTENSIONS = ["x-identifying-keys", "x-normalize"];

/** A copy of a spec or an overlay with every `x-identifying-keys` and `x-normalize` taken out. */
export function withoutAnnotations(file: string) {
  const document = parse(readFileSync(file, "utf8"), (key, value) =>
    EXTENSIONS.includes(key as string) ? undefined : value,
  );
  return yamlFile(document);
}

export function yamlFile(document: unknown) {
  const file = join(scratchDir("probe"), "input.yaml");
  writeFileSync(file, stringify(document));
  return file;
}

/** What an overlay says under `x-terraform`, by "resource.path key". */
export function annotationsIn(file: string) {
  const found: Record<string, Json> = {};
  for (const { update } of parse(readFileSync(file, "utf8")).actions) {
    const { resources = {}, ...provider } = update?.["x-terraform"] ?? {};
    for (const [key, value] of Object.entries(provider)) found[`provider ${key}`] = value;
    for (const [name, { attributes = {}, ...entry }] of Object.entries<Json>(resources)) {
      for (const [key, value] of Object.entries(entry)) found[`${name} ${key}`] = value;
      for (const [path, keys] of Object.entries<Json>(attributes)) {
        for (const [key, value] of Object.entries(keys)) found[`${name}.${path} ${key}`] = value;
      }
    }
  }
  return found;
}

/** Runs a command line in this process. */
export async function cli(...args: string[]) {
  const output = { stdout: "", stderr: "" };
  const status = await runCli(args, {
    stdout: { write: (text) => (output.stdout += text) },
    stderr: { write: (text) => (output.stderr += text) },
  });
  return { status, ...output };
}

/** Runs `probe --yes --no-verify` into a new file. */
export async function runProbe(spec: string, name: string, endpoint: string, ...more: string[]) {
  const out = join(scratchDir("probe"), "learnt.yaml");
  const args = [spec, "--name", name, "--endpoint", endpoint, "--out", out, "--yes", ...more];
  return { out, ...(await cli("probe", ...args, "--no-verify")) };
}
