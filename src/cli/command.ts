import type { Diagnostic, Place } from "../generator/diagnostics/diagnostic.js";
import type { ExitStatus } from "./exit.js";
import type { Terminal } from "./terminal.js";

interface ValueOfType {
  string: string;
  number: number;
  flag: boolean;
  /** Repeatable on the command line. */
  list: readonly string[];
}

/** One argument, which the command line and the configuration file both take. */
export interface Argument {
  readonly type: keyof ValueOfType;
  readonly describe: string;
  readonly positional?: true;
  readonly required?: true;
  /** Required where this other argument is absent. */
  readonly requiredUnless?: string;
  /** The top-level key of the configuration that stands in where the command's section has none. */
  readonly inherits?: string;
  /** Further spellings in the configuration file. */
  readonly aliases?: readonly string[];
  readonly check?: (value: string, place?: Place) => Diagnostic | undefined;
}

/** By kebab-case name. */
export type Arguments = Readonly<Record<string, Argument>>;

export type Values<Args extends Arguments = Arguments> = {
  readonly [Name in keyof Args]:
    ValueOfType[Args[Name]["type"]] | (Args[Name] extends { required: true } ? never : undefined);
};

export interface Context<Args extends Arguments> {
  readonly terminal: Terminal;
  /** Reads the configuration file again. */
  readonly reload: () => Promise<Values<Args>>;
}

/** Every command's file is loaded at each start, so `run` imports what does the work. */
export interface Command<Args extends Arguments = Arguments> {
  readonly name: string;
  readonly describe: string;
  readonly arguments: Args;
  /** Throws a `DiagnosticError` on bad input. */
  run(values: Values<Args>, context: Context<Args>): Promise<ExitStatus>;
}

export function defineCommand<const Args extends Arguments>(command: Command<Args>): Command {
  return command;
}
