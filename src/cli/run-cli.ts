import { UsageError } from "../generator/diagnostics/diagnostic.js";
import { CONFIG_FILE } from "../release/init/config-name.js";
import { EXIT, type ExitStatus } from "./exit.js";
import { type Streams, Terminal } from "./terminal.js";
import type { ArgumentValue, Command, ArgumentValues } from "./command.js";
import { COMMANDS } from "./commands/index.js";
import { configKey, readConfig } from "./config-file.js";
import { argumentLabel, parseCommandLine } from "./parse-command-line.js";

/** The command runs in the working folder. This function never throws. */
export async function runCli(args: readonly string[], streams: Streams): Promise<ExitStatus> {
  const terminal = new Terminal(streams);
  try {
    const line = parseCommandLine(args, COMMANDS);
    if (line.kind === "text") {
      terminal.print(line.text);
      return EXIT.done;
    }
    const reload = (): Promise<ArgumentValues> => withConfig(line.command, line.flags);
    return await line.command.run(await reload(), { terminal, reload });
  } catch (error) {
    return terminal.fail(error);
  }
}

/** The command line wins over the file. */
export async function withConfig(command: Command, flags: ArgumentValues): Promise<ArgumentValues> {
  const config = await readConfig(COMMANDS);
  const missing: string[] = [];
  const valueOf = (name: string): ArgumentValue => {
    const key = configKey(command, name);
    return flags[name] ?? config.get(key) ?? config.get(command.arguments[name]?.inherits ?? key);
  };
  const values = Object.entries(command.arguments).map(([name, argument]) => {
    const [key, value] = [configKey(command, name), valueOf(name)];
    const { required, requiredUnless: other } = argument;
    if (value === undefined && (required ?? (other !== undefined && !valueOf(other)))) {
      missing.push(
        `${argumentLabel(name, argument)} is missing: give it, or set ${key} in ${CONFIG_FILE}.`,
      );
    }
    const camelCase = name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
    return [argument.option ?? camelCase, value] as const;
  });
  if (missing.length > 0) throw new UsageError(missing.join("\n"));
  return Object.fromEntries(values);
}
