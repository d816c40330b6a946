import type { Diagnostic, DiagnosticLocation } from "../generator/diagnostics/diagnostic.js";
import type { ExitStatus } from "./exit.js";
import type { Terminal } from "./terminal.js";

interface ValueOfType {
  string: string;
  number: number;
  flag: boolean;
  /** A list's flag may be repeated on the command line. */
  list: readonly string[];
}

/** The command line and the configuration file both take every argument. */
export interface Argument {
  readonly type: keyof ValueOfType;
  readonly describe: string;
  readonly positional?: true;
  readonly required?: true;
  /** The argument is required where this other one is absent. */
  readonly requiredUnless?: string;
  /** This top-level key of the configuration is used where the command's section has none. */
  readonly inherits?: string;
  /** The command gets the value under this name. The default is the flag in camel case. */
  readonly option?: string;
  /** The configuration file also takes these spellings. */
  readonly aliases?: readonly string[];
  readonly check?: (value: string, place?: DiagnosticLocation) => Diagnostic | undefined;
}

/** The names are in kebab case. */
export type Arguments = Readonly<Record<string, Argument>>;

export type ArgumentValue = ValueOfType[keyof ValueOfType] | undefined;

type CamelCase<Name> = Name extends `${infer First}-${infer Rest}`
  ? `${First}${Capitalize<CamelCase<Rest>>}`
  : Name;

/** The values have the names of the library's options, so a command can pass them on as they are. */
export type ArgumentValues<Args extends Arguments = Arguments> = {
  readonly [
    Name in keyof Args as Args[Name] extends { option: infer Option extends string }
      ? Option
      : CamelCase<Name>
  ]: ValueOfType[Args[Name]["type"]] | (Args[Name] extends { required: true } ? never : undefined);
};

export interface Context<Args extends Arguments> {
  readonly terminal: Terminal;
  /** Each call reads the configuration file again. */
  readonly reload: () => Promise<ArgumentValues<Args>>;
}

/** Every command's file is loaded at each start, so `run` imports what does the work. */
export interface Command<Args extends Arguments = Arguments> {
  readonly name: string;
  readonly describe: string;
  readonly arguments: Args;
  /** Bad input throws a `DiagnosticError`. */
  run(values: ArgumentValues<Args>, context: Context<Args>): Promise<ExitStatus>;
}

export function defineCommand<const Args extends Arguments>(command: Command<Args>): Command {
  return command;
}
