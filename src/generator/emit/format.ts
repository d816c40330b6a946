import { createRequire } from "node:module";
import { Tinypool } from "tinypool";

/** Fixed, so that the output does not depend on the folder it is in. `babel-ts` is the fastest. */
const OPTIONS = { parser: "babel-ts", printWidth: 100 } as const;

const { version } = createRequire(import.meta.url)("prettier/package.json") as { version: string };

/** Part of the input of every formatted file. */
export const FORMATTER = JSON.stringify([version, OPTIONS]);

let thread: Tinypool | undefined;

/** Prettier has a thread of its own, and loads and works while this one prints further files. */
export function startFormatter(): Tinypool {
  return (thread ??= new Tinypool({
    filename: new URL("format-worker.js", import.meta.url).href,
    minThreads: 1,
    maxThreads: 1,
    // It is handed every file at once, since this thread may be too busy to hand over the next.
    concurrentTasksPerWorker: Infinity,
    execArgv: [],
  }));
}

export function formatTypeScript(source: string): Promise<string> {
  return startFormatter().run({ source, options: OPTIONS }) as Promise<string>;
}
