import { existsSync } from "node:fs";
import { CONFIG_FILE } from "../release/init/config-name.js";
import {
  badConfigValue,
  repeatedConfigKey,
  unknownConfigKey,
} from "../generator/diagnostics/config-codes.js";
import {
  type Diagnostic,
  DiagnosticError,
  type DiagnosticLocation,
} from "../generator/diagnostics/diagnostic.js";
import { formatPointer, isObject } from "../generator/load/pointer.js";
import type { SourceFile } from "../generator/load/source-file.js";
import { nearestWord } from "../generator/util/nearest-word.js";
import type { Argument, ArgumentValue, Command } from "./command.js";

/** This command's arguments stand at the top level. Every other command has a section. */
export const MAIN_COMMAND = "generate";

/** The keys come from `configKey`. */
export type Config = ReadonlyMap<string, ArgumentValue>;

const EXPECTED = {
  string: "text, in quotes if it looks like a number",
  number: "a number",
  flag: "true or false",
  list: "text, or a list of texts",
} as const;

export function configKey(command: Command, argument: string): string {
  return command.name === MAIN_COMMAND ? argument : `${command.name}.${argument}`;
}

/** The file is optional. A fault in any of its sections throws a `DiagnosticError`. */
export async function readConfig(commands: readonly Command[]): Promise<Config> {
  if (!existsSync(CONFIG_FILE)) return new Map();
  const { readSourceFile } = await import("../generator/load/source-file.js");
  const reader = new ConfigReader(readSourceFile(CONFIG_FILE));
  const sections = commands.filter(({ name }) => name !== MAIN_COMMAND);
  const main = commands.find(({ name }) => name === MAIN_COMMAND);
  if (main) reader.section(reader.source.data, [], main, sections);
  if (reader.problems.length > 0) throw new DiagnosticError(reader.problems);
  return reader.values;
}

class ConfigReader {
  readonly values = new Map<string, ArgumentValue>();
  readonly problems: Diagnostic[];

  constructor(readonly source: SourceFile) {
    // Of a repeated key one value would be lost.
    this.problems = source.diagnostics.map((found) => ({ ...found, severity: "error" }));
  }

  section(
    data: unknown,
    path: readonly string[],
    command: Command,
    sections: readonly Command[],
  ): void {
    if (data === undefined || data === null) return;
    if (!isObject(data)) {
      const what = path.length > 0 ? path.join(".") : "The configuration";
      const expected = 'keys and values, such as "out: bin"';
      this.problems.push(badConfigValue({ what, expected }, this.at(path)));
      return;
    }
    for (const [key, value] of Object.entries(data)) {
      const inner = [...path, key];
      const section = sections.find(({ name }) => name === key);
      const [name = "", argument] =
        Object.entries(command.arguments).find(
          ([it, { aliases }]) => it === key || aliases?.includes(key),
        ) ?? [];
      if (section) {
        this.section(value, inner, section, []);
      } else if (!argument) {
        const valid = [...Object.keys(command.arguments), ...sections.map((it) => it.name)];
        const nearest = nearestWord(key, valid, 3);
        this.problems.push(unknownConfigKey({ key, nearest, valid }, this.at(inner)));
      } else if (key !== name && name in data) {
        this.problems.push(repeatedConfigKey({ key, other: name }, this.at(inner)));
      } else if (value !== null) {
        this.values.set(configKey(command, name), this.value(value, inner, argument));
      }
    }
  }

  private value(given: unknown, path: readonly string[], { type, check }: Argument): ArgumentValue {
    const value = type === "list" && typeof given === "string" ? [given] : given;
    const problem = hasType(value, type)
      ? check?.(String(value), this.at(path))
      : badConfigValue({ what: path.join("."), expected: EXPECTED[type] }, this.at(path));
    if (problem) this.problems.push(problem);
    return value as ArgumentValue;
  }

  private at(path: readonly string[]): DiagnosticLocation {
    return { location: this.source.locate(formatPointer(path)) };
  }
}

function hasType(value: unknown, type: Argument["type"]): boolean {
  if (type === "list") return Array.isArray(value) && value.every((it) => hasType(it, "string"));
  return typeof value === (type === "flag" ? "boolean" : type) && value !== "";
}
