import { spawn, type ChildProcess, type SpawnOptions } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { inRepository } from "./paths.js";
import { required } from "./required.js";

/** A program on PATH wins over one in .tools/bin. */
export function findProgram(name: string) {
  const found = [...(process.env.PATH ?? "").split(delimiter), inRepository(".tools/bin")]
    .map((folder) => join(folder, name))
    .find((file) => existsSync(file));
  return required(found, `${name} on PATH`);
}

export interface Finished {
  /** Null when a signal ended the process. */
  status: number | null;
  stdout: string;
  stderr: string;
  /** Both streams. */
  output: string;
}

export interface Started {
  child: ChildProcess;
  finished: Promise<Finished>;
}

export function start(program: string, args: string[], options: SpawnOptions = {}): Started {
  const child = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  let stdout = "";
  let stderr = "";
  child.stdout.setEncoding("utf8").on("data", (text) => (stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (stderr += text));
  const finished = new Promise<Finished>((resolve, reject) => {
    child.on("error", reject);
    child.on("close", (status) => resolve({ status, stdout, stderr, output: stdout + stderr }));
  });
  return { child, finished };
}

/** Runs a program that must succeed, and returns its standard output. */
export async function run(program: string, args: string[], options: SpawnOptions = {}) {
  const { status, stdout, output } = await start(program, args, options).finished;
  if (status !== 0) throw new Error(`${program} ${args[0]} ended with ${status}:\n${output}`);
  return stdout;
}
