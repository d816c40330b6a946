import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { inRepository, scratchDir } from "../../test/support/paths.js";
import { run } from "../../test/support/programs.js";
import { measureProgram } from "./measure.js";
import type { Contender, Sample } from "./row.js";

const PEER = "openapi-typescript";
const PEER_VERSION = "7.13.0";

/** The command as it is published, since tsx would add its own time to every start. */
async function compileCommand(): Promise<string> {
  const root = scratchDir("tool");
  for (const name of ["package.json", "node_modules", "templates"]) {
    symlinkSync(inRepository(name), join(root, name));
  }
  const tsc = inRepository("node_modules/typescript/bin/tsc");
  const options = ["--noCheck", "--declaration", "false", "--outDir", join(root, "dist")];
  await run(process.execPath, [tsc, "--project", inRepository("tsconfig.json"), ...options]);
  return join(root, "dist/cli/main.js");
}

let command: Promise<string> | undefined;

/** With the default options. */
async function generateInto(out: string, spec: string): Promise<Sample> {
  const args = [await (command ??= compileCommand()), "generate", spec, "--name", "bench"];
  return measureProgram(process.execPath, [...args, "--out", out], { cwd: out });
}

export function firstRun(spec: string): Contender {
  return () => generateInto(scratchDir("out"), spec);
}

/** Installs it into .tools/ the first time: it needs an older TypeScript than ours. */
export async function peerRun(spec: string): Promise<Contender> {
  const prefix = inRepository(`.tools/${PEER}-${PEER_VERSION}`);
  const main = join(prefix, "node_modules", PEER, "bin/cli.js");
  if (!existsSync(main)) {
    console.error(`Installing ${PEER} into .tools/`);
    const wanted = `${PEER}@${PEER_VERSION}`;
    await run("npm", ["install", "--ignore-scripts", "--prefix", prefix, wanted]);
  }
  const cwd = scratchDir("types");
  return () => measureProgram(process.execPath, [main, spec, "--output", "api.ts"], { cwd });
}
