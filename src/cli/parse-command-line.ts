import { createRequire } from "node:module";
import yargs, { type Argv } from "yargs";
import { UsageError } from "../generator/diagnostics/diagnostic.js";
import { CONFIG_FILE } from "../release/init/config-name.js";
import type { Argument, ArgumentValue, Command, ArgumentValues } from "./command.js";

export type CommandLine =
  | { readonly kind: "command"; readonly command: Command; readonly flags: ArgumentValues }
  /** The text is the help or the version. */
  | { readonly kind: "text"; readonly text: string };

const { version } = createRequire(import.meta.url)("../../package.json") as { version: string };

const YARGS_TYPES = {
  string: "string",
  number: "number",
  flag: "boolean",
  list: "string",
} as const;

/** Bad usage throws a `UsageError`. An absent argument is undefined, so the file can supply it. */
export function parseCommandLine(
  args: readonly string[],
  commands: readonly Command[],
): CommandLine {
  const parser = yargs()
    .scriptName("openapi-to-provider")
    .locale("en")
    .version(version)
    .alias("help", "h")
    .strict()
    .recommendCommands()
    .demandCommand(1, `Name a command: ${commands.map(({ name }) => name).join(", ")}.`)
    .parserConfiguration({
      "camel-case-expansion": false,
      "dot-notation": false,
      "parse-positional-numbers": false,
    })
    .epilogue(`Every argument can also come from ${CONFIG_FILE} in the working folder.`)
    .fail((message) => {
      throw new UsageError(message);
    });
  for (const command of commands) {
    const positionals = Object.entries(command.arguments).filter(([, it]) => it.positional);
    const usage = [command.name, ...positionals.map(([name]) => `[${name}]`)].join(" ");
    parser.command(usage, command.describe, (inner) => declare(command, inner));
  }

  let text = "";
  const parsed = parser.parseSync(args, {}, (_error, _parsed, output) => {
    text = output;
  });
  const command = commands.find(({ name }) => name === parsed._[0]);
  if (text || !command) return { kind: "text", text: `${text}\n` };
  checkNothingIgnored(args, command, parsed._.slice(1));
  const flags = Object.entries(command.arguments).map(
    ([name, argument]) => [name, flagValue(name, argument, parsed[name])] as const,
  );
  return { kind: "command", command, flags: Object.fromEntries(flags) };
}

function declare(command: Command, parser: Argv): Argv {
  for (const [name, { type, describe, positional }] of Object.entries(command.arguments)) {
    const options = { type: YARGS_TYPES[type], describe };
    if (positional) parser.positional(name, options);
    else parser.option(name, { ...options, requiresArg: type !== "flag" });
  }
  return parser;
}

/** yargs lets words after `--` pass, and takes `--check=yes` for false. */
function checkNothingIgnored(
  args: readonly string[],
  command: Command,
  rest: readonly unknown[],
): void {
  if (rest.length > 0) throw new UsageError(`Unknown argument: ${rest.join(", ")}`);
  for (const arg of args) {
    const name = /^--([a-z-]+)=(?!(?:true|false)$)/.exec(arg)?.[1];
    if (name && command.arguments[name]?.type === "flag") {
      throw new UsageError(`--${name} takes no value. Write --${name} or --no-${name}.`);
    }
  }
}

function flagValue(name: string, argument: Argument, given: unknown): ArgumentValue {
  if (given === undefined) return undefined;
  const values = [given].flat() as (string | number | boolean)[];
  const label = argumentLabel(name, argument);
  for (const value of values) {
    if (typeof value !== YARGS_TYPES[argument.type] || value === "" || Number.isNaN(value)) {
      throw new UsageError(`${label} needs a ${argument.type === "number" ? "number" : "value"}.`);
    }
    const problem = argument.check?.(String(value));
    if (problem) throw new UsageError(`${problem.message} ${problem.remedy}`);
  }
  if (argument.type === "list") return values.map(String);
  if (values.length > 1) throw new UsageError(`${label} is given more than once.`);
  return values[0];
}

export function argumentLabel(name: string, { positional }: Argument): string {
  return positional ? name.toUpperCase() : `--${name}`;
}
