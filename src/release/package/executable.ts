import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findBun, ownPlatform } from "./bun.js";
import { runProgram } from "./run-program.js";
import { executableEnding } from "./targets.js";

/** Stack traces and the zip call the program by this name. */
export const PROGRAM_FILE = "provider.cjs";

/** Bun makes machine code only for the platform that it runs on, and bytecode for any. */
export type CompileMode = "machine-code" | "bytecode";

export interface CompileOptions {
  /** The platform has Bun's name. */
  readonly platform: string;
  /** The default is the fastest that the platform allows. */
  readonly mode?: CompileMode;
  /** The executable is made below this absolute path. */
  readonly scratch: string;
}

/** Bun's crash reporter can only be removed together with the means to start a process. */
export function startsProcesses(script: string): boolean {
  return /["'](node:)?(child_process|cluster)["']/.test(script);
}

/** Bun compiles the script into a copy of itself. The result is the executable's path. */
export function compileExecutable(script: string, options: CompileOptions): string {
  const { platform, scratch } = options;
  const own = ownPlatform();
  const { mode = platform === own ? "machine-code" : "bytecode" } = options;
  const cwd = mkdtempSync(join(scratch, "compile-"));
  const outfile = `provider${executableEnding(platform)}`;
  const config = {
    entrypoints: [PROGRAM_FILE],
    format: "esm",
    bytecode: mode === "bytecode",
    compile: {
      outfile,
      aot: mode === "machine-code",
      trim: { remove: startsProcesses(script) ? [] : ["spawn"] },
      // The provider runs in its user's folder, whose files must not configure it.
      autoloadDotenv: false,
      autoloadBunfig: false,
      ...(platform !== own && {
        target: `bun-${platform}`,
        executablePath: findBun(platform, scratch),
      }),
    },
  };
  writeFileSync(join(cwd, PROGRAM_FILE), script);
  runProgram(findBun(own, scratch), ["--eval", `await Bun.build(${JSON.stringify(config)})`], {
    task: `compile the executable for ${platform}`,
    remedy: "If the message names code of a hook, change that code.",
    cwd,
    env: { ...process.env, BUN_OPTIONS: "", DO_NOT_TRACK: "1" },
  });
  return join(cwd, outfile);
}
