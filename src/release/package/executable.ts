import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { withLauncher } from "../build/launcher.js";
import { rehearse } from "../build/rehearse.js";
import { FUSE, type NodeBuild } from "./node-build.js";
import { runProgram } from "./run-program.js";
import { signForMacOs, withoutWindowsSignature } from "./signing.js";
import { executableEnding, THIS_MACHINE } from "./targets.js";

const POSTJECT = createRequire(import.meta.url).resolve("postject/dist/cli.js");

/** The script goes into a copy of Node. `scratch` must be an absolute path. */
export function singleExecutable(script: string, node: NodeBuild, scratch: string): Buffer {
  const { target } = node;
  const cwd = join(scratch, target);
  const file = join(cwd, `provider${executableEnding(target)}`);
  const job = {
    task: `make the executable for ${target}`,
    remedy: "Give an official Node build with --node.",
    cwd,
  };
  mkdirSync(cwd);
  const isWindows = target.startsWith("windows");
  const base = isWindows ? withoutWindowsSignature(node.executable) : node.executable;
  writeFileSync(file, base, { mode: 0o755 });

  // A code cache suits only the build that made it, so that build must run here.
  const runsHere = target === THIS_MACHINE;
  const runnable = runsHere ? file : process.execPath;
  const { code, replies } = rehearse(script, runnable);
  const launcher = withLauncher(script, runsHere ? { code, replies } : { replies });
  writeFileSync(join(cwd, "provider.js"), launcher);
  const config = {
    main: "provider.js",
    output: "payload",
    disableExperimentalSEAWarning: true,
    useCodeCache: runsHere,
  };
  writeFileSync(join(cwd, "sea.json"), JSON.stringify(config));
  runProgram(runnable, ["--experimental-sea-config", "sea.json"], job);

  // postject runs in a process of its own, which keeps its output and its memory.
  const names = ["--sentinel-fuse", FUSE, "--macho-segment-name", "NODE_SEA"];
  runProgram(process.execPath, [POSTJECT, file, "NODE_SEA_BLOB", "payload", ...names], job);
  if (target.startsWith("darwin")) signForMacOs(file);

  const executable = readFileSync(file);
  rmSync(cwd, { recursive: true });
  return executable;
}
