import { createRequire } from "node:module";
import type { Options } from "prettier";
import type { InterfaceDeclarationStructure, OptionalKind } from "ts-morph";
import { Tinypool } from "tinypool";

/** The options are fixed, so that no folder's settings change the output. `babel-ts` is the fastest. */
const OPTIONS = { parser: "babel-ts", printWidth: 100 } as const;

const { version } = createRequire(import.meta.url)("prettier/package.json") as { version: string };

/** Every formatted file has this in its input, so a new Prettier formats it again. */
export const FORMATTER = JSON.stringify([version, OPTIONS]);

/** The thread prints the outline after the text, and formats both. */
export interface FormatTask {
  readonly text: string;
  readonly outline: ModuleOutline | undefined;
  readonly options: Options;
}

let thread: Tinypool | undefined;

/** ts-morph and Prettier have a thread of their own, where they load and work while this one goes on. */
export function startFormatter(): Tinypool {
  return (thread ??= new Tinypool({
    filename: new URL("format-worker.js", import.meta.url).href,
    minThreads: 1,
    maxThreads: 1,
    // A worker gets every file at once, since this thread may be too busy to hand over the next.
    concurrentTasksPerWorker: Infinity,
    execArgv: [],
  }));
}

export function formatTypeScript(text: string, outline?: ModuleOutline): Promise<string> {
  const task: FormatTask = { text, outline, options: OPTIONS };
  return startFormatter().run(task) as Promise<string>;
}

/** An outline is plain data, so that it can be hashed without loading ts-morph. */
export interface ModuleOutline {
  readonly imports: readonly ModuleImport[];
  readonly interfaces: readonly OptionalKind<InterfaceDeclarationStructure>[];
  readonly constants: readonly { readonly name: string; readonly initializer: string }[];
  readonly defaultExport: { readonly comment: string; readonly expression: string };
}

export interface ModuleImport {
  readonly moduleSpecifier: string;
  defaultImport?: string;
  readonly namedImports: { name: string; alias?: string; isTypeOnly?: boolean }[];
}
